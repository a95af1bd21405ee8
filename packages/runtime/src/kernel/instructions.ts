import type { AgentOptions, Message } from "@lyra/agent-core";
import { isObject } from "@lyra/platform";
import type { Kernel } from "./kernel.ts";

/**
 * What the runtime adds to the system prompt. It holds no time or id, and is read once, so that it stays the prefix
 * that the provider has cached. Only a `revocable` part changes, when a line of it has been taken back.
 */
export function standingInstructions(kernel: Kernel): () => string {
  const { termux, workspace, storage } = kernel.places();
  const system = termux ? "Android (Termux)" : process.platform === "darwin" ? "macOS" : "Linux";
  const head = `System: ${system}. Paths are relative to the workspace, ${workspace}\nShared storage is ${storage}`;
  const parts = kernel.features.map((feature) => feature.instructions?.(kernel) ?? "");
  const join = (): string => [head, ...parts].filter(Boolean).join("\n\n");
  let text = join();

  return () => {
    for (const [index, feature] of kernel.features.entries()) {
      const before = parts[index];
      if (!feature.revocable || !before) continue;
      const now = feature.instructions?.(kernel) ?? "";
      if (now === before || new Set(before.split("\n")).isSubsetOf(new Set(now.split("\n")))) continue;
      parts[index] = now;
      text = join();
    }
    return text;
  };
}

/** What the features have to say after a call, less what `messages` show that the model has been told. */
export function notesFor(kernel: Kernel, messages: Message[]): AgentOptions["noteOn"] {
  const isNew = (note: string): boolean => !messages.some((told) => told.role === "tool" && told.note?.includes(note));
  return ({ tool, arguments: args }, { ok }) => {
    if (!ok || !isObject(args)) return undefined;
    return kernel.features
      .flatMap((feature) => feature.noteOn?.(kernel, tool, args) ?? [])
      .filter(isNew)
      .join("\n\n");
  };
}
