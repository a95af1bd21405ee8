import type { Dirent, Stats } from "node:fs";
import path from "node:path";
import { didYouMean } from "@lyra/platform";
import { LyraError, say } from "@lyra/tool-schemas";
import { GARBLED, isGarbled } from "../disk/failures.ts";
import { missingParents, spellingKey } from "./paths.ts";
import type { Place } from "./scope.ts";

export type Existing = Place & { stats: Stats };

export type Kind = "file" | "folder" | "link" | "special";

export function kindOf(entry: Stats | Dirent): Kind {
  if (entry.isFile()) return "file";
  if (entry.isDirectory()) return "folder";
  return entry.isSymbolicLink() ? "link" : "special";
}

/** The one of `names` that was most likely meant: the same but for spaces, marks or the ending, or for a slip. */
function nearMiss(name: string, names: string[]): string | undefined {
  const bare = (text: string): string => spellingKey(text).replace(/[\s_'"‘’“”-]/g, "");
  const stem = (text: string): string => bare(path.parse(text).name);
  const [sought, soughtStem] = [bare(name), stem(name)];
  const alike = names.find((other) => bare(other) === sought);
  if (alike) return `The name is spelt ${JSON.stringify(alike)} there.`;
  const sibling = names.find((other) => stem(other) === soughtStem);
  if (sibling) return `Did you mean ${JSON.stringify(sibling)}?`;
  return didYouMean(name, names.filter((other) => Math.abs(other.length - name.length) <= 2).slice(0, 2000));
}

/** `names` are those beside the first part of the path that is missing. */
export function notFound(shown: string, name: string, names: string[]): LyraError {
  const hint = shown.includes("\\") ? say`Separate folders with /.` : say`List its folder, or search for its name.`;
  const next = isGarbled(name) && names.includes(name) ? GARBLED : (nearMiss(name, names) ?? hint);
  return new LyraError("not_found", say`${shown} does not exist. ${next}`);
}

export function existing(place: Place): Existing {
  const { stats, real, shown } = place;
  if (stats) return { ...place, stats };
  const missing = missingParents(real)[0] ?? real;
  throw notFound(shown, path.basename(missing), place.neighbours(missing));
}

export function existingFile(place: Place): Existing {
  const found = existing(place);
  if (found.stats.isFile()) return found;
  const what = found.stats.isDirectory() ? say`a folder` : say`a pipe, socket or device`;
  throw new LyraError("invalid_path", say`${place.shown} is ${what}. Give the path of an ordinary file.`);
}

export function existingFolder(place: Place): Existing {
  const found = existing(place);
  if (found.stats.isDirectory()) return found;
  throw new LyraError("invalid_path", say`${place.shown} is not a folder. Give the path of one.`);
}

/** A path that ends in a slash means a folder, so no file may be given that name. */
export function checkFileName(typed: string): void {
  if (typed.endsWith("/")) throw new LyraError("invalid_path", say`${typed} names a folder. Add the name of the file.`);
}
