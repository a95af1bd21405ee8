import type { ToolContext } from "./context.ts";
import { LyraError } from "./errors.ts";
import type { FileAccess, Staging, StagingTarget } from "./file-ports.ts";

export interface Destinations {
  /** Where downloads go by default. */
  workspace?: FileAccess;
  /** Shared storage, for `destination: "global"` and absolute paths outside the workspace. */
  global?: FileAccess;
}

/** Where a download is staged: in the `chosen` place, or else in the workspace unless its absolute path lies outside. */
export async function findDestination(
  destinations: Destinations,
  context: ToolContext,
  { path, chosen }: { path: string; chosen?: keyof Destinations },
  targetIn: (staging: Staging, access: FileAccess) => StagingTarget | Promise<StagingTarget> = (staging) =>
    staging.target(path),
): Promise<{ staging: Staging; target: StagingTarget; destination: keyof Destinations }> {
  async function stageIn(destination: keyof Destinations): ReturnType<typeof findDestination> {
    const access = destinations[destination];
    if (!access)
      throw new LyraError("unavailable", `Downloads cannot go to "${destination}" here. Leave destination out.`);
    const staging = await access.stage(context);
    return { staging, target: await targetIn(staging, access), destination };
  }
  try {
    return await stageIn(chosen ?? (destinations.workspace ? "workspace" : "global"));
  } catch (error) {
    const isOutside = path.startsWith("/") && (error as LyraError).code === "invalid_path";
    if (chosen || !isOutside || !destinations.global) throw error;
    return stageIn("global");
  }
}
