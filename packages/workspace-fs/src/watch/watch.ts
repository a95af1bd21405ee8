import fs from "node:fs";
import { setImmediate } from "node:timers/promises";
import type { ToolContext, WatchPlan } from "@lyra/tool-schemas";
import { formatBytes, messageOf } from "@lyra/tool-schemas/internal";
import { attempt } from "../disk/failures.ts";
import { MAX_TEXT_BYTES, MIB, readBytes } from "../disk/read.ts";
import { realPath } from "../scope/paths.ts";
import type { Scope } from "../scope/scope.ts";
import { firstFew } from "../text/totals.ts";
import { inBlocks } from "../undo/copies.ts";
import type { Store } from "../undo/store.ts";
import { isRecent, sameFile } from "./compare.ts";
import { type Root, rootsOf } from "./roots.ts";
import { type Looked, settle, shownFrom, type WatchedCommand } from "./settle.ts";
import { type Entry, readSnapshot, snapshotFile, writeSnapshot } from "./snapshot.ts";
import { type Limits, type Survey, survey } from "./survey.ts";

/** For each folder. All of them together get twice the time. */
const LIMITS: Limits = { entries: 50_000, milliseconds: 3000 };
const MAX_KEPT_BYTES = 256 * MIB;
/** A look no older than this need not be taken again, as when nobody had to be asked. */
const FRESH_MS = 100;

export interface Watching {
  store: Store;
  /** That of the workspace. */
  folder: string;
  workspace: Scope;
  storage?: Scope;
  exclude: string[];
  limits?: Limits;
}

type Look = Root & Survey;

interface Looking {
  looks: Look[];
  tooLarge: string[];
  /** Files of which no copy will be kept, largest first. */
  unkept: Map<Entry, string>;
  ended: number;
}

/** The smallest files are kept first, so that as many as can be are protected. */
function unkeptOf(store: Store, looks: Look[], turn?: string): Map<Entry, string> {
  let room = Math.min(MAX_KEPT_BYTES, store.room(turn) / 2);
  let [total, largest] = [0, 0];
  for (const { entries } of looks)
    for (const { kind, size } of entries.values())
      if (kind === "file") [total, largest] = [total + inBlocks(size), Math.max(largest, size)];
  if (total <= room && largest <= MAX_TEXT_BYTES) return new Map();
  const files = looks.flatMap(({ entries }) => [...entries].filter(([, { kind }]) => kind === "file"));
  const unkept = files
    .sort(([, a], [, b]) => a.size - b.size)
    .filter(([, { size }]) => {
      room -= inBlocks(size);
      return room < 0 || size > MAX_TEXT_BYTES;
    });
  return new Map(unkept.reverse().map(([real, entry]) => [entry, real]));
}

async function lookAt(store: Store, roots: Root[], limits: Limits, { signal, turn }: ToolContext): Promise<Looking> {
  const [looks, tooLarge]: [Look[], string[]] = [[], []];
  const deadline = performance.now() + limits.milliseconds * 2;
  for (const root of roots) {
    const isInside = ({ entries, root: outer }: Look): boolean =>
      entries.get(outer)?.kind === "folder" && entries.get(root.root)?.kind !== "unwatched" && entries.has(root.root);
    if (looks.some(isInside)) continue;
    const milliseconds = Math.min(limits.milliseconds, deadline - performance.now());
    const found = milliseconds > 0 && (await survey({ ...root, limits: { ...limits, milliseconds }, signal }));
    if (found) looks.push({ ...root, ...found });
    else tooLarge.push(root.root);
  }
  return { looks, tooLarge, unkept: unkeptOf(store, looks, turn), ended: performance.now() };
}

/** Copies the files that have changed since the last snapshot of this folder, and gives the id of the new one. */
async function keep(store: Store, look: Look, { unkept }: Looking, signal: AbortSignal): Promise<string | undefined> {
  const file = snapshotFile(store, look.root);
  const last = readSnapshot(file);
  let [added, read, same] = [0, 0, last?.entries.size === look.entries.size];
  try {
    for (const [real, entry] of look.entries) {
      const old = last?.entries.get(real);
      const isKnown = !!last && old?.kind === entry.kind && sameFile(old, entry) && !isRecent(old, last.time);
      if (isKnown) entry.hash = old.hash;
      same &&= isKnown;
      if (entry.kind !== "file" || entry.hash || unkept.has(entry)) continue;
      same = false;
      const kept = attempt(() => store.copies.keepBytes(readBytes(real, MAX_TEXT_BYTES)));
      entry.hash = kept?.state.slice("file:".length);
      added += kept?.added ?? 0;
      read += entry.size + 8192;
      if (read < 8 * MIB) continue;
      read = 0;
      await setImmediate(undefined, { signal });
    }
  } finally {
    store.copies.spend(added);
  }
  if (!same) return attempt(() => writeSnapshot(file, look.time, look.entries));
  attempt(() => fs.utimesSync(file, new Date(), new Date()));
  return last?.id;
}

function describe({ looks, tooLarge, unkept }: Looking, workspace: string): Pick<WatchPlan, "note" | "warning"> {
  const shown = (real: string): string => (real === workspace ? "the workspace" : shownFrom(workspace)(real));
  const skipped: string[] = [];
  for (const { entries } of looks) for (const [real, { kind }] of entries) if (kind === "unwatched") skipped.push(real);
  const watched = looks.map(({ root }) => root).filter((root) => !skipped.includes(root));
  const garbled = looks.flatMap((look) => look.garbled);
  const large = Array.from(unkept, ([{ size }, real]) => `${shown(real)} (${formatBytes(size)})`);
  const note = [
    watched.length > 0 ? `Undo covers ${firstFew(watched.map(shown))}, and nothing else.` : "Undo covers none of it.",
    tooLarge.length > 0 && `Too large to watch: ${firstFew(tooLarge.map(shown))}.`,
    unkept.size > 0 && `Too large to keep, so only a move can be undone: ${firstFew(large)}.`,
    skipped.length > 0 && `Not watched: ${firstFew(skipped.map(shown))}.`,
    garbled.length > 0 && `Not watched, as the name is not UTF-8: ${firstFew(garbled.map(shown))}.`,
  ];
  const warning = [
    tooLarge.length > 0 && `no undo in ${firstFew(tooLarge.map(shown), 1)}: too large to watch`,
    unkept.size > 0 && `undo keeps no copy of ${firstFew([...unkept.values()].map(shown), 1)}: too large`,
  ];
  return { note: note.filter(Boolean).join(" "), warning: warning.filter(Boolean).join("; ") || undefined };
}

const entryOf = (summary: string, { id, turn, conversation }: ToolContext): WatchedCommand["entry"] => ({
  ...{ call: id, turn, conversation, summary },
  time: new Date().toISOString(),
});

/** A job outlives the call, so it is only put on record, for an undo of its turn to own up to. */
export function planUnwatched(store: Store): WatchPlan {
  return {
    note: "A background job is not watched, so undo cannot take back what it changes.",
    warning: "no undo",
    start: async (summary, context) => async () => {
      const leaves = [`whatever this changes: ${summary}`];
      attempt(() => store.add({ ...entryOf(summary, context), steps: [], leaves }, "json"));
      return { changes: [] };
    },
  };
}

export async function planWatch(watching: Watching, paths: string[], asking: ToolContext): Promise<WatchPlan> {
  const { store, exclude, limits = LIMITS } = watching;
  const roots = rootsOf(watching.workspace, watching.storage, paths, store.folder);
  const workspace = realPath(watching.folder);
  let planned: Looking | undefined = await lookAt(store, roots, limits, asking);
  const unwatched = planned.tooLarge;

  async function start(summary: string, context: ToolContext): ReturnType<WatchPlan["start"]> {
    const isFresh = planned && performance.now() - planned.ended < FRESH_MS;
    await store.recover();
    // A folder that the card called protected gets more time now, and one that it did not is not tried again.
    const promised = roots.filter(({ root }) => !unwatched.includes(root));
    const wider = { entries: limits.entries * 2, milliseconds: limits.milliseconds * 10 };
    const looking = isFresh && planned ? planned : await lookAt(store, promised, wider, context);
    planned = undefined;
    const snapshots: WatchedCommand["snapshots"] = [];
    for (const look of looking.looks) {
      const { root, top } = look;
      snapshots.push({
        root,
        top,
        file: snapshotFile(store, root),
        id: await keep(store, look, looking, context.signal),
      });
    }
    const tooLarge = [...new Set([...unwatched, ...looking.tooLarge])];
    const leaves = tooLarge.map((root) => `what a command did in ${root}, which is too large to watch`);
    const id = attempt(store.nextId) ?? "";
    const closed = [...exclude, store.folder].map((folder) => realPath(folder));
    const command = { entry: entryOf(summary, context), id, workspace, exclude: closed, leaves, snapshots };
    const end = store.running.begin({ command });
    const looks: Looked[] = looking.looks;
    return () =>
      settle(store, command, looks)
        .catch((error: unknown) => ({ changes: [], note: `It ran, but cannot be undone: ${messageOf(error)}` }))
        .finally(end);
  }
  return { ...describe(planned, workspace), start };
}
