import fs from "node:fs";
import path from "node:path";
import { attempt } from "../disk/failures.ts";
import { hashesIn, snapshotFiles } from "../watch/snapshot.ts";
import { copyName, inBlocks } from "./copies.ts";
import type { StoredChange } from "./record.ts";
import type { Store } from "./store.ts";

const MAX_RECORDS = 5000;
/** A copy this new that no record names may be about to get one, from another process. */
const FRESH_MS = 10 * 60_000;

/** What is kept or dropped as a whole: a turn, or the snapshot of a watched folder. */
interface Holder {
  files: string[];
  copies: string[];
  changes: StoredChange[];
  needed?: boolean;
  /** It stays until the person frees it, and pushes nothing else out. */
  held?: boolean;
}

const sizeOf = (file: string): number => inBlocks(fs.statSync(file, { throwIfNoEntry: false })?.size ?? 0);

function turnsOf(store: Store): Holder[] {
  const turns = Map.groupBy(store.newestFirst(["json", "pending", "undone"]), ({ turn, id, held }) =>
    held ? id : (turn ?? id),
  );
  return Array.from(turns.values(), (changes, index) => ({
    changes,
    needed: index === 0,
    held: changes.some(({ held }) => held),
    files: changes.map(({ id, shelf }) => path.join(store.folder, `${id}.${shelf}`)),
    copies: changes.flatMap(({ steps }) => steps.flatMap((step) => copyName(step) ?? [])),
  }));
}

function snapshotsOf(store: Store): Holder[] {
  const commands = store.running.all().flatMap(({ command }) => command ?? []);
  return snapshotFiles(store).map((file) => {
    const users = commands.filter(({ snapshots }) => snapshots.some((snapshot) => snapshot.file === file));
    const large = users.flatMap((command) => Object.values(command.large ?? {}));
    return { changes: [], needed: users.length > 0, files: [file], copies: [...hashesIn(file), ...large] };
  });
}

/** Removes every snapshot and copy that no record and no running command needs. */
export function removeUnneeded(store: Store): void {
  const { copies } = store;
  const present = attempt(() => fs.readdirSync(copies.folder)) ?? [];
  const snapshots = snapshotsOf(store);
  const holders = [...turnsOf(store), ...snapshots.filter(({ needed }) => needed)];
  const kept = new Set(holders.flatMap((holder) => holder.copies));
  for (const { needed, files } of snapshots) for (const file of needed ? [] : files) fs.rmSync(file, { force: true });
  for (const name of present) if (!kept.has(name)) fs.rmSync(path.join(copies.folder, name), { force: true });
  const files = [
    ...holders.flatMap((holder) => holder.files),
    ...[...kept].map((name) => path.join(copies.folder, name)),
  ];
  attempt(() => copies.setUsed(files.reduce((sum, file) => sum + sizeOf(file), 0)));
}

/** Drops the oldest turns, whole, and never the newest. It frees a quarter more than it must, so that it runs seldom. */
export function trim(store: Store): void {
  const { copies } = store;
  const present = attempt(() => fs.readdirSync(copies.folder)) ?? [];
  const [turns, snapshots] = [turnsOf(store), snapshotsOf(store)];
  const ranked = [...snapshots.slice(0, 1), ...turns, ...snapshots.slice(1)];
  const limit = copies.cap() * 0.75;
  const [kept, dropped] = [new Set<string>(), new Set<string>()];
  let [bytes, records, full] = [0, 0, false];
  for (const { held, copies: names } of turns) for (const name of held ? names : []) kept.add(name);
  const rest = ranked.filter(({ held }) => !held);
  for (const holder of [...rest.filter(({ needed }) => needed), ...rest.filter(({ needed }) => !needed)]) {
    const own = [...new Set(holder.copies)].filter((name) => !kept.has(name));
    const files = [...holder.files, ...own.map((name) => path.join(copies.folder, name))];
    const size = files.reduce((sum, file) => sum + sizeOf(file), 0);
    const isTurn = holder.changes.length > 0;
    const fits = bytes + size <= limit && !(isTurn && (full || records + holder.changes.length > MAX_RECORDS));
    if (fits || holder.needed) {
      [bytes, records] = [bytes + size, records + holder.changes.length];
      for (const name of own) kept.add(name);
      continue;
    }
    full ||= isTurn;
    for (const change of holder.changes) store.remove(change);
    for (const file of holder.files) fs.rmSync(file, { force: true });
    for (const name of own) dropped.add(name);
  }
  for (const { steps } of store.newestFirst(["json", "pending"], turns[0]?.changes[0]?.id))
    for (const step of steps) kept.add(copyName(step) ?? "");
  for (const name of present.filter((one) => !kept.has(one))) {
    const file = path.join(copies.folder, name);
    const age = Math.abs(Date.now() - (fs.statSync(file, { throwIfNoEntry: false })?.ctimeMs ?? 0));
    if (dropped.has(name) || age > FRESH_MS) fs.rmSync(file, { force: true });
    else bytes += sizeOf(file);
  }
  // What must stay may be over the limit, which is no reason to read everything again at the next change.
  copies.setUsed(Math.min(bytes, copies.cap() * 0.9));
}
