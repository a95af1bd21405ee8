import { randomUUID } from "node:crypto";
import path from "node:path";
import { escapeLine } from "@lyra/platform";
import {
  hint,
  joined,
  LyraError,
  mapContent,
  type Plan,
  reasonFor,
  say,
  spell,
  type Text,
  type Words,
  worded,
} from "@lyra/tool-schemas";
import { explaining } from "../disk/failures.ts";
import { within } from "../scope/paths.ts";
import { type Compared, describeChanges } from "../text/file-changes.ts";
import { counted, firstFew, longPreview } from "../text/totals.ts";
import { isDetour, pathsOf, type StoredChange } from "./record.ts";
import { createRehearsal, hasWork, Obstacle, type Reversal } from "./rehearsal.ts";
import { takeBack } from "./reversal.ts";
import { IN_FORCE } from "./select.ts";
import type { Store } from "./store.ts";

const WORDS = {
  undo: {
    verb: say`Undo`,
    act: say`undo`,
    done: "Undone",
    advice: () => say` It can be skipped.${hint("skip-undo")}`,
  },
  redo: { verb: say`Redo`, act: say`redo`, done: "Redone", advice: () => "" },
};
const RESTORED = say`restored`;
const TOTALS = { remove: say`removed`, restore: RESTORED, attributes: RESTORED, move: say`moved` };

export interface Request {
  store: Store;
  changes: StoredChange[];
  /** What the changes are called. */
  name: Text;
  direction: keyof typeof WORDS;
}

function describe({ step, work }: Reversal): Words {
  if (step.from) return say`Move ${step.shown} back to ${step.from.shown}`;
  return say`${work === "remove" ? say`Remove` : say`Restore`} ${step.shown}${work === "attributes" ? say` (mode and time)` : ""}`;
}

/** Shows the two halves of a detour as one move. */
function withoutDetours(reversals: Reversal[]): Reversal[] {
  const origins = new Map(
    reversals.filter(({ step }) => isDetour(step.path)).map(({ step }) => [step.path, step.from]),
  );
  if (origins.size === 0) return reversals;
  return reversals.flatMap((reversal) => {
    const { step } = reversal;
    const from = origins.get(step.from?.path ?? "");
    if (from) return { ...reversal, step: { ...step, from } };
    return origins.has(step.path) ? [] : reversal;
  });
}

function totalsOf(reversals: Reversal[]): Words {
  const kinds = Map.groupBy(reversals, ({ work }) => TOTALS[work as keyof typeof TOTALS]);
  return joined(
    Array.from(kinds, ([done, all]) => {
      const things = counted(all.map(({ now, restored }) => (restored ?? now)?.kind ?? "file"));
      return say`${things} ${done}`;
    }),
    ", ",
  );
}

function refusal({ store, changes, direction }: Request, { change, file, message }: Obstacle): LyraError {
  const chosen = new Set(changes.map(({ id }) => id));
  const touches = ({ id, steps }: StoredChange): boolean =>
    !chosen.has(id) && pathsOf(steps).some((other) => within(file, other) || within(other, file));
  const later = store.newestFirst(IN_FORCE, change.id).find(touches);
  const next = later
    ? say` Undo the later change first: "${later.words ?? later.summary}".`
    : WORDS[direction].advice();
  return new LyraError(
    "conflict",
    say`Cannot ${WORDS[direction].act} "${change.words ?? change.summary}": ${message}. Nothing was changed.${next}`,
  );
}

/** Changes of the same turns that have been dropped or skipped. */
function gaps({ store, changes }: Request): Words[] {
  const oldest = new Map(changes.map((change) => [change.turn, change]));
  if (changes.length < 2 || ![...oldest.values()].some(({ earlier }) => earlier)) return [];
  const onShelves = Map.groupBy(store.newestFirst([...IN_FORCE, "undone"]), ({ turn }) => turn);
  const hasStart = (turn?: string): boolean => !!onShelves.get(turn)?.some(({ earlier }) => !earlier);
  return [...oldest.keys()].every(hasStart) ? [] : [say`earlier changes of the turn, which are no longer on record`];
}

function comparisons(reversals: Reversal[]): Compared[] {
  const all: Compared[] = [];
  for (const { step, work, now, restored } of reversals) {
    const compared = work === "restore" || work === "remove";
    if (step.incidental && reversals.length > 1) continue;
    if (compared) all.push({ shown: step.shown, before: now, after: restored });
    else all.push({ shown: step.shown });
    if (step.from) all.push({ shown: step.from.shown });
  }
  return all;
}

/** The plan that takes `changes` back, newest first. All are checked before anything is touched. */
export async function planReversal(request: Request): Promise<Plan> {
  const { store, changes, name, direction } = request;
  const { verb, done, advice } = WORDS[direction];
  const { draft, reverse } = createRehearsal(store.copies);
  const work = await explaining("a file", () => changes.map(reverse)).catch((error: unknown) => {
    throw error instanceof Obstacle ? refusal(request, error) : error;
  });
  const reversals = withoutDetours(work.flat().filter(hasWork));
  const lost = work.flat().flatMap(({ step, work }) => (work === "lost" ? step.shown : []));
  const isUnwatched = changes.every(({ steps }) => steps.length === 0);
  if (isUnwatched || (lost.length > 0 && reversals.length === 0)) {
    const problem = isUnwatched ? say`it was not watched` : say`no copy of ${firstFew(lost)} was kept`;
    throw new LyraError(
      "conflict",
      say`Cannot ${WORDS[direction].act} "${name}": ${problem}. Nothing was changed.${advice()}`,
    );
  }
  const going = reversals.filter(({ work, now }) => now?.kind === "file" && work !== "move" && work !== "attributes");
  const size = going.reduce((sum, { now }) => sum + (now?.size ?? 0), 0);
  const keep = going.length === 0 || store.canKeep(size);
  const leaves = [
    ...(lost.length > 0 ? [say`${firstFew(lost)} (no copy was kept)`] : []),
    ...(direction === "undo" ? [...changes.flatMap((change) => change.leaves ?? []), ...gaps(request)] : []),
  ].map((line) => say`Cannot be taken back: ${line}`);
  // What would be removed may be all that is left of a lost file, as after gzip.
  const risky = !keep || (lost.length > 0 && going.some(({ work }) => work === "remove"));
  const warnings = [...leaves, ...(keep ? [] : [say`What this removes is too large to keep, and goes for good.`])];

  const described = await describeChanges(comparisons(reversals));
  const totals = reversals.length > 0 ? totalsOf(reversals) : say`Everything is already as it was before`;
  const paths = pathsOf(reversals.map(({ step }) => step));
  const resources = paths.length > 100 ? new Set(paths.map((file) => path.dirname(file))) : paths;
  const partly = leaves.length > 0 ? say` in part` : "";
  const head = reversals.length === 1 ? warnings : [...warnings, totals];
  const plan = worded({
    risk: risky ? "destructive" : "changes",
    summary: say`${verb}${partly}: ${name}`,
    effects: Array.from(resources, (resource) => ({ action: "write", resource })),
    preview: longPreview(head, reversals.map(describe), described),
    async run() {
      draft.confirm();
      const run = { store, keep, batch: randomUUID().slice(0, 8), swept: new Set<string>() };
      try {
        for (const [index, change] of changes.entries()) await takeBack(change, work[index] ?? [], run);
      } catch (error) {
        if (!(error instanceof LyraError) || reversals.length < 2) throw error;
        const more = say`The ${WORDS[direction].act} stopped there, and may be partly done. Run it again for the rest.`;
        throw new LyraError(error.code, say`${reasonFor(error)} ${more}`, { cause: error });
      } finally {
        await store.finish(paths);
      }
      const outcome = `${done}${partly}: ${spell(name)}${reversals.length === 1 ? "" : `. ${totals}.`}`;
      return { content: [outcome, ...leaves].join("\n"), file_changes: described.changes };
    },
  });
  return Object.assign(plan, { partial: leaves.length > 0 });
}

export function planSkip({ store, changes, name }: Request): Plan {
  return worded({
    risk: "destructive",
    summary: say`Keep for good, with no undo: ${name}`,
    effects: [],
    preview: {
      kind: "text",
      text: joined(
        changes.map(({ summary, words }) => mapContent(words ?? summary, escapeLine)),
        "\n",
      ),
    },
    async run() {
      for (const change of changes) store.remove(change);
      return { content: `Kept, and taken out of the undo history: ${spell(name)}` };
    },
  });
}
