import fs, { type Stats } from "node:fs";
import path from "node:path";
import { codeOf } from "@lyra/platform";
import { LyraError, say } from "@lyra/tool-schemas";
import { isRespelling, missingParents } from "../scope/paths.ts";
import { attempt, changedSince } from "./failures.ts";
import { MIB, openFile, readBytes, sameVersion } from "./read.ts";
import { withTemporary } from "./temporary.ts";

const MAX_TREE_ENTRIES = 10_000;

export type Ownership = Pick<Stats, "mode" | "uid" | "gid">;

/** Android's storage has neither modes nor owners, so failing to set them is no error. */
export function setOwnership(file: string, { mode, uid, gid }: Ownership): void {
  attempt(() => fs.chownSync(file, uid, gid));
  attempt(() => fs.chmodSync(file, mode & 0o7777));
}

/** Waits until a file is on the disk, so that a flat battery cannot leave it empty in the place of the old one. */
export function flush(file: string): void {
  const fd = fs.openSync(file, "r");
  try {
    fs.fdatasyncSync(fd);
  } catch (error) {
    if (!["EINVAL", "ENOSYS", "ENOTSUP"].includes(codeOf(error) ?? "")) throw error;
  } finally {
    fs.closeSync(fd);
  }
}

/** Copies content, mode and time in flat memory. `fs.copyFile` fails wherever chmod does. */
export async function copyFile(from: string, to: string, signal?: AbortSignal): Promise<void> {
  const { size, mode, atime, mtimeMs } = fs.lstatSync(from);
  const options = { flag: "wx", mode: mode & 0o777, signal };
  if (size <= MIB) fs.writeFileSync(to, readBytes(from, size), options);
  else {
    const source = fs.createReadStream(from, { fd: openFile(from).fd, highWaterMark: MIB });
    await fs.promises.writeFile(to, source, options).finally(() => source.destroy());
  }
  attempt(() => fs.chmodSync(to, options.mode));
  attempt(() => fs.utimesSync(to, atime, mtimeMs / 1000));
}

/** A file, or a folder and all in it, parents first. Each `name` is relative, and the first is empty. */
export type Tree = { name: string; stats: Stats }[];

export function listTree(top: string): Tree {
  const tree: Tree = [{ name: "", stats: fs.lstatSync(top) }];
  for (const { name, stats } of tree) {
    const file = path.join(top, name);
    if (stats.isFile() || stats.isSymbolicLink()) continue;
    if (!stats.isDirectory())
      throw new LyraError(
        "invalid_path",
        say`${file} is a pipe, socket or device, and cannot be copied. Leave it out.`,
      );
    const children = fs.readdirSync(file);
    if (tree.length + children.length > MAX_TREE_ENTRIES)
      throw new LyraError(
        "too_large",
        say`${top} holds over ${MAX_TREE_ENTRIES} items. Take it in parts, or use a command.`,
      );
    for (const child of children)
      tree.push({ name: path.join(name, child), stats: fs.lstatSync(path.join(file, child)) });
  }
  return tree;
}

/** Copies a tree, links as links, and fails with `conflict` if it is no longer as it was listed. */
export async function copyTree(from: string, to: string, tree: Tree, signal?: AbortSignal): Promise<void> {
  for (const { name, stats } of tree) {
    signal?.throwIfAborted();
    const [source, copy] = [path.join(from, name), path.join(to, name)];
    if (stats.isDirectory()) await fs.promises.mkdir(copy, { mode: stats.mode | 0o700 });
    else if (stats.isSymbolicLink()) await fs.promises.symlink(fs.readlinkSync(source), copy);
    else await copyFile(source, copy, signal);
    if (!sameVersion(stats, fs.lstatSync(source))) throw changedSince(source);
  }
}

/** Makes the folders above `target`, then calls `place`. If that fails, they go again. */
export async function withParents(target: string, place: () => void | Promise<void>): Promise<void> {
  const parents = missingParents(target);
  try {
    for (const parent of parents) fs.mkdirSync(parent, { recursive: true });
    await place();
  } catch (error) {
    for (const parent of parents.reverse()) attempt(() => fs.rmdirSync(parent));
    throw error;
  }
}

async function moveAcrossDisks(from: string, to: string, signal?: AbortSignal): Promise<void> {
  const tree = listTree(from);
  await withTemporary(to, async (temporary) => {
    await copyTree(from, temporary, tree, signal);
    for (const { name, stats } of tree) if (stats.isFile()) flush(path.join(temporary, name));
    if (fs.lstatSync(to, { throwIfNoEntry: false })) throw changedSince(to);
    fs.renameSync(temporary, to);
  });
  // Only what was copied goes, so a file that arrived or changed meanwhile is not lost.
  for (const { name, stats } of tree.reverse()) {
    const file = path.join(from, name);
    const remove = stats.isDirectory() ? fs.rmdirSync : fs.unlinkSync;
    attempt(() => sameVersion(stats, fs.lstatSync(file)) && remove(file));
  }
  if (fs.lstatSync(from, { throwIfNoEntry: false }))
    throw new LyraError(
      "failed",
      say`${from} was copied to ${to}, but not all of it could be removed. Compare the two.`,
    );
}

/** Moves anything to a free path, also to another file system or to another letter case. */
export async function move(from: string, to: string, signal?: AbortSignal): Promise<void> {
  try {
    fs.renameSync(from, to);
  } catch (error) {
    if (codeOf(error) !== "EXDEV") throw error;
    return moveAcrossDisks(from, to, signal);
  }
  if (!isRespelling(from, to)) return;
  // Some storage takes that for a rename onto itself. The detour is no temporary name, since those get swept.
  const detour = path.join(path.dirname(to), `renaming-${process.pid}-${Date.now()}`);
  fs.renameSync(from, detour);
  fs.renameSync(detour, to);
}

/** The usual case of `move`, with nothing to await. Gives `false` where `move` is needed, and never overwrites. */
export function moveNow(from: string, to: string): boolean {
  if (fs.lstatSync(to, { throwIfNoEntry: false })) {
    if (isRespelling(from, to)) return false;
    throw changedSince(to);
  }
  try {
    fs.renameSync(from, to);
    return true;
  } catch (error) {
    if (codeOf(error) === "EXDEV" || codeOf(error) === "ENOENT") return false;
    throw error;
  }
}
