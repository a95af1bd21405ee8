import path from "node:path";
import { didYouMean } from "@lyra/platform";
import { LyraError, say } from "@lyra/tool-schemas";
import { attempt, GARBLED, isGarbled } from "../disk/failures.ts";
import type { Item } from "../disk/item.ts";
import { folderOf, inFolder, spellingKey } from "./paths.ts";
import type { Located } from "./scope.ts";

export type Existing = Located & { item: Item };

/** The one of `names` that was most likely meant: the same but for spaces, marks or the ending, or for a typo. */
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
function notFound(shown: string, name: string, names: string[]): LyraError {
  const hint = shown.includes("\\") ? say`Separate folders with /.` : say`List its folder, or search for its name.`;
  const next = isGarbled(name) && names.includes(name) ? GARBLED : (nearMiss(name, names) ?? hint);
  return new LyraError("not_found", say`${shown} does not exist. ${next}`);
}

export function existing(located: Located): Existing {
  const { item, shown, view, bounds } = located;
  if (item) return { ...located, item };
  let missing = located.real;
  while (!view.item(folderOf(missing))) missing = folderOf(missing);
  const folder = folderOf(missing);
  const names = attempt(() => view.entries(folder))?.map(({ name }) => name) ?? [];
  const reachable = names.filter((name) => !bounds.refusal(inFolder(folder, name), "browse"));
  throw notFound(shown, path.basename(missing), reachable);
}

export function existingFile(located: Located): Existing {
  const found = existing(located);
  if (found.item.kind === "file") return found;
  const what = found.item.kind === "folder" ? say`a folder` : say`a pipe, socket or device`;
  throw new LyraError("invalid_path", say`${located.shown} is ${what}. Give the path of an ordinary file.`);
}

export function existingFolder(located: Located): Existing {
  const found = existing(located);
  if (found.item.kind === "folder") return found;
  throw new LyraError("invalid_path", say`${located.shown} is not a folder. Give the path of one.`);
}

/** A path that ends in a slash means a folder, so no file may be given that name. */
export function checkFileName(typed: string): void {
  if (typed.endsWith("/")) throw new LyraError("invalid_path", say`${typed} names a folder. Add the name of the file.`);
}
