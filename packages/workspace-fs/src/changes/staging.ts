import fs from "node:fs";
import path from "node:path";
import { clip } from "@lyra/platform";
import { type FileContent, LyraError, type ResolvedPath, say, type WriteOptions } from "@lyra/tool-schemas";
import { GARBLED, isGarbled } from "../disk/failures.ts";
import { type Item, newFolder } from "../disk/item.ts";
import { createOverlay, type Overlay } from "../disk/overlay.ts";
import type { Area } from "../scope/area.ts";
import { checkFileName, type Existing, existing, existingFile } from "../scope/expect.ts";
import { folderOf, inFolder, spellingKey, within } from "../scope/paths.ts";
import { type Bounds, checkTyped, type Located } from "../scope/scope.ts";
import { overlayView } from "../scope/view.ts";
import { grouped } from "../text/totals.ts";
import type { SharedDraft } from "./draft.ts";
import type { ChangeSet, Operation } from "./operation.ts";

export const MAX_FILES = 20_000;
/** Checking a name takes time by the square of its depth, and a small archive can hold thousands of deep ones. */
const MAX_DEPTH = 64;

export type Found = ResolvedPath & { item: Item };
type Destination = ResolvedPath & { item?: Item };

/** Stages one call's operations, and checks each against the ones before it. */
export interface Stager extends ChangeSet {
  area: Area;
  bounds: Bounds;
  /** The draft that it builds on, and how many calls that held then. */
  shared?: { draft: SharedDraft; calls: number };
  /** `follow` goes on through a link at the end. */
  locate(typed: string, follow?: boolean): Located;
  find(typed: string, follow?: boolean): Existing;
  /** Where a file may be made or replaced. `isLone` says that nothing else will be staged. */
  target(typed: string, isLone?: boolean): Located;
  /** Where something may be moved or copied to, with its last name as it was typed. */
  destination(typed: string): ResolvedPath;
  /** A relative path below a folder, on which no link is followed. */
  below(folder: ResolvedPath, name: string): ResolvedPath;
  /** The name that has this path already, in any letter case. */
  takenAs(to: ResolvedPath): string | undefined;
  makeFolder(to: ResolvedPath, mode?: number): ResolvedPath;
  /** Replaces `item`, or else makes a new file. */
  write(to: Destination, content: FileContent, options?: WriteOptions): void;
  move(from: Found, to: ResolvedPath): void;
  copy(from: Found, to: ResolvedPath): void;
  remove(found: Found, text?: WriteOptions["text"]): void;
}

const parentOf = ({ real, shown }: ResolvedPath): ResolvedPath => ({
  real: folderOf(real),
  shown: shown.includes("/") ? shown.slice(0, shown.lastIndexOf("/")) : ".",
});

export const nameOf = ({ real }: ResolvedPath): string => real.slice(real.lastIndexOf("/") + 1);

export const inside = ({ real, shown }: ResolvedPath, name: string): ResolvedPath => ({
  real: inFolder(real, name),
  shown: shown === "." ? name : `${shown}/${name}`,
});

export const tooMany = (): LyraError =>
  new LyraError("too_large", say`That is over ${grouped(MAX_FILES)} files in one change. Take it in parts.`);

function newFile(content: FileContent, { modified, size = 0 }: WriteOptions, mode?: number): Item {
  const item: Item = { kind: "file", size, mode, modified: modified ?? Date.now(), keepsTime: modified !== undefined };
  if (typeof content === "function") return { ...item, fill: content };
  return { ...item, size: content.length, bytes: Buffer.from(content.buffer, content.byteOffset, content.length) };
}

export function createStager(area: Area, draft?: SharedDraft): Stager {
  const { scope, undo, swept } = area;
  const overlay: Overlay = createOverlay(draft?.overlay);
  const view = overlayView(overlay);
  const bounds = scope.bounds();
  const root = { real: bounds.root, shown: "." };
  const operations: Operation[] = [];
  const writable = new Set<Item>();
  const count = { files: 0, operations: 0, ...draft?.count };

  function add(operation: Operation): void {
    if (operation.item.kind !== "folder" && ++count.files > MAX_FILES) throw tooMany();
    if (++count.operations > MAX_FILES * 2) throw tooMany();
    operations.push(operation);
  }

  function checkWritable(folder: Item | undefined): void {
    if (!folder?.file || writable.has(folder)) return;
    fs.accessSync(folder.file, fs.constants.W_OK);
    writable.add(folder);
  }

  function spellingIn(folder: Item | undefined, name: string): string | undefined {
    const spellings = folder?.kind === "folder" ? overlay.spellings(folder, name) : [];
    return spellings.includes(name) ? name : spellings[0];
  }

  const takenAs = (to: ResolvedPath): string | undefined => spellingIn(overlay.get(folderOf(to.real)), nameOf(to));

  /** Folders on the way take the spelling of those that are there, as they would on a phone. */
  function descend(start: ResolvedPath, names: string[]): ResolvedPath {
    let at = start;
    for (const [index, name] of names.entries())
      at = inside(at, (index < names.length - 1 && spellingIn(overlay.get(at.real), name)) || name);
    const reason = bounds.refusal(at.real, "entry");
    if (reason) throw new LyraError("invalid_path", say`${clip(at.shown, 200)} ${reason}`);
    return at;
  }

  function locate(typed: string, follow = false, through = view): Located {
    const intent = follow ? "target" : "entry";
    const located = scope.resolve(typed, intent, through, bounds);
    if (located.item || overlay.get(folderOf(located.real))) return located;
    const spelt = descend(root, located.shown.split("/"));
    return spelt.real === located.real ? located : scope.resolve(spelt.real, intent, view, bounds);
  }

  function find(typed: string, follow = false): Existing {
    const found = existing(locate(typed, follow));
    return found.item.kind === "special" ? existingFile(found) : found;
  }

  function target(typed: string, isLone = false): Located {
    const located = locate(typed, true, isLone && !draft ? overlayView(overlay, true) : view);
    checkFileName(typed);
    if (located.item) existingFile(located);
    else scope.checkNames(located);
    // A rename would replace a read-only file without complaint.
    if (located.item?.stats && located.item.file) fs.accessSync(located.item.file, fs.constants.W_OK);
    return located;
  }

  function children(folder: Found): Found[] {
    return [...overlay.names(folder.item)].sort().map((name) => {
      const at = inside(folder, name);
      const item = overlay.child(folder.item, name);
      if (item && item.kind !== "special") return { ...at, item };
      const why = isGarbled(name) ? GARBLED : say`It is a pipe, socket or device. Leave it out.`;
      throw new LyraError("invalid_path", say`Cannot take ${at.shown}. ${why}`);
    });
  }

  function refuseTaken(to: ResolvedPath, name: string): never {
    const { real, shown } = inside(parentOf(to), name);
    const next =
      overlay.get(real)?.kind === "folder" && name === nameOf(to)
        ? say`To put something in it, add the name to \`to\`.`
        : say`Choose another name.`;
    if (operations.some((other) => other.to?.real === real))
      throw new LyraError("exists", say`Two files are bound for ${shown}, and nothing is overwritten. ${next}`);
    if (real !== to.real)
      throw new LyraError("exists", say`${shown} already exists, and a phone takes ${to.shown} for it. ${next}`);
    throw new LyraError("exists", say`${shown} already exists, and is never overwritten. ${next}`);
  }

  /** Makes the folders above `to`, and throws unless it is free. */
  function put(operation: Operation & { to: ResolvedPath }): void {
    const { to, item, incidental } = operation;
    // A folder on the way to a closed one may be made, as long as nothing is put in its place.
    if ((item.kind !== "file" && !incidental) || to.shown === ".") scope.checkDetachable(to);
    const parent = parentOf(to);
    if (!overlay.get(parent.real)) put({ to: parent, item: newFolder(), incidental: true });
    const folder = overlay.get(parent.real);
    if (folder?.kind !== "folder")
      throw new LyraError("invalid_path", say`Part of ${to.shown} is a file, not a folder. Check the path.`);
    const taken = takenAs(to);
    if (taken !== undefined) refuseTaken(to, taken);
    scope.checkNames(to);
    checkWritable(folder);
    overlay.put(to.real, item);
    add(operation);
  }

  function detach(found: Found): void {
    if (found.item.kind !== "file") scope.checkDetachable(found);
    checkWritable(overlay.get(folderOf(found.real)));
    overlay.put(found.real, undefined);
  }

  function checkApart(from: Found, to: ResolvedPath): void {
    if (from.item.kind === "folder") scope.checkDetachable(from);
    if (to.real !== from.real && within(to.real, from.real))
      throw new LyraError("invalid_path", say`${to.shown} is inside ${from.shown}. Choose a place outside it.`);
  }

  function copy(from: Found, to: ResolvedPath): void {
    checkApart(from, to);
    const isFolder = from.item.kind === "folder";
    put({
      to,
      item: isFolder ? { ...newFolder(), mode: from.item.mode } : { ...from.item, keepsTime: true },
      copyOf: from,
    });
    for (const child of isFolder ? children(from) : []) copy(child, inside(to, nameOf(child)));
  }

  function remove(found: Found, text?: WriteOptions["text"]): void {
    if (found.item.kind === "folder") {
      scope.checkDetachable(found);
      for (const child of children(found)) remove(child);
    }
    detach(found);
    add({ from: found, item: found.item, text });
  }

  return {
    area,
    bounds,
    overlay,
    operations,
    undo,
    swept,
    roots: [bounds.root],
    workspace: area.global ? undefined : bounds.root,
    shared: draft && { draft, calls: draft.count.calls },
    locate,
    find,
    target,
    takenAs,
    copy,
    remove,
    destination(typed) {
      const to = locate(typed);
      // A link at the end must stay inside as well, even though it is never followed.
      if (to.item?.kind === "link") locate(typed, true);
      const name = path.basename(typed);
      return to.item && to.shown !== "." && spellingKey(name) === spellingKey(nameOf(to))
        ? inside(parentOf(to), name)
        : to;
    },
    below(folder, name) {
      checkTyped(name);
      const names = name.split("/").filter((part) => part !== "" && part !== ".");
      if (names.includes("..") || name.startsWith("/"))
        throw new LyraError("invalid_path", say`${clip(name, 200)} leads outside ${folder.shown}.`);
      if (names.length > MAX_DEPTH)
        throw new LyraError(
          "too_large",
          `A name lies over ${MAX_DEPTH} folders deep. If that is meant, use a command.`,
        );
      return descend(folder, names);
    },
    makeFolder(to, mode) {
      const name = to.shown === "." ? undefined : takenAs(to);
      const there = name === undefined ? to : inside(parentOf(to), name);
      const item = to.shown === "." || name !== undefined ? overlay.get(there.real) : undefined;
      if (item && item.kind !== "folder")
        throw new LyraError("exists", say`${there.shown} already exists, and is not a folder. Choose another name.`);
      if (!item) put({ to, item: { ...newFolder(), mode } });
      return there;
    },
    write({ real, shown, item: replaces }, content, options = {}) {
      const { text, details, readText } = options;
      const operation = {
        to: { real, shown },
        item: newFile(content, options, replaces?.mode),
        replaces,
        text,
        details,
        readText,
      };
      if (!replaces) return put(operation);
      checkWritable(overlay.get(folderOf(real)));
      overlay.put(real, operation.item);
      add(operation);
    },
    move(from, to) {
      checkApart(from, to);
      if (from.real === to.real) refuseTaken(to, nameOf(to));
      // Folders are made before the move, so the name counts as free only for a change of letter case.
      const sameFolder = folderOf(from.real) === folderOf(to.real);
      if (sameFolder) detach(from);
      put({ from, to, item: from.item });
      if (!sameFolder) detach(from);
    },
  };
}
