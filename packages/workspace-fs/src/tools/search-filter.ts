import path from "node:path";
import { decodeUtf8 } from "@lyra/platform";
import ignore, { type Ignore } from "ignore";
import { attempt } from "../disk/failures.ts";
import { type Entry, readItem } from "../disk/item.ts";
import { MIB } from "../disk/read.ts";
import { withoutBraces } from "../scope/glob.ts";
import { within } from "../scope/paths.ts";
import type { Located } from "../scope/scope.ts";
import { DISK } from "../scope/view.ts";

/** A `.gitignore`, and the folder that it is in. */
export interface Rules {
  folder: string;
  patterns: Ignore;
}

/** Makes the function that picks a folder's entries by every `.gitignore` from the root down, and by `glob`. */
export function createFilter(
  { real: start, view, bounds: { root } }: Located,
  glob = "",
): (folder: string, entries: Entry[]) => Entry[] {
  const globs = withoutBraces(glob.trim().replace(/^\.\//, "/"));
  const wanted = glob.trim()
    ? ignore({ allowRelativePaths: true }).add(glob.trim().startsWith("!") ? ["*", "!*/", ...globs] : globs)
    : undefined;
  const known = new Map<string, Rules[]>();

  /** Deepest first. Rules that ignore the folder itself were overruled, or it would not have been entered. */
  function rulesFor(folder: string): Rules[] {
    let rules = known.get(folder);
    if (rules) return rules;
    const above = folder === root || !within(folder, root) ? [] : rulesFor(path.dirname(folder));
    rules = above.filter((rule) => !rule.patterns.ignores(`${path.relative(rule.folder, folder)}/`));
    const own = ownRules(folder, view);
    if (own) rules.unshift(own);
    known.set(folder, rules);
    return rules;
  }

  function isIgnored(real: string, isFolder: boolean): boolean {
    for (const { folder, patterns } of rulesFor(path.dirname(real))) {
      const { ignored, unignored } = patterns.test(path.relative(folder, real) + (isFolder ? "/" : ""));
      if (ignored || unignored) return ignored;
    }
    return false;
  }

  return (folder, entries) =>
    entries.filter((entry) => {
      const real = path.join(folder, entry.name);
      if (isIgnored(real, entry.isDirectory())) return false;
      return entry.isDirectory() || !wanted || [start, root].some((base) => wanted.ignores(path.relative(base, real)));
    });
}

export function ownRules(folder: string, view = DISK): Rules | undefined {
  const item = attempt(() => view.item(path.join(folder, ".gitignore")));
  if (item?.kind !== "file") return;
  const text = decodeUtf8(attempt(() => readItem(item, MIB)));
  return { folder, patterns: ignore({ ignorecase: false, allowRelativePaths: true }).add(text) };
}
