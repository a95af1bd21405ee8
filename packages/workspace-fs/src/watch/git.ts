// Files that are put back without the branch that they belong to would leave a tree that belongs to none.
import fs from "node:fs";
import path from "node:path";
import type { WrittenPath } from "@lyra/tool-schemas";
import { attempt } from "../disk/failures.ts";
import { lineage } from "../scope/paths.ts";
import type { Step } from "../undo/record.ts";

const MOST_REPOSITORIES = 20;
/** What is checked out, stashed or half done, and the settings. Objects are only ever added, so they need no undo. */
const STATE = [
  "HEAD index packed-refs refs/heads refs/tags refs/stash logs/refs/stash config",
  "MERGE_HEAD MERGE_MSG MERGE_MODE CHERRY_PICK_HEAD REVERT_HEAD REBASE_HEAD rebase-merge rebase-apply sequencer",
].flatMap((line) => line.split(" "));

export const gitWrites = (folders: string[]): WrittenPath[] =>
  folders
    .slice(0, MOST_REPOSITORIES)
    .flatMap((folder) => STATE.map((name): WrittenPath => ({ path: `${folder}/${name}`, action: "create" })));

export const gitFolderOf = (file: string): string | undefined => /^.*\/\.git(?=\/)/.exec(file)?.[0];

/**
 * Git rewrites its index whenever it looks at the files. So the index goes back with the branch whatever has become of
 * it, and alone only if it is still as the command left it.
 */
export function markIndexes(steps: Step[]): void {
  for (const [folder, own] of Map.groupBy(steps, ({ path }) => gitFolderOf(path))) {
    const index = folder && own.find(({ path, after }) => path === `${folder}/index` && after !== "absent");
    if (index) index[own.length > 1 ? "volatile" : "incidental"] = true;
  }
}

export const textOf = (file: string): string | undefined => attempt(() => fs.readFileSync(file, "utf8"));

/** The `HEAD` of a repository that holds more than `root`, or that keeps its state elsewhere, as a worktree does. */
export function outerHead(root: string): string | undefined {
  const top = lineage(root).find((folder) => fs.existsSync(`${folder}/.git`));
  if (!top) return;
  const linked = /^gitdir: (.+)/.exec(textOf(`${top}/.git`) ?? "")?.[1];
  if (linked) return path.resolve(top, linked, "HEAD");
  return top === root ? undefined : `${top}/.git/HEAD`;
}
