import fs from "node:fs";
import path from "node:path";
import { clip } from "@lyra/platform";
import { LyraError, type ResolvedPath } from "@lyra/tool-schemas";
import { createDraft, type Draft, type Item, inFolder, newFolder } from "../disk/draft.ts";
import { GARBLED, isGarbled } from "../disk/failures.ts";
import { notFound } from "../scope/expect.ts";
import { within } from "../scope/paths.ts";
import { type Bounds, checkTyped, type Scope } from "../scope/scope.ts";
import { grouped } from "../text/totals.ts";

export const MAX_FILES = 20_000;
/** Checking a name takes time by the square of its depth, and a small archive can hold thousands of deep ones. */
const MAX_DEPTH = 64;

/** One thing to do. `to` alone makes `item`, `from` alone removes it, and both move it. */
export interface Operation {
  item: Item;
  from?: ResolvedPath;
  to?: ResolvedPath;
  /** The file that `item` takes the place of. */
  replaces?: Item;
  copyOf?: ResolvedPath;
  /** A folder made on the way to something else. */
  incidental?: boolean;
}

export type Found = ResolvedPath & { item: Item };

/** Many changes, each checked on paper against the ones before it. */
export interface Batch {
  draft: Draft;
  bounds: Bounds;
  operations: Operation[];
  /** `follow` goes on through a link at the end. */
  locate(typed: string, follow?: boolean): ResolvedPath;
  find(typed: string, follow?: boolean): Found;
  /** A relative path below a folder, on which no link is followed. */
  below(folder: ResolvedPath, name: string): ResolvedPath;
  /** What a folder holds, by name. */
  children(folder: Found): Found[];
  make(to: ResolvedPath, item: Item): void;
  replace(old: Found, item: Item): void;
  move(from: Found, to: ResolvedPath): void;
  copy(from: Found, to: ResolvedPath): void;
  remove(found: Found): void;
}

const parentOf = ({ real, shown }: ResolvedPath): ResolvedPath => ({
  real: real.slice(0, real.lastIndexOf("/")) || "/",
  shown: shown.includes("/") ? shown.slice(0, shown.lastIndexOf("/")) : ".",
});
export const nameOf = ({ real }: ResolvedPath): string => real.slice(real.lastIndexOf("/") + 1);

export const inside = ({ real, shown }: ResolvedPath, name: string): ResolvedPath => ({
  real: inFolder(real, name),
  shown: shown === "." ? name : `${shown}/${name}`,
});

export const tooMany = (): LyraError =>
  new LyraError("too_large", `That is over ${grouped(MAX_FILES)} files in one call. Take it in parts.`);

export function createBatch(scope: Scope): Batch {
  const [draft, bounds] = [createDraft(), scope.bounds()];
  const root = { real: bounds.root, shown: "." };
  const operations: Operation[] = [];
  const writable = new Set<Item>();
  let files = 0;

  function add(operation: Operation): void {
    if (operation.item.kind !== "folder" && ++files > MAX_FILES) throw tooMany();
    if (operations.push(operation) > MAX_FILES * 2) throw tooMany();
  }

  function checkWritable(folder: Item | undefined): void {
    if (!folder?.file || writable.has(folder)) return;
    fs.accessSync(folder.file, fs.constants.W_OK);
    writable.add(folder);
  }

  function allowed(place: ResolvedPath): ResolvedPath {
    const reason = bounds.refusal(place.real, "entry");
    if (reason) throw new LyraError("invalid_path", `${clip(place.shown, 200)} ${reason}`);
    return place;
  }

  /** Folders on the way take the spelling of those that are there, as they would on a phone. */
  function descend(start: ResolvedPath, names: string[]): ResolvedPath {
    let place = start;
    for (const [index, name] of names.entries()) {
      const folder = index < names.length - 1 ? draft.get(place.real) : undefined;
      place = inside(place, (folder?.kind === "folder" && draft.twin(folder, name)) || name);
    }
    return allowed(place);
  }

  function locate(typed: string, follow = false): ResolvedPath {
    const entry = scope.locate(typed, "entry", bounds);
    const { shown } = follow && draft.get(entry.real)?.kind === "link" ? scope.locate(typed, "target", bounds) : entry;
    return shown === "." ? root : descend(root, shown.split("/"));
  }

  function find(typed: string, follow = false): Found {
    const place = locate(typed, follow);
    const item = draft.get(place.real);
    if (item?.kind === "special")
      throw new LyraError("invalid_path", `${place.shown} is no ordinary file or folder. Check the path.`);
    if (item) return { ...place, item };
    let missing = place;
    while (!draft.get(parentOf(missing).real)) missing = parentOf(missing);
    const parent = parentOf(missing);
    const names = [...draft.names(draft.get(parent.real) ?? newFolder())];
    const reachable = names.filter((name) => !bounds.refusal(inFolder(parent.real, name), "browse"));
    throw notFound(place.shown, nameOf(missing), reachable);
  }

  function children(folder: Found): Found[] {
    return [...draft.names(folder.item)].sort().map((name) => {
      const [place, item] = [inside(folder, name), draft.child(folder.item, name)];
      if (item && item.kind !== "special") return { ...place, item };
      const why = isGarbled(name) ? GARBLED : "It is a pipe, socket or device. Leave it out.";
      throw new LyraError("invalid_path", `Cannot take ${place.shown}. ${why}`);
    });
  }

  /** Makes the folders above `to`, and throws unless it is free. */
  function makeRoom(to: ResolvedPath, item: Item): void {
    const parent = parentOf(to);
    if (item.kind !== "file" || to.shown === ".") scope.checkDetachable(to);
    if (!draft.get(parent.real)) put({ to: parent, item: newFolder(), incidental: true });
    const folder = draft.get(parent.real);
    if (folder?.kind !== "folder")
      throw new LyraError("invalid_path", `Part of ${to.shown} is a file or a link, not a folder. Check the path.`);
    const twin = draft.twin(folder, nameOf(to));
    if (twin !== undefined) {
      const taken = inside(parent, twin);
      const bound = operations.some((other) => other.to?.real === taken.real);
      const next = draft.child(folder, twin)?.kind === "folder" ? "To put something in it, end `to` with /." : "";
      const problem = bound ? `Two files are bound for ${taken.shown}` : `${taken.shown} already exists`;
      throw new LyraError("exists", `${problem}, and nothing is overwritten. ${next || "Choose another name."}`);
    }
    scope.checkName(to.real);
    checkWritable(folder);
  }

  function put(operation: Operation & { to: ResolvedPath }): void {
    if (operation.incidental) {
      // A folder on the way to a closed one may be made, as long as nothing is put in its place.
      makeRoom(operation.to, { ...operation.item, kind: "file" });
    } else makeRoom(operation.to, operation.item);
    draft.put(operation.to.real, operation.item);
    add(operation);
  }

  function detach(found: Found): void {
    if (found.item.kind !== "file") scope.checkDetachable(found);
    checkWritable(draft.get(parentOf(found).real));
    draft.put(found.real, undefined);
  }

  function checkApart(from: Found, to: ResolvedPath): void {
    if (to.real !== from.real && within(to.real, from.real))
      throw new LyraError("invalid_path", `${to.shown} is inside ${from.shown}. Choose a place outside it.`);
  }

  function copy(from: Found, to: ResolvedPath): void {
    const { kind, size, modified, file, bytes, stats } = from.item;
    checkApart(from, to);
    if (kind === "folder") scope.checkDetachable(from);
    const item = kind === "folder" ? { ...newFolder(), stats } : { kind, size, modified, file, bytes, stats };
    put({ to, item, copyOf: from });
    for (const child of kind === "folder" ? children(from) : []) copy(child, inside(to, nameOf(child)));
  }

  function remove(found: Found): void {
    if (found.item.kind === "folder") {
      scope.checkDetachable(found);
      for (const child of children(found)) remove(child);
    }
    detach(found);
    add({ from: found, item: found.item });
  }

  return {
    draft,
    bounds,
    operations,
    locate,
    find,
    children,
    copy,
    remove,
    below(folder, name) {
      checkTyped(name);
      const names = name.split("/").filter((part) => part !== "" && part !== ".");
      if (names.includes("..") || name.startsWith("/"))
        throw new LyraError("invalid_path", `${clip(name, 200)} leads outside ${folder.shown}.`);
      if (names.length > MAX_DEPTH)
        throw new LyraError(
          "too_large",
          `A name lies over ${MAX_DEPTH} folders deep. If that is meant, use a command.`,
        );
      return descend(folder, names);
    },
    make: (to, item) => put({ to, item }),
    replace(old, item) {
      // A rename would replace a read-only file without complaint.
      if (old.item.stats && old.item.file) fs.accessSync(old.item.file, fs.constants.W_OK);
      checkWritable(draft.get(parentOf(old).real));
      draft.put(old.real, item);
      add({ to: old, item, replaces: old.item });
    },
    move(from, to) {
      if (from.real === to.real) return;
      checkApart(from, to);
      // Folders are made before the move, so the name counts as free only for a change of letter case.
      const sameFolder = path.dirname(from.real) === path.dirname(to.real);
      if (sameFolder) detach(from);
      put({ from, to, item: from.item });
      if (!sameFolder) detach(from);
    },
  };
}
