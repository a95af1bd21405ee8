import type { Stats } from "node:fs";
import fs from "node:fs/promises";
import path from "node:path";
import { fold } from "@lyra/tool-schemas/internal";

export interface Served {
  real: string;
  stats: Stats;
}

/** The part of a folder that may be served: no dot-files, nothing through a link out, and nothing excluded. */
export interface ServedFolder {
  /** A file or folder by its path from the root, or nothing if it is missing or must not be served. */
  find(name: string): Promise<Served | undefined>;
}

// Android's storage ignores letter case, and some phones ignore zero-width characters too.
const plain = (name: string): string => fold(name).replace(/\p{Default_Ignorable_Code_Point}/gu, "");

/** `..` counts too, since it starts with a dot. */
export const hasDotPart = (name: string): boolean =>
  plain(name)
    .split("/")
    .some((part) => part.startsWith("."));

export async function servedFolder(root: string, exclude: string[]): Promise<ServedFolder> {
  const top = await fs.realpath(root);
  const barred = await Promise.all(
    exclude.map(async (folder) => `${plain(await fs.realpath(folder).catch(() => folder))}/`),
  );
  return {
    async find(name) {
      if (hasDotPart(name)) return undefined;
      try {
        const real = await fs.realpath(path.join(top, name));
        if (hasDotPart(path.relative(top, real)) || barred.some((folder) => `${plain(real)}/`.startsWith(folder)))
          return undefined;
        const stats = await fs.stat(real);
        return stats.isFile() || stats.isDirectory() ? { real, stats } : undefined;
      } catch {
        return undefined;
      }
    },
  };
}
