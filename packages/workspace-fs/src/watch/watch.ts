import { formatBytes, messageOf } from "@lyra/platform";
import { joined, say, spell, type Text, type ToolContext, type WatchPlan } from "@lyra/tool-schemas";
import { attempt } from "../disk/failures.ts";
import { MAX_TEXT_BYTES } from "../disk/read.ts";
import { realPath } from "../scope/paths.ts";
import type { Scope } from "../scope/scope.ts";
import { firstFew } from "../text/totals.ts";
import { named } from "../undo/record.ts";
import type { Store } from "../undo/store.ts";
import { brokenPromise, keepCopies, type Unkept, unkeptOf } from "./keeping.ts";
import { type Entries, foldersIn } from "./listing.ts";
import { type Root, rootsOf } from "./roots.ts";
import { type Looked, settle, shownFrom, type WatchedCommand } from "./settle.ts";
import { snapshotFile } from "./snapshot.ts";
import { type Limits, type Survey, survey } from "./survey.ts";

/** For each folder. All of them together get twice the time. */
const LIMITS: Limits = { entries: 50_000, milliseconds: 3000 };
/** A look no older than this need not be taken again, as when nobody had to be asked. */
const FRESH_MS = 500;

export interface Watching {
  store: Store;
  /** That of the workspace. */
  folder: string;
  workspace: Scope;
  storage?: Scope;
  exclude: string[];
  limits?: Limits;
}

type Look = Root & Survey & { folders: Entries };

interface Looking {
  looks: Look[];
  tooLarge: string[];
  unkept: Unkept;
  ended: number;
}

async function lookAt(store: Store, roots: Root[], limits: Limits, { signal, turn }: ToolContext): Promise<Looking> {
  const [looks, tooLarge]: [Look[], string[]] = [[], []];
  const deadline = performance.now() + limits.milliseconds * 2;
  for (const root of roots) {
    const isInside = ({ folders }: Look): boolean => folders.get(root.root)?.kind === "folder";
    if (looks.some(isInside)) continue;
    const milliseconds = Math.min(limits.milliseconds, deadline - performance.now());
    const found = milliseconds > 0 && (await survey({ ...root, limits: { ...limits, milliseconds }, signal }));
    if (found) looks.push({ ...root, ...found, folders: foldersIn(found.listings) });
    else tooLarge.push(root.root);
  }
  return { looks, tooLarge, unkept: unkeptOf(store, looks, turn), ended: performance.now() };
}

function describe({ looks, tooLarge, unkept }: Looking, workspace: string): Pick<WatchPlan, "note" | "warning"> {
  const shown = (real: string): Text => (real === workspace ? say`the workspace` : shownFrom(workspace)(real));
  const skipped: string[] = [];
  for (const { folders } of looks) for (const [real, { kind }] of folders) if (kind === "unwatched") skipped.push(real);
  const watched = looks.map(({ root }) => root).filter((root) => !skipped.includes(root));
  const garbled = looks.flatMap((look) => look.garbled);
  const large = Array.from(unkept, ([real, size]) => say`${shown(real)} (${formatBytes(size)})`);
  const note = [
    watched.length > 0
      ? say`Undo covers ${firstFew(watched.map(shown))}, and nothing else.`
      : say`Undo covers none of it.`,
    tooLarge.length > 0 && say`Too large to watch: ${firstFew(tooLarge.map(shown))}.`,
    unkept.size > 0 && say`Too large to keep, so only a move can be undone: ${firstFew(large)}.`,
    skipped.length > 0 && say`Not watched: ${firstFew(skipped.map(shown))}.`,
    garbled.length > 0 && say`Not watched, as the name is not UTF-8: ${firstFew(garbled.map(shown))}.`,
  ];
  const warning = [
    tooLarge.length > 0 && say`no undo in ${firstFew(tooLarge.map(shown), 1)}: too large to watch`,
    unkept.size > 0 && say`undo keeps no copy of ${firstFew([...unkept.keys()].map(shown), 1)}: too large`,
  ];
  return { note: joined(note, " "), warning: warning.some(Boolean) ? joined(warning, "; ") : undefined };
}

/** Throws if the look just before the command covers less than the card did. */
function checkPromise(told: Unkept, { tooLarge, unkept }: Looking, workspace: string): void {
  // Where room was short already, the line between kept and unkept moves with every byte that is written.
  const wasShort = [...told.values()].some((size) => size <= MAX_TEXT_BYTES);
  const lost = [...tooLarge, ...(wasShort ? [] : [...unkept.keys()].filter((real) => !told.has(real)))];
  if (lost.length > 0) throw brokenPromise(`there is no room for ${spell(firstFew(lost.map(shownFrom(workspace))))}`);
}

const entryOf = (summary: Text, { id, turn, conversation }: ToolContext): WatchedCommand["entry"] => ({
  ...{ call: id, turn, conversation, ...named(summary) },
  time: new Date().toISOString(),
});

/** A job outlives the call, so it is only put on record, for an undo of its turn to own up to. */
export function planUnwatched(store: Store): WatchPlan {
  return {
    note: say`A background job is not watched, so undo cannot take back what it changes.`,
    warning: say`no undo`,
    start: async (summary, context) => async () => {
      const leaves = [say`whatever this changes: ${summary}`];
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
  const { tooLarge: unwatched, unkept } = planned;

  async function start(summary: Text, context: ToolContext): ReturnType<WatchPlan["start"]> {
    const isFresh = planned && performance.now() - planned.ended < FRESH_MS;
    await store.recover();
    // A folder that the card called protected gets more time now, and one that it did not is not tried again.
    const promised = roots.filter(({ root }) => !unwatched.includes(root));
    const wider = { entries: limits.entries * 2, milliseconds: limits.milliseconds * 10 };
    const looking = isFresh && planned ? planned : await lookAt(store, promised, wider, context);
    if (looking !== planned) checkPromise(unkept, looking, workspace);
    planned = undefined;
    const snapshots: WatchedCommand["snapshots"] = [];
    for (const look of looking.looks) {
      const file = snapshotFile(store, look.root);
      const id = await keepCopies(store, file, look, looking.unkept, context.signal);
      snapshots.push({ root: look.root, top: look.top, file, id });
    }
    const leaves = unwatched.map((root) => say`what a command did in ${root}, which is too large to watch`);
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
