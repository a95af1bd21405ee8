import type { Kernel } from "./kernel.ts";

/**
 * What the runtime adds to the system prompt. It holds no time or id, and is read once, so that it stays the prefix
 * that the provider has cached. Only a `revocable` part changes, when a line of it has been taken back.
 */
export function standingInstructions(kernel: Kernel): () => string {
  const { termux, workspace } = kernel.places();
  const system = termux ? "Android (Termux)" : process.platform === "darwin" ? "macOS" : "Linux";
  const head = `System: ${system}. Paths are relative to the workspace, ${workspace}`;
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
