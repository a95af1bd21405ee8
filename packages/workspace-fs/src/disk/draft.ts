import fs, { type Stats } from "node:fs";
import { codeOf } from "@lyra/platform";
import { type Kind, kindOf } from "../scope/expect.ts";
import { spellingKey } from "../scope/paths.ts";
import { changedSince } from "./failures.ts";
import { fitsStamp, isStamp, type State, sameVersion, stateOf } from "./read.ts";
import { isTemporary } from "./temporary.ts";

/** Something in a draft. It stays the same object wherever it is moved. */
export interface Item {
  kind: Kind;
  size: number;
  modified: number;
  /** Where its content is on the disk at present. */
  file?: string;
  /** Of `file`, if that is no copy. */
  stats?: Stats;
  /** Content that is not on the disk yet. */
  bytes?: Buffer;
  state?: State;
}

interface Contents {
  /** Those that were looked at. */
  items: Map<string, Item | undefined>;
  names?: Set<string>;
  bySpelling?: Map<string, string>;
}

/** The disk as it would be after changes that are made only on paper. It reads what it is asked about, once. */
export interface Draft {
  /** A path that leads through a link or a file holds something `special`, so no change follows a link. */
  get(file: string): Item | undefined;
  /** Makes any missing folders above it. */
  put(file: string, item: Item | undefined): void;
  child(folder: Item, name: string): Item | undefined;
  names(folder: Item): Set<string>;
  /** The name in `folder` that some storage would take for this one. */
  twin(folder: Item, name: string): string | undefined;
  holds(item: Item | undefined, state: State): boolean;
  /** All that was found on the disk. */
  seen: Item[];
  /** Throws `conflict` unless the disk is still as it was read. */
  confirm(): void;
}

const IN_THE_WAY: Item = { kind: "special", size: 0, modified: 0, state: "special" };

export const newFolder = (): Item => ({ kind: "folder", size: 0, modified: 0, state: "folder" });

export const inFolder = (folder: string, name: string): string => `${folder === "/" ? "" : folder}/${name}`;

function statsOf(file: string): Stats | undefined {
  try {
    return fs.lstatSync(file, { throwIfNoEntry: false });
  } catch (error) {
    if (codeOf(error) !== "ENOTDIR") throw error;
  }
}

export function createDraft(): Draft {
  const top: Item = { ...newFolder(), file: "/" };
  const contents = new Map<Item, Contents>();
  const seen: Item[] = [];
  const missing: string[] = [];
  // Emptied whenever a folder, or something on the way to one, changes.
  const folders = new Map<string, Item | undefined>();

  function contentsOf(folder: Item): Contents {
    let found = contents.get(folder);
    if (!found) {
      found = { items: new Map() };
      contents.set(folder, found);
    }
    return found;
  }

  function child(folder: Item, name: string): Item | undefined {
    const { items } = contentsOf(folder);
    if (items.has(name) || !folder.file) return items.get(name);
    const file = inFolder(folder.file, name);
    const stats = statsOf(file);
    const item = stats && { kind: kindOf(stats), size: stats.size, modified: stats.mtimeMs, file, stats };
    if (item) seen.push(item);
    else missing.push(file);
    items.set(name, item);
    return item;
  }

  function parentOf(file: string): Item | undefined {
    const folder = file.slice(0, file.lastIndexOf("/"));
    if (folder === "") return top;
    if (!folders.has(folder)) folders.set(folder, get(folder));
    return folders.get(folder);
  }

  function get(file: string): Item | undefined {
    if (file === "/") return top;
    const parent = parentOf(file);
    return parent && (parent.kind === "folder" ? child(parent, file.slice(file.lastIndexOf("/") + 1)) : IN_THE_WAY);
  }

  function put(file: string, item: Item | undefined): void {
    const cut = file.lastIndexOf("/");
    if (!parentOf(file)) put(file.slice(0, cut), newFolder());
    const { items, names, bySpelling } = contentsOf(parentOf(file) ?? top);
    const name = file.slice(cut + 1);
    if (item?.kind === "folder" || items.get(name)?.kind === "folder" || folders.has(file)) folders.clear();
    items.set(name, item);
    if (item) {
      names?.add(name);
      bySpelling?.set(spellingKey(name), name);
    } else names?.delete(name);
  }

  function names(folder: Item): Set<string> {
    const known = contentsOf(folder);
    if (known.names) return known.names;
    known.names = new Set(folder.file ? fs.readdirSync(folder.file).filter((name) => !isTemporary(name)) : []);
    for (const [name, item] of known.items) if (!item) known.names.delete(name);
    for (const [name, item] of known.items)
      if (item && item.file !== inFolder(folder.file ?? "", name)) known.names.add(name);
    return known.names;
  }

  return {
    get,
    put,
    child,
    names,
    seen,
    twin(folder, name) {
      const all = names(folder);
      if (all.has(name)) return name;
      const known = contentsOf(folder);
      known.bySpelling ??= new Map(Array.from(all, (other) => [spellingKey(other), other]));
      const other = known.bySpelling.get(spellingKey(name));
      return other !== undefined && all.has(other) ? other : undefined;
    },
    holds(item, state) {
      if (!item) return state === "absent";
      if (state.startsWith("file:") !== (item.kind === "file")) return false;
      if (isStamp(state)) return fitsStamp(state, item.size, item.modified);
      if (item.file && (!item.state || isStamp(item.state))) item.state = stateOf(item.file);
      return item.state === state;
    },
    confirm() {
      for (const { file = "", kind, stats, state } of seen) {
        // File times are too coarse to show every quick change of the same size.
        const rewritten = kind === "file" && state && !isStamp(state) && stateOf(file) !== state;
        if (rewritten || !sameVersion(stats, statsOf(file))) throw changedSince(file);
      }
      for (const file of missing) if (statsOf(file)) throw changedSince(file);
    },
  };
}
