import fs from "node:fs";
import { openIndex } from "./index-file.ts";

/** Takes what lay at or below `paths`, and is gone, out of the index. */
export function forget(folder: string, paths: string[]): void {
  const gone = new Set(paths);
  const isBelow = (file: string): boolean =>
    file !== "" && (gone.has(file) || isBelow(file.slice(0, Math.max(file.lastIndexOf("/"), 0))));
  const index = openIndex(folder);
  try {
    index.forget(index.files().filter(({ path }) => isBelow(path) && !fs.existsSync(path)));
  } finally {
    index.close();
  }
}
