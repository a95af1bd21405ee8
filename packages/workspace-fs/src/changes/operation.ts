import type { FileChange, ResolvedPath, WriteOptions } from "@lyra/tool-schemas";
import type { Item } from "../disk/item.ts";
import type { Overlay } from "../disk/overlay.ts";
import type { Area } from "../scope/area.ts";
import { folderOf, within } from "../scope/paths.ts";

/** One thing to do. `to` alone makes `item`, `from` alone removes it, and both move it. */
export interface Operation extends Pick<WriteOptions, "text" | "details" | "readText"> {
  item: Item;
  from?: ResolvedPath;
  to?: ResolvedPath;
  /** The file that `item` takes the place of. */
  replaces?: Item;
  copyOf?: ResolvedPath & { item?: Item };
  /** A folder made on the way to something else. */
  incidental?: boolean;
  /** The diff of `text`, once it is worked out. */
  diff?: FileChange;
  /** It stands for several operations on the file, so the card compares the contents anew. */
  rewritten?: boolean;
}

/** Operations in their order, and the overlay in which they were checked. */
export interface ChangeSet extends Pick<Area, "undo" | "swept"> {
  operations: Operation[];
  overlay: Overlay;
  /** The real folders of the scopes that they lie in. */
  roots: string[];
  /** Where a card may take the root as known. */
  workspace?: string;
}

export const pathOf = ({ from, to }: Operation): ResolvedPath => (to ?? from) as ResolvedPath;

export const makesFile = ({ from, item }: Operation): boolean => !from && item.kind !== "folder";

/** The file that an operation deletes or replaces. */
export function lostFile({ to, item, replaces }: Operation): Item | undefined {
  const old = to ? replaces : item;
  return old?.kind === "file" ? old : undefined;
}

/** The operation, if there is just one besides the folders on its way. */
export function onlyOne(operations: Operation[]): Operation | undefined {
  const first = operations.findIndex(({ incidental }) => !incidental);
  return first === operations.length - 1 ? operations[first] : undefined;
}

/** The deepest folder above everything that changes, which therefore stays where it is. */
export function commonFolder(operations: Operation[]): string {
  const folders = new Set<string>();
  for (const { from, to } of operations) {
    if (from) folders.add(folderOf(from.real));
    if (to) folders.add(folderOf(to.real));
  }
  let [common = "/"] = folders;
  for (const folder of folders) while (!within(folder, common)) common = folderOf(common);
  return common;
}
