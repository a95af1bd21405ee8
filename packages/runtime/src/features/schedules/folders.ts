// The folders that a task can name: only what the file tools reach from its workspace.
import { type FileAccess, LyraError } from "@lyra/tool-schemas";
import { createGlobalAccess } from "@lyra/workspace-fs";
import type { Kernel } from "../../kernel/kernel.ts";

export const failsWith = (code: string, error: unknown): boolean => error instanceof LyraError && error.code === code;

export async function withWorkspace<Value>(
  kernel: Kernel,
  workspace: string,
  work: (there: Kernel) => Promise<Value>,
): Promise<Value> {
  const there = kernel.inWorkspace(workspace);
  try {
    return await work(there);
  } finally {
    await there.close();
  }
}

/** Tries the workspace, and then, for an absolute path, shared storage. */
export async function inTaskScopes<Value>(
  kernel: Kernel,
  typed: string,
  work: (access: FileAccess) => Promise<Value>,
): Promise<Value> {
  try {
    return await work(kernel.files());
  } catch (error) {
    if (!failsWith("invalid_path", error) || !/^[/~]/.test(typed)) throw error;
    return work(createGlobalAccess(kernel.scopes.global()));
  }
}
