import { type FileChange, joined, type ResolvedPath, type WriteOptions } from "@lyra/tool-schemas";
import type { Item } from "../disk/item.ts";
import type { Overlay } from "../disk/overlay.ts";
import type { Area } from "../scope/area.ts";
import { folderOf, within } from "../scope/paths.ts";

/** One thing to do. `to` alone makes `item`, `from` alone removes it, and both move it. */
export interface Operation extends Pick<WriteOptions, "text" | "details"> {
  item: Item;
  from?: ResolvedPath;
  to?: ResolvedPath;
  /** The file that `item` takes the place of. */
  replaces?: Item;
  copyOf?: ResolvedPath;
  /** A folder made on the way to something else. */
  incidental?: boolean;
  /** The diff of `text`, once it is worked out. */
  diff?: FileChange;
  /** It stands for several writes of the file. */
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

/** What the card says of a file that was written twice. Where both are text, it compares the contents anew. */
function joinedDescription(first: Operation, next: Operation): Pick<Operation, "diff" | "details"> {
  const { diff: a } = first;
  const { diff: b, details } = next;
  // An edit's lines tell only of itself, so they follow those of what it builds on.
  if (details?.isEdit) {
    const text = joined([first.details?.text, details.text], "\n");
    return { diff: undefined, details: { text, isEdit: first.details?.isEdit } };
  }
  if (!b) return { diff: undefined, details };
  const diff = a ? { ...b, added: a.added + b.added, removed: a.removed + b.removed, diff: a.diff + b.diff } : b;
  return { diff, details: details ?? first.details };
}

/** Leaves out content that a later operation replaces or deletes, so that only the outcome is shown and written. */
export function netOperations({ operations, overlay }: ChangeSet): Operation[] {
  if (operations.length < 2 || !operations.some((one) => one.replaces || !one.to)) return operations;
  const net = new Set<Operation>();
  /** For each new file, the operation that makes it and those that move it. */
  const histories = new Map<Item, [Operation, ...Operation[]]>();
  let dropped = false;
  for (const operation of operations.map((one) => ({ ...one }))) {
    const { from, to, item, replaces } = operation;
    const history = histories.get(replaces ?? item);
    if (!history || (from && to)) {
      net.add(operation);
      if (history) history.push(operation);
      else if (makesFile(operation)) histories.set(item, [operation]);
      continue;
    }
    const [first] = history;
    if (to) {
      for (const earlier of history) earlier.item = item;
      Object.assign(first, joinedDescription(first, operation), { copyOf: undefined, rewritten: true });
      histories.set(item, history);
      continue;
    }
    dropped = true;
    for (const earlier of history.slice(first.replaces ? 1 : 0)) net.delete(earlier);
    const deletion = { from: first.to, to: undefined, item: first.replaces, replaces: undefined };
    if (first.replaces) Object.assign(first, deletion, { diff: undefined, details: undefined });
  }
  // A folder that was made for such a file stays, and so it is shown.
  for (const one of dropped ? net : [])
    if (one.incidental && overlay.names(one.item).size === 0) one.incidental = false;
  return [...net];
}
