import type { AgentOptions, Message } from "@lyra/agent-core";
import { isObject } from "@lyra/platform";
import type { Kernel } from "./kernel.ts";

/**
 * What the runtime adds to the system prompt. It holds no time or id, and is read once, so that it stays the prefix
 * that the provider has cached. Only a `live` part changes, when it has lost a line or gained one that is news.
 */
export function standingInstructions(kernel: Kernel): (messages?: Message[]) => string {
  const { termux, workspace, storage } = kernel.places();
  const system = termux ? "Android (Termux)" : process.platform === "darwin" ? "macOS" : "Linux";
  const head = `System: ${system}. Paths are relative to the workspace, ${workspace}\nShared storage is ${storage}`;
  const parts = kernel.features.map((feature) => feature.instructions?.(kernel) ?? "");
  const join = (): string => [head, ...parts].filter(Boolean).join("\n\n");
  let text = join();

  return (messages = []) => {
    for (const [index, feature] of kernel.features.entries()) {
      if (!feature.live) continue;
      const before = parts[index] ?? "";
      const now = feature.instructions?.(kernel) ?? "";
      if (now === before) continue;
      const calls = messages.flatMap((message) => (message.role === "assistant" && message.calls) || []);
      if (isKnown(now, before, feature.linesMadeBy?.(calls) ?? [])) continue;
      parts[index] = now;
      text = join();
    }
    return text;
  };
}

/** Whether `now` has all of `before`, and otherwise only the lines in `made`. */
function isKnown(now: string, before: string, made: string[]): boolean {
  const linesOf = (text: string): Set<string> => new Set(text.split("\n").filter(Boolean));
  return linesOf(before).isSubsetOf(linesOf(now)) && linesOf(now).isSubsetOf(linesOf(before).union(new Set(made)));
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
