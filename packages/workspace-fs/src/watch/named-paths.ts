// The paths that a script names are watched wherever they are, and nothing around them is.
import fs from "node:fs";
import os from "node:os";
import type { CommandReach, WrittenPath } from "@lyra/tool-schemas";
import { attempt } from "../disk/failures.ts";
import { folderOf, missingParents, realPath, within } from "../scope/paths.ts";
import { gitWrites } from "./git.ts";
import type { Entries } from "./listing.ts";
import { createMatcher, losesContent } from "./matcher.ts";
import type { Places } from "./roots.ts";

const SYSTEM =
  /^(\/(usr|etc|bin|sbin|lib\w*|opt|nix|run|system|apex|vendor)|\/data\/data\/com\.termux\/files\/usr)(\/|$)/;

/** What one look takes in: `writes`, found from the folders `starts`. */
export interface Selection {
  starts: string[];
  writes: WrittenPath[];
  /** A folder that is deleted or written over is taken whole, with what git ignores in it. */
  whole: boolean;
}

const statsOf = (file: string): fs.Stats | undefined => attempt(() => fs.lstatSync(file, { throwIfNoEntry: false }));

/** The folder from which a write can be seen, although its path may not exist yet. */
function startOf({ path, pattern }: WrittenPath): string {
  return pattern && statsOf(path)?.isDirectory() ? path : folderOf(missingParents(path)[0] ?? path);
}

/** Whether a write would destroy something that is there now. */
export function destroys({ path, pattern = [], action, shallow }: WrittenPath): boolean {
  if (action !== "delete" && action !== "overwrite") return false;
  const [first] = pattern;
  if (first) return !!attempt(() => fs.readdirSync(path))?.some((name) => RegExp(`^${first}$`, "s").test(name));
  const stats = statsOf(path);
  return !!stats && (stats.isDirectory() ? !shallow : stats.size > 0 && stats.isFile());
}

function selectionOf(writes: WrittenPath[]): Selection[] {
  const starts = [...new Set(writes.map(startOf))].sort((a, b) => a.length - b.length);
  return writes.length > 0 ? [{ starts, writes, whole: true }] : [];
}

/**
 * What has to be watched besides the roots, whose folders are `folders`, and the writes that cannot be. Guesses get a
 * look of their own, so that one which is too large costs the others nothing.
 */
export function selectNamed(
  { writes = [], paths, foreign }: CommandReach,
  { folders, roots, tooLarge }: { folders: Entries; roots: string[]; tooLarge: string[] },
  places: Places,
): { selections: Selection[]; closed: WrittenPath[] } {
  const unwatched = [...folders].flatMap(([real, { kind }]) => (kind === "unwatched" ? real : []));

  function isWatched(write: WrittenPath): boolean {
    const kind = folders.get(write.path)?.kind;
    if (kind === "unwatched" || places.isPrivate(write.path)) return false;
    if (!kind && !roots.includes(write.path) && folders.get(startOf(write))?.kind !== "folder") return false;
    const inside = write.action === "unknown" ? [] : unwatched.filter((real) => within(real, write.path));
    const { covering, leadsThrough } = createMatcher(inside.length > 0 ? [write] : []);
    return !inside.some((real) => leadsThrough(real) || (losesContent(write) && covering(real).length > 0));
  }

  const isOpen = (write: WrittenPath): boolean =>
    !places.isClosed(write.path) &&
    (!foreign || places.isShared(write.path)) &&
    !!attempt(() => fs.accessSync(startOf(write), fs.constants.R_OK) ?? true);

  const wide = [places.workspace, realPath(os.homedir()), realPath(os.tmpdir()), ...tooLarge];
  const isLikely = ({ path }: WrittenPath): boolean =>
    !wide.some((folder) => within(folder, path)) &&
    !places.isPrivate(path) &&
    (places.isShared(path) || !SYSTEM.test(path)) &&
    !/\/\.git(\/|$)/.test(path) &&
    folderOf(path) !== "/" &&
    !!statsOf(folderOf(path));

  const all = [...writes, ...paths.map((path): WrittenPath => ({ path, action: "unknown" }))];
  const {
    guessed = [],
    open = [],
    closed = [],
  } = Object.groupBy(
    all.filter((write) => !isWatched(write)),
    (write) => (write.action === "unknown" ? "guessed" : isOpen(write) ? "open" : "closed"),
  );
  const likely = guessed.filter((write) => isLikely(write) && isOpen(write));
  const git = unwatched.filter((real) => real.endsWith("/.git") && !places.isClosed(real));
  return { selections: [open, likely, gitWrites(git)].flatMap(selectionOf), closed };
}
