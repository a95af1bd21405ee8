import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { foldPath } from "@lyra/platform";
import { LyraError, say } from "@lyra/tool-schemas";
import { attempt } from "../disk/failures.ts";

export const MAX_LINKS = 40;

export const linkLoop = (): LyraError =>
  new LyraError("invalid_path", say`The path has a loop of links. Use the real path.`);

// `path.join` and `path.dirname` would normalise each real path again, which takes longer than listing it.
export const inFolder = (folder: string, name: string): string => `${folder === "/" ? "" : folder}/${name}`;
export const folderOf = (file: string): string => file.slice(0, file.lastIndexOf("/")) || "/";

const isAscii = (text: string): boolean => /^[ -~]*$/.test(text);

/** Whether `file` is `folder` or lies under it. Both are absolute and normalised. */
export function within(file: string, folder: string): boolean {
  return file === folder || file.startsWith(folder === "/" ? folder : `${folder}/`);
}

/** The same for every spelling that some file system takes for the same path. */
export function spellingKey(file: string): string {
  return isAscii(file) ? file.toLowerCase() : foldPath(file.toUpperCase());
}

/** Makes a typed path absolute, with `~` for the home folder. */
export function absolute(base: string, typed: string): string {
  return /^~(\/|$)/.test(typed) ? path.resolve(os.homedir(), `.${typed.slice(1)}`) : path.resolve(base, typed);
}

/** An accent can be one character or two, and both look the same. This gives each name the form that it is stored in. */
export function asStored(file: string): string {
  if (isAscii(file) || attempt(() => fs.lstatSync(file, { throwIfNoEntry: false }))) return file;
  const [folder, name] = [asStored(path.dirname(file)), path.basename(file)];
  const names = name.normalize("NFC") === name.normalize("NFD") ? [] : (attempt(() => fs.readdirSync(folder)) ?? []);
  const stored = names.includes(name) ? name : names.find((other) => other.normalize() === name.normalize());
  return path.join(folder, stored ?? name);
}

/** Where a path leads once every link is followed, dangling ones too. It need not exist. */
export function realPath(file: string, links = { left: MAX_LINKS }): string {
  const existing = attempt(() => fs.realpathSync.native(file));
  if (existing) return existing;
  const entry = entryPath(file, links);
  if (!attempt(() => fs.lstatSync(entry, { throwIfNoEntry: false }))?.isSymbolicLink()) return entry;
  if (links.left-- === 0) throw linkLoop();
  return realPath(path.resolve(path.dirname(entry), fs.readlinkSync(entry)), links);
}

/** As `realPath`, but a link at the very end is the thing meant. */
export function entryPath(file: string, links = { left: MAX_LINKS }): string {
  return file === "/" ? file : path.join(realPath(path.dirname(file), links), path.basename(file));
}

/** `file` and each folder above it, deepest first, without `/`. */
export function lineage(file: string): string[] {
  return file === "/" ? [] : [file, ...lineage(path.dirname(file))];
}

/** The folders above `file` that have yet to be made, outermost first. */
export function missingParents(file: string): string[] {
  const parent = path.dirname(file);
  return fs.existsSync(parent) ? [] : [...missingParents(parent), parent];
}

/** Whether `to` is only `from` in other letters, on storage that takes both for one name. */
export function isRespelling(from: string, to: string): boolean {
  if (path.dirname(from) !== path.dirname(to) || spellingKey(from) !== spellingKey(to)) return false;
  return fs.existsSync(to) && !fs.readdirSync(path.dirname(to)).includes(path.basename(to));
}
