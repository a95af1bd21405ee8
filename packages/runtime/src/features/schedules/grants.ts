import path from "node:path";
import { covers } from "@lyra/approval-audit/internal";
import type { Allow } from "@lyra/local-services";
import { clip } from "@lyra/platform";
import { atField, type FileAccess, LyraError, type Plan, riskAtMost, say } from "@lyra/tool-schemas";
import { createGlobalAccess } from "@lyra/workspace-fs";
import type { Kernel } from "../../kernel/kernel.ts";

const failsWith = (code: string, error: unknown): boolean => error instanceof LyraError && error.code === code;

/** A folder need not exist yet, since the first run may make it. */
async function realFolder(files: FileAccess, typed: string): Promise<string> {
  try {
    return (await files.folder(typed)).real;
  } catch (error) {
    const [parent, name] = [path.dirname(typed), path.basename(typed)];
    if (!failsWith("not_found", error) || parent === typed || name === "..") throw error;
    return path.join(await realFolder(files, parent), name);
  }
}

/** Only what the file tools can reach: the workspace, or by its absolute path a folder in shared storage. */
async function grantedFolder(kernel: Kernel, typed: string): Promise<string> {
  try {
    return await realFolder(kernel.files(), typed);
  } catch (error) {
    if (!failsWith("invalid_path", error) || !/^[/~]/.test(typed)) throw error;
    return realFolder(createGlobalAccess(kernel.scopes.global()), typed);
  }
}

/** A tool that never asks needs no grant, and is left out. */
async function grantedTool(kernel: Kernel, name: string): Promise<string[]> {
  const risk = (await kernel.gate().find(name))?.tool.maxRisk;
  if (!risk) throw new LyraError("bad_arguments", say`allow.tools: there is no tool "${clip(name, 80)}".`);
  if (riskAtMost(risk, "sensitive")) return risk === "safe" ? [] : [name];
  throw new LyraError(
    "bad_arguments",
    say`allow.tools takes only tools that just read, and ${name} can change things. For files, name a folder in allow.write. Anything else is asked each time.`,
  );
}

/** `allow` as it is stored, for a task that works in `workspace`. */
export async function resolveAllow(kernel: Kernel, allow: Allow, workspace: string): Promise<Allow> {
  const { read = [], write = [], tools = [] } = allow;
  const there = kernel.inWorkspace(workspace);
  const folders = (field: string, list: string[]): Promise<string[]> =>
    Promise.all(list.map((typed) => grantedFolder(there, typed))).catch((error) =>
      Promise.reject(atField(field, error)),
    );
  try {
    const names = await Promise.all(tools.map((name) => grantedTool(kernel, name)));
    return { read: await folders("read", read), write: await folders("write", write), tools: names.flat() };
  } finally {
    await there.close();
  }
}

/** Whether `allow` covers all that the plan does. `workspace` is a real path, and absent if reading there asks. */
export function isAllowed(
  { read = [], write = [], tools = [] }: Allow,
  workspace: string | undefined,
  tool: string,
  plan: Plan,
): boolean {
  // The card said "use this tool", which is no yes to what the run has read leaving the device.
  if (plan.effects.some(({ action }) => action === "send-private-data")) return false;
  if (tools.includes(tool) && riskAtMost(plan.risk, "sensitive")) return true;
  // A run reads its workspace unasked anyway, so it may copy from there into a folder that it may write.
  const readable = workspace && plan.effects.some(({ action }) => action === "write") ? [...read, workspace] : read;
  const grants = Object.entries({ read: readable, write }).flatMap(([action, folders]) =>
    folders.map((scope) => ({ action, scope, risk: "changes" as const })),
  );
  return covers(grants, plan);
}
