import fs from "node:fs";
import { codeOf } from "@lyra/platform";
import { isTemporary } from "@lyra/platform/atomic-write";
import { inFolder, spellingKey } from "../scope/paths.ts";
import { changedSince } from "./failures.ts";
import { type Item, itemAt, newFolder } from "./item.ts";
import { fitsStamp, isStamp, type State, sameVersion, stateOf } from "./read.ts";

/** What an overlay lies on: the disk, or another overlay. */
interface Base {
  top: Item;
  child(folder: Item, name: string): Item | undefined;
  names(folder: Item): ReadonlySet<string>;
  /** The names in `folder` that some storage would take for this one. */
  spellings(folder: Item, name: string): string[];
  /** Throws `conflict` unless the disk is still as it was read, at each path that `matters`. */
  confirm(matters?: (file: string, item?: Item) => boolean): void;
}

/** The disk as it would be after changes that are made only in memory. It reads what it is asked about, once. */
export interface Overlay extends Base {
  /** A path that leads through a link or a file holds `IN_THE_WAY`, so no change follows a link. */
  get(file: string): Item | undefined;
  /** Makes any missing folders above it. */
  put(file: string, item: Item | undefined): void;
}

export const IN_THE_WAY: Item = { kind: "special", size: 0, modified: 0, state: "special" };

/** What is known of one folder. */
interface Contents {
  items: Map<string, Item | undefined>;
  names?: Set<string>;
  bySpelling?: Map<string, string[]>;
}

function contentsIn(all: Map<Item, Contents>, folder: Item): Contents {
  let contents = all.get(folder);
  if (!contents) {
    contents = { items: new Map() };
    all.set(folder, contents);
  }
  return contents;
}

export function lookAt(file: string): Item | undefined {
  try {
    return itemAt(file);
  } catch (error) {
    if (codeOf(error) !== "ENOTDIR") throw error;
  }
}

function cachedDisk(): Base {
  const folders = new Map<Item, Contents>();
  const seen: [file: string, item: Item | undefined][] = [];

  function names(folder: Item): Set<string> {
    const known = contentsIn(folders, folder);
    known.names ??= new Set(folder.file ? fs.readdirSync(folder.file).filter((name) => !isTemporary(name)) : []);
    return known.names;
  }

  return {
    top: { ...newFolder(), file: "/" },
    names,
    child(folder, name) {
      if (!folder.file) return;
      const { items, names, bySpelling } = contentsIn(folders, folder);
      // The listing knows better: storage that ignores letter case would give a file once more under another spelling.
      if (bySpelling && !names?.has(name)) return;
      if (items.has(name)) return items.get(name);
      const file = inFolder(folder.file, name);
      const item = lookAt(file);
      items.set(name, item);
      seen.push([file, item]);
      return item;
    },
    spellings(folder, name) {
      const known = contentsIn(folders, folder);
      known.bySpelling ??= Map.groupBy(names(folder), spellingKey);
      return known.bySpelling.get(spellingKey(name)) ?? [];
    },
    confirm(matters) {
      for (const [file, item] of seen) {
        if (matters && !matters(file, item)) continue;
        if (!sameVersion(item?.stats, lookAt(file)?.stats)) throw changedSince(file);
        // File times are too coarse to show every quick change of the same size.
        if (item?.kind === "file" && item.state && !isStamp(item.state) && stateOf(file) !== item.state)
          throw changedSince(file);
      }
    },
  };
}

/** What is put into the overlay leaves its base as it is. */
export function createOverlay(base: Base = cachedDisk()): Overlay {
  const { top } = base;
  const changed = new Map<Item, Contents>();
  // Emptied whenever a folder, or something on the way to one, changes.
  const parents = new Map<string, Item | undefined>();

  function child(folder: Item, name: string): Item | undefined {
    const items = changed.get(folder)?.items;
    return items?.has(name) ? items.get(name) : base.child(folder, name);
  }

  function parentOf(file: string): Item | undefined {
    const folder = file.slice(0, file.lastIndexOf("/"));
    if (folder === "") return top;
    if (!parents.has(folder)) parents.set(folder, get(folder));
    return parents.get(folder);
  }

  function get(file: string): Item | undefined {
    if (file === "/") return top;
    const parent = parentOf(file);
    return parent && (parent.kind === "folder" ? child(parent, file.slice(file.lastIndexOf("/") + 1)) : IN_THE_WAY);
  }

  function put(file: string, item: Item | undefined): void {
    const cut = file.lastIndexOf("/");
    if (!parentOf(file)) put(file.slice(0, cut), newFolder());
    const contents = contentsIn(changed, parentOf(file) ?? top);
    const name = file.slice(cut + 1);
    if (parents.has(file)) parents.clear();
    if (item) {
      const key = spellingKey(name);
      contents.bySpelling ??= new Map();
      const others = contents.bySpelling.get(key)?.filter((other) => other !== name) ?? [];
      contents.bySpelling.set(key, [...others, name]);
    }
    contents.items.set(name, item);
  }

  return {
    top,
    get,
    put,
    child,
    confirm: base.confirm,
    names(folder) {
      const items = changed.get(folder)?.items;
      if (!items) return base.names(folder);
      const names = new Set(base.names(folder));
      for (const [name, item] of items) {
        if (item) names.add(name);
        else names.delete(name);
      }
      return names;
    },
    spellings(folder, name) {
      const below = base.spellings(folder, name);
      const own = changed.get(folder);
      if (!own) return below;
      const kept = below.filter((other) => !own.items.has(other));
      const put = own.bySpelling?.get(spellingKey(name));
      return put ? kept.concat(put.filter((other) => own.items.get(other))) : kept;
    },
  };
}

/** Whether a path with this item is in the state that a record gives. */
export function holds(item: Item | undefined, state: State): boolean {
  if (!item) return state === "absent";
  if (state.startsWith("file:") !== (item.kind === "file")) return false;
  if (isStamp(state)) return fitsStamp(state, item.size, item.modified);
  if (item.file && (!item.state || isStamp(item.state))) item.state = stateOf(item.file);
  return item.state === state;
}
