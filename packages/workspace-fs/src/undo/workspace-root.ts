// A record holds absolute paths, and the person may rename the workspace that they lead through.
import fs from "node:fs";
import path from "node:path";
import { attempt } from "../disk/failures.ts";
import { folderOf, inFolder, within } from "../scope/paths.ts";
import { type FolderIdentity, pathsOf, type StoredChange } from "./record.ts";

/** Inode numbers are used again, so a birth time is noted too where the disk has a real one. */
export function identifyFolder(folder: string): FolderIdentity | undefined {
  const stats = attempt(() => fs.lstatSync(folder, { throwIfNoEntry: false }));
  if (!stats?.isDirectory()) return;
  const { ino, birthtimeMs, ctimeMs } = stats;
  return { path: folder, ino, ...(birthtimeMs > 0 && birthtimeMs !== ctimeMs && { born: birthtimeMs }) };
}

/** The folder that a change's short paths start from. */
export function rootOf({ steps }: StoredChange): string | undefined {
  const step = steps.find(({ shown }) => !path.isAbsolute(shown));
  return step?.path.endsWith(`/${step.shown}`) ? step.path.slice(0, -step.shown.length - 1) : undefined;
}

export const changesFolder = ({ steps }: StoredChange, folder: string): boolean =>
  pathsOf(steps).some((file) => within(folder, file));

/** Where the folder is now, if it is the current workspace or lies beside its old name. */
function findRenamed(root: FolderIdentity, workspace: string | undefined): FolderIdentity | undefined {
  const names = (folder: string): string[] => attempt(() => fs.readdirSync(folder)) ?? [];
  // On a phone, the usual workspace is made anew when it is missing.
  if (identifyFolder(root.path)?.ino === root.ino || names(root.path).length > 0) return;
  const parent = folderOf(root.path);
  return [...(workspace ? [workspace] : []), ...names(parent).map((name) => inFolder(parent, name))]
    .map(identifyFolder)
    .find((one) => one?.ino === root.ino && (!root.born || !one.born || one.born === root.born));
}

/** The changes, with the paths that they have now. A rename that is among them is taken back with them. */
export function followRenames(changes: StoredChange[], workspace: string | undefined): StoredChange[] {
  const found = new Map<string, FolderIdentity | undefined>();
  return changes.map((change) => {
    const { root: old } = change;
    if (!old) return change;
    const key = `${old.ino} ${old.path}`;
    if (!found.has(key)) {
      const renamed = findRenamed(old, workspace);
      found.set(key, renamed && changes.some((one) => changesFolder(one, old.path)) ? undefined : renamed);
    }
    const root = found.get(key);
    if (!root) return change;
    const follow = <Place extends { path: string }>(place: Place): Place =>
      within(place.path, old.path) ? { ...place, path: root.path + place.path.slice(old.path.length) } : place;
    const steps = change.steps.map((step) => ({ ...follow(step), ...(step.from && { from: follow(step.from) }) }));
    return { ...change, root, steps };
  });
}
