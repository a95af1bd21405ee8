import type { Kernel } from "./kernel.ts";

/** What the runtime adds to the system prompt. It holds no time or id, so that it is the same from run to run. */
export function instructions(kernel: Kernel): string {
  const { termux, workspace } = kernel.places();
  const system = termux ? "Android (Termux)" : process.platform === "darwin" ? "macOS" : "Linux";
  return [
    `System: ${system}. Paths are relative to the workspace, ${workspace}`,
    ...kernel.features.map((feature) => feature.instructions?.(kernel)),
  ]
    .filter(Boolean)
    .join("\n\n");
}
