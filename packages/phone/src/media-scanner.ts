import type { TermuxOptions } from "./options.ts";
import { openTermux } from "./termux.ts";

// The script joins the paths into one argument, which holds 128 KiB at most.
const BATCH_BYTES = 60_000;

/**
 * Tells Android's media scanner of files or folders that were made, moved or deleted, by absolute path, so that the
 * gallery keeps up. Never throws, and gives whether Termux:API took all of them.
 */
export async function scanMedia(
  paths: string[],
  options: TermuxOptions & { signal?: AbortSignal } = {},
): Promise<boolean> {
  const termux = openTermux(options);
  let bytes = 0;
  // The script would split a name at its line break.
  const batches = Map.groupBy(new Set(paths.filter((path) => !path.includes("\n"))), (path) => {
    bytes += Buffer.byteLength(path) + 1;
    return Math.floor(bytes / BATCH_BYTES);
  });
  try {
    for (const batch of batches.values())
      await termux.act(["termux-media-scan", "-r", ...batch], { signal: options.signal });
    return true;
  } catch {
    return false;
  }
}
