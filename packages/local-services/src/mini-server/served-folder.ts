import type { Stats } from "node:fs";
import fs from "node:fs/promises";
import path from "node:path";
import { foldPath } from "@lyra/platform";

export interface Served {
  real: string;
  stats: Stats;
}

/** The part of a folder that may be served: no dot-files, nothing through a link out, and nothing excluded. */
export interface ServedFolder {
  /** A file or folder by its path from the root, or nothing if it is missing or must not be served. */
  find(name: string): Promise<Served | undefined>;
}

/** `..` counts too, since it starts with a dot. */
export const hasDotPart = (name: string): boolean =>
  foldPath(name)
    .split("/")
    .some((part) => part.startsWith("."));

export async function servedFolder(root: string, exclude: string[]): Promise<ServedFolder> {
  const top = await fs.realpath(root);
  const barred = await Promise.all(
    exclude.map(async (folder) => `${foldPath(await fs.realpath(folder).catch(() => folder))}/`),
  );
  return {
    async find(name) {
      if (hasDotPart(name)) return undefined;
      try {
        const real = await fs.realpath(path.join(top, name));
        if (hasDotPart(path.relative(top, real)) || barred.some((folder) => `${foldPath(real)}/`.startsWith(folder)))
          return undefined;
        const stats = await fs.stat(real);
        return stats.isFile() || stats.isDirectory() ? { real, stats } : undefined;
      } catch {
        return undefined;
      }
    },
  };
}
