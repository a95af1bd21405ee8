import fs, { type Dirent, type Stats } from "node:fs";
import path from "node:path";
import { LyraError } from "@lyra/tool-schemas";
import { attempt } from "../disk/failures.ts";
import { missingParents, spellingKey } from "./paths.ts";
import type { Place } from "./scope.ts";

export type Existing = Place & { stats: Stats };

export function kindOf(entry: Stats | Dirent): "file" | "folder" | "link" | "special" {
  if (entry.isFile()) return "file";
  if (entry.isDirectory()) return "folder";
  return entry.isSymbolicLink() ? "link" : "special";
}

export function existing(place: Place): Existing {
  const { stats, real, shown } = place;
  if (stats) return { ...place, stats };
  const missing = missingParents(real)[0] ?? real;
  const key = spellingKey(path.basename(missing)).trim();
  const alike = attempt(() => fs.readdirSync(path.dirname(missing)))?.find((name) => spellingKey(name).trim() === key);
  const hint = shown.includes("\\") ? "Separate folders with /." : "List its folder, or search for its name.";
  const next = alike ? `The name is spelt ${JSON.stringify(alike)} there.` : hint;
  throw new LyraError("not_found", `${shown} does not exist. ${next}`);
}

export function existingFile(place: Place): Existing {
  const found = existing(place);
  if (found.stats.isFile()) return found;
  const what = found.stats.isDirectory() ? "a folder" : "a pipe, socket or device";
  throw new LyraError("invalid_path", `${place.shown} is ${what}. Give the path of an ordinary file.`);
}

export function existingFolder(place: Place): Existing {
  const found = existing(place);
  if (found.stats.isDirectory()) return found;
  throw new LyraError("invalid_path", `${place.shown} is not a folder. Give the path of one.`);
}

/** A path that ends in a slash means a folder, so no file may be given that name. */
export function checkFileName(typed: string): void {
  if (typed.endsWith("/")) throw new LyraError("invalid_path", `${typed} names a folder. Add the name of the file.`);
}
