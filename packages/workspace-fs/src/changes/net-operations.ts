import { joined, type ResolvedPath } from "@lyra/tool-schemas";
import type { Item } from "../disk/item.ts";
import { folderOf, spellingKey } from "../scope/paths.ts";
import { type ChangeSet, makesFile, type Operation } from "./operation.ts";

const keyOf = (at?: ResolvedPath): string => spellingKey(at?.real ?? "");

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

/** Drops the folders that are made and deleted again, unless a remaining operation passes through them. */
function dropTemporaryFolders(net: Set<Operation>): void {
  const made = new Map<Item, Operation>();
  const uses = new Map<string, number>();
  const count = (real: string, by: number): unknown => uses.set(folderOf(real), (uses.get(folderOf(real)) ?? 0) + by);
  for (const { from, to, item } of net) {
    // Once a folder is moved, a path no longer tells which folder is meant.
    if (from && to && item.kind === "folder") return;
    if (from) count(from.real, 1);
    if (to) count(to.real, 1);
  }
  for (const operation of net) {
    const { from, item } = operation;
    if (item.kind !== "folder") continue;
    const making = made.get(item);
    if (!from) made.set(item, operation);
    else if (making && !uses.get(from.real)) {
      net.delete(making);
      net.delete(operation);
      count(from.real, -2);
    }
  }
}

/** Whether any operation could take back another. */
function hasDetours(operations: Operation[]): boolean {
  if (operations.length < 2) return false;
  if (operations.some(({ to, replaces }) => replaces || !to)) return true;
  const moves = operations.filter(({ from }) => from);
  return moves.length > 0 && (operations.some(makesFile) || new Set(moves.map(({ item }) => item)).size < moves.length);
}

/**
 * Leaves out what later operations take back, so that only the outcome is shown and written. A new file is made where
 * it ends up, with its last content, and a deleted one goes from where the person knows it.
 */
export function netOperations({ operations, overlay }: ChangeSet): Operation[] {
  if (!hasDetours(operations)) return operations;
  const net = new Set<Operation>();
  const writes = new Map<Item, Operation>();
  const moves = new Map<Item, Operation[]>();
  /** By the path that it left, each move that a later one can still take the place of, as nothing has come there since. */
  const replaceable = new Map<string, Operation>();

  /** The source of a copy may be left out, or have other content in the end. */
  function traceCopy(operation: Operation, source: Item): void {
    const write = writes.get(source);
    if (write) Object.assign(operation, { copyOf: write.copyOf, details: write.details, rewritten: !write.copyOf });
    else operation.copyOf = moves.get(source)?.[0]?.from ?? operation.copyOf;
  }

  function rewrite(write: Operation, operation: Operation): void {
    const { item, readText } = operation;
    const earlier = moves.get(write.item) ?? [];
    for (const one of earlier) one.item = item;
    Object.assign(write, joinedDescription(write, operation), { item, readText, copyOf: undefined, rewritten: true });
    writes.set(item, write);
    moves.set(item, earlier);
  }

  function move(operation: Operation): void {
    const { item, to } = operation;
    const write = writes.get(item);
    if (write && !write.replaces) {
      net.delete(write);
      net.add(Object.assign(write, { to }));
      return;
    }
    const steps = moves.get(item) ?? [];
    moves.set(item, steps);
    const last = steps.at(-1);
    if (last && replaceable.get(keyOf(last.from)) === last) {
      net.delete(last);
      steps.pop();
      operation.from = last.from;
    }
    if (operation.from?.real === to?.real) return;
    net.add(operation);
    steps.push(operation);
    replaceable.set(keyOf(operation.from), operation);
  }

  function remove(operation: Operation): void {
    const write = writes.get(operation.item);
    const steps = [...(moves.get(operation.item) ?? []), operation];
    if (write) steps.unshift(...((write.replaces && moves.get(write.replaces)) ?? []), write);
    const [first = operation] = steps;
    const item = write ? write.replaces : operation.item;
    const from = first.from ?? first.to;
    const diff = write ? undefined : operation.diff;
    for (const step of steps.slice(item ? 1 : 0)) net.delete(step);
    if (item)
      net.add(Object.assign(first, { from, to: undefined, item, diff, replaces: undefined, details: undefined }));
  }

  for (const operation of operations.map((one) => ({ ...one }))) {
    const { from, to, item, replaces, copyOf } = operation;
    const write = replaces && writes.get(replaces);
    if (item.kind === "folder") net.add(operation);
    else if (from) (to ? move : remove)(operation);
    else if (write) rewrite(write, operation);
    else {
      if (copyOf?.item) traceCopy(operation, copyOf.item);
      writes.set(item, operation);
      net.add(operation);
    }
    if (to) replaceable.delete(keyOf(to));
    // Once a folder is moved or deleted, a file can no longer wait in it.
    if (from && item.kind === "folder") replaceable.clear();
  }
  dropTemporaryFolders(net);
  // A folder that was made on the way to a file is shown if it ends up empty.
  for (const one of net) if (one.incidental && overlay.names(one.item).size === 0) one.incidental = false;
  return [...net];
}
