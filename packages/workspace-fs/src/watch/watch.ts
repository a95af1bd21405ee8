import fs from "node:fs";
import { messageOf } from "@lyra/platform";
import { type CommandReach, say, type Text, type ToolContext, type WatchPlan } from "@lyra/tool-schemas";
import { attempt } from "../disk/failures.ts";
import { MAX_TEXT_BYTES } from "../disk/read.ts";
import { realPath } from "../scope/paths.ts";
import type { Scope } from "../scope/scope.ts";
import { firstFew } from "../text/totals.ts";
import { masked, named } from "../undo/record.ts";
import type { Store } from "../undo/store.ts";
import { coverageShrank, keepCopies, keepLargeCopies } from "./copying.ts";
import { type Coverage, describeCoverage, findCoverage } from "./coverage.ts";
import { outerHead, textOf } from "./git.ts";
import { destroys } from "./named-paths.ts";
import { placesOf, rootsOf } from "./roots.ts";
import { settle, shownFrom, type WatchedCommand } from "./settle.ts";
import { snapshotFile } from "./snapshot.ts";
import type { Limits } from "./survey.ts";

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

/** Throws if the look just before the command covers less than the card did. */
function checkCoverage(told: Coverage, now: Coverage, workspace: string): void {
  // Where room was short already, the line between kept and unkept moves with every byte that is written.
  const wasShort = [...told.exposed.values()].some((size) => size <= MAX_TEXT_BYTES);
  const lost = [
    ...now.tooLarge.filter((real) => !told.tooLarge.includes(real)),
    ...(told.destroyed.length === 0 ? now.destroyed : []),
    ...(wasShort ? [] : [...now.exposed.keys()].filter((real) => !told.exposed.has(real))),
  ];
  const names = [...new Set(lost)].map(shownFrom(workspace));
  if (lost.length > 0) throw coverageShrank(say`there is no room for ${firstFew(names)}`);
}

const entryOf = (summary: Text, { id, turn, conversation, secrets }: ToolContext): WatchedCommand["entry"] => ({
  ...{ call: id, turn, conversation, ...named(masked(summary, { secrets })) },
  time: new Date().toISOString(),
});

/** A job outlives the call, so it is only put on record as something that cannot be undone. */
export function planUnwatched(store: Store, { writes = [] }: CommandReach): WatchPlan {
  return {
    note: say`A background job is not watched, so undo cannot take back what it changes.`,
    warning: say`no undo`,
    irreversible: writes.some(destroys),
    start: async (summary, context) => async () => {
      const leaves = [say`whatever this changes: ${masked(summary, context)}`];
      attempt(() => store.add({ ...entryOf(summary, context), steps: [], leaves }, "json"));
      return { changes: [] };
    },
  };
}

export async function planWatch(watching: Watching, reach: CommandReach, asking: ToolContext): Promise<WatchPlan> {
  const { store, exclude, limits = LIMITS } = watching;
  const workspace = realPath(watching.folder);
  const closed = [...exclude, store.folder].map((folder) => realPath(folder));
  const places = placesOf(watching, workspace, closed);
  const guesses = reach.writes?.flatMap(({ action, path }) => (action === "unknown" ? path : [])) ?? [];
  const roots = reach.complete ? [] : rootsOf(watching, [...reach.paths, ...guesses], store.folder);
  const request = { store, reach, places, roots, skipped: [], limits };
  const planned = await findCoverage(request, asking);
  const described = describeCoverage(planned, reach, workspace);

  async function lookAgain(context: ToolContext): Promise<Coverage> {
    // A folder that the card called protected gets more time now, and one that it did not is not tried again.
    const wider = { entries: limits.entries * 2, milliseconds: limits.milliseconds * 10 };
    planned.looks = [];
    const coverage = await findCoverage({ ...request, skipped: planned.tooLarge, limits: wider }, context);
    checkCoverage(planned, coverage, workspace);
    return coverage;
  }

  async function start(summary: Text, context: ToolContext): ReturnType<WatchPlan["start"]> {
    const isFresh = performance.now() - planned.ended < FRESH_MS;
    await store.recover();
    const coverage = isFresh ? planned : await lookAgain(context);
    planned.ended = Number.NEGATIVE_INFINITY;
    const { looks, tooLarge, uncovered } = coverage;
    const id = attempt(store.nextId) ?? "";
    const confirmCopies = store.copies.guard();
    const snapshots: WatchedCommand["snapshots"] = [];
    for (const [index, look] of looks.entries()) {
      const { root, top, selection } = look;
      const file = snapshotFile(store, selection ? `${id} ${index}` : root);
      const snapshot = await keepCopies(store, file, look, coverage.unkept, context.signal);
      snapshots.push({ root, top, selection, file, id: snapshot });
    }
    const outside = uncovered.flatMap(({ path }) => (tooLarge.includes(path) ? [] : shownFrom(workspace)(path)));
    const leaves = tooLarge.map((root) => say`what a command did in ${root}, which is too large to watch`);
    if (outside.length > 0) leaves.push(say`${firstFew([...new Set(outside)])} (not watched)`);
    const heads = looks.flatMap(({ root, selection }) => (selection ? [] : (outerHead(root) ?? [])));
    const command: WatchedCommand = {
      ...{ entry: entryOf(summary, context), id, workspace, exclude: closed, leaves, snapshots, reach },
      fresh: reach.writes?.flatMap(({ path }) => (fs.existsSync(path) ? [] : path)),
      movesIn: uncovered.some(({ action }) => action === "move"),
      heads: Object.fromEntries(heads.map((file) => [file, textOf(file)])),
      large: await keepLargeCopies(store, coverage.large, context.signal),
    };
    const end = store.running.begin({ command });
    try {
      confirmCopies();
    } catch (error) {
      end();
      throw error;
    }
    return (jobs) =>
      settle(store, command, looks, { jobs, isShared: places.isShared })
        .catch((error: unknown) => ({ changes: [], note: `It ran, but cannot be undone: ${messageOf(error)}` }))
        .finally(end);
  }
  return { ...described, start };
}
