import fs from "node:fs";

/** Drops deleted files, by their real paths, from the index now. Otherwise the next search does. It never throws. */
export async function forgetDocuments(indexFolder: string, paths: string[]): Promise<void> {
  const gone = fs.existsSync(indexFolder) ? paths.filter((path) => !fs.existsSync(path)) : [];
  try {
    if (gone.length > 0) (await import("./search/forget.ts")).forget(indexFolder, gone);
  } catch {
    // The next search mends an index that is damaged, and forgets these too.
  }
}
