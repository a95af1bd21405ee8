import { codeOf } from "./text.ts";

/** In bytes. */
export interface DiskSpace {
  free: number;
  total: number;
  block: number;
}

/** The disk that `file` is on, or would be. Some mounted file systems give no figures, and count as endless. */
export function diskSpace(file: string): DiskSpace {
  // The app's page imports this entry point too, so Node's modules are taken only when they are used.
  const [fs, path] = [process.getBuiltinModule("node:fs"), process.getBuiltinModule("node:path")];
  try {
    const { bavail, bsize, blocks } = fs.statfsSync(file);
    if (blocks !== 0) return { free: bavail * bsize, total: blocks * bsize, block: bsize };
  } catch {
    if (path.dirname(file) !== file) return diskSpace(path.dirname(file));
  }
  return { free: Number.POSITIVE_INFINITY, total: Number.POSITIVE_INFINITY, block: 1 };
}

/** Whether a system call failed for want of space, or of quota. */
export const isDiskFull = (error: unknown): boolean => ["ENOSPC", "EDQUOT"].includes(codeOf(error) ?? "");
