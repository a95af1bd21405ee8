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
import { describeChanges } from "../text/file-changes.ts";
import { firstFew, longPreview } from "../text/totals.ts";
import type { Part } from "./partial.ts";
import { type UndoPreview, undoFiles } from "./preview.ts";
import { pathsOf, type StoredChange, withoutPieces } from "./record.ts";
import { hasWork, losesFile, Obstacle, type Reversal, rehearse } from "./rehearsal.ts";
import { takeBack } from "./reversal.ts";
import {
  comparisons,
  itemsOf,
  linesOfLeft,
  namesOf,
  totalsOf,
  withoutDetours,
  withoutStopovers,
} from "./reversal-card.ts";
import { IN_FORCE } from "./select.ts";
import type { Store } from "./store.ts";

export const WORDS = {
  undo: {
    verb: say`Undo`,
    act: say`undo`,
    done: "Undone",
    advice: () => say` It can be skipped.${hint("skip-undo")}`,
  },
  redo: { verb: say`Redo`, act: say`redo`, done: "Redone", advice: () => "" },
};

export interface Request {
  store: Store;
  changes: StoredChange[];
  /** What the changes are called. */
  name: Text;
  direction: keyof typeof WORDS;
  part: Part;
  /** The person chose the paths, or it is a redo. */
  named: boolean;
  /** Of the undo that this is a part of. */
  batch?: string;
}

function refusal(
  { store, changes, direction }: Request,
  { change, file, message }: Obstacle,
  offersRest = false,
): LyraError {
  const chosen = new Set(changes.map(({ id }) => id));
  const touches = ({ id, steps }: StoredChange): boolean =>
    !chosen.has(id) && pathsOf(steps).some((other) => within(file, other) || within(other, file));
  const later = store.newestFirst(IN_FORCE, change.id).find(touches);
  const advice = later
    ? say` Undo the later change first: "${later.words ?? later.summary}".`
    : WORDS[direction].advice();
  const next = joined(
    [offersRest && say` The unchanged files can be taken back alone.${hint(`${direction}-unchanged`)}`, advice],
    "",
  );
  return new LyraError(
    "conflict",
    say`Cannot ${WORDS[direction].act} "${change.words ?? change.summary}": ${message}. Nothing was changed.${next}`,
  );
}

/** Changes of the same turns that have been dropped or skipped. */
function gaps({ store, changes }: Request): Words[] {
  const oldest = new Map(changes.map((change) => [change.turn, change]));
  if ([...withoutPieces(changes)].length < 2 || ![...oldest.values()].some(({ earlier }) => earlier)) return [];
  const onShelves = Map.groupBy(store.newestFirst([...IN_FORCE, "undone"]), ({ turn }) => turn);
  const hasStart = (turn?: string): boolean => !!onShelves.get(turn)?.some(({ earlier }) => !earlier);
  return [...oldest.keys()].every(hasStart) ? [] : [say`earlier changes of the turn, which are no longer on record`];
}

const sizeOf = (reversals: Reversal[]): number => reversals.reduce((sum, { now }) => sum + (now?.size ?? 0), 0);

/** Nothing that may be the person's own is removed without a copy, unless they named it. */
function rehearseKeeping({ store, changes, part, named }: Request): ReturnType<typeof rehearse> {
  const first = rehearse(store.copies, changes, part);
  const going = first.work.flat().filter(losesFile);
  const doubtful = going.filter(({ step }) => step.doubt);
  // As after gzip, or a move to a disk that keeps no dates.
  const traces = first.work.flatMap((own) => (own.some(({ work }) => work === "lost") ? own.filter(losesFile) : []));
  if (named || doubtful.length + traces.length === 0 || store.canKeep(sizeOf(going))) return first;
  const left = new Map(part.left);
  for (const { step, work, now } of traces) if (work === "remove" && now?.size) left.set(step, "last trace");
  for (const { step } of doubtful) left.set(step, "too large");
  return rehearse(store.copies, changes, { ...part, left });
}

/** Why there is nothing to do, unless that is because all is as it was. */
function nothingToDo(request: Request, all: Reversal[]): LyraError | undefined {
  const { changes, name, direction } = request;
  const obstacle = all.find((one) => one.obstacle)?.obstacle;
  if (obstacle) return refusal(request, obstacle);
  const lost = namesOf(all.filter(({ work }) => work === "lost"));
  const left = linesOfLeft(all);
  const unwatched = joined(
    changes.flatMap(({ leaves = [] }) => leaves),
    "; ",
  );
  let problem: Words | undefined;
  if (changes.every(({ steps }) => steps.length === 0)) problem = say`what it changed was not watched (${unwatched})`;
  else if (lost.length > 0) problem = say`no copy of ${firstFew(lost)} was kept`;
  else if (left.length > 0) problem = say`nothing of it would go back (${joined(left, "; ")})`;
  const { act, advice } = WORDS[direction];
  const naming = all.some(({ reason }) => reason === "shared" || reason === "too large" || reason === "last trace")
    ? hint("undo-only")
    : "";
  const next = joined([advice(), naming], "");
  return problem && new LyraError("conflict", say`Cannot ${act} "${name}": ${problem}. Nothing was changed.${next}`);
}

/** The plan that takes `changes` back, newest first. All are checked before anything is touched. */
export async function planReversal(request: Request): Promise<Plan> {
  const { store, changes, name, direction } = request;
  const { verb, done } = WORDS[direction];
  const isUndo = direction === "undo";
  const { draft, work } = await explaining("a file", () => rehearseKeeping(request)).catch((error: unknown) => {
    throw error instanceof Obstacle ? refusal(request, error, othersAreUnchanged(request)) : error;
  });
  const all = work.flat();
  const reversals = withoutDetours(all.filter(hasWork));
  const refused = reversals.every(({ step }) => step.incidental) && nothingToDo(request, all);
  if (refused) throw refused;

  const lost = namesOf(all.filter(({ work }) => work === "lost"));
  const going = reversals.filter(losesFile);
  const keep = going.length === 0 || store.canKeep(sizeOf(going));
  const leaves = [
    ...(lost.length > 0 ? [say`${firstFew(lost)} (no copy was kept)`] : []),
    ...(isUndo ? [...changes.flatMap((change) => change.leaves ?? []), ...gaps(request)] : []),
  ].map((line) => say`Cannot be taken back: ${line}`);
  const staying = [...leaves, ...linesOfLeft(withoutStopovers(all))];
  // What would be removed may be all that is left of a lost file, as after gzip.
  const risky = !keep || (lost.length > 0 && going.some(({ work }) => work === "remove"));
  const doubtful = isUndo ? reversals.filter(({ step }) => step.doubt) : [];
  const warnings = [
    ...staying,
    ...(keep ? [] : [say`What this removes is too large to keep, and goes for good.`]),
    ...(doubtful.length > 0
      ? [
          say`Changed meanwhile, by the command or by something else: ${firstFew(namesOf(doubtful))}.${hint("undo-except")}`,
        ]
      : []),
  ];

  const described = await describeChanges(comparisons(reversals));
  const listed = withoutDetours(withoutStopovers(all.filter(hasWork)));
  const totals = totalsOf(listed);
  const paths = pathsOf(reversals.map(({ step }) => step));
  const resources = paths.length > 100 ? new Set(paths.map((file) => path.dirname(file))) : paths;
  const partly = staying.length > 0 ? say` in part` : "";
  const head = reversals.length === 1 ? warnings : [...warnings, totals];

  function stayedOf(change: StoredChange, own: Reversal[]): string[] | undefined {
    const names = namesOf(own.filter(({ work }) => work === "lost" || work === "left"));
    return names.length > 0 || change.leaves?.length ? names : undefined;
  }

  const plan = worded({
    risk: risky ? "destructive" : "changes",
    summary: say`${verb}${partly}: ${name}`,
    effects: Array.from(resources, (resource) => ({ action: "write", resource })),
    preview: longPreview(head, itemsOf(listed, isUndo ? listed.filter(({ step }) => step.doubt) : []), described),
    async run() {
      draft.confirm();
      const run = { store, keep, batch: request.batch ?? randomUUID().slice(0, 8), swept: new Set<string>() };
      try {
        for (const [index, change] of changes.entries()) {
          const own = work[index] ?? [];
          await takeBack(change, own, run, stayedOf(change, own));
        }
      } catch (error) {
        if (!(error instanceof LyraError) || reversals.length < 2) throw error;
        const more = say`The ${WORDS[direction].act} stopped there, and may be partly done. Run it again for the rest.`;
        throw new LyraError(error.code, say`${reasonFor(error)} ${more}`, { cause: error });
      } finally {
        await store.finish(paths);
      }
      const outcome = `${done}${partly}: ${spell(name)}${reversals.length === 1 ? "" : `. ${totals}.`}`;
      const held = keep ? namesOf(doubtful.filter(losesFile)) : [];
      const back = `May not have been the command's work: ${firstFew(held)}. Redo brings it back, until undo is cleared.`;
      return {
        content: [outcome, ...staying, ...(held.length > 0 ? [back] : [])].join("\n"),
        file_changes: described.changes,
      };
    },
  });
  return Object.assign(plan, { partial: staying.length > 0 });
}

/** Each file of an undo, also those that cannot go back. */
export async function previewReversal(request: Request): Promise<UndoPreview> {
  const { work } = await explaining("a file", () => rehearseKeeping(request)).catch((error: unknown) => {
    throw error instanceof Obstacle ? refusal(request, error) : error;
  });
  const leaves = request.changes.flatMap((change) => change.leaves ?? []);
  return { summary: request.name, files: await undoFiles(work.flat()), leaves };
}

/** Whether anything could go back, with the files left out that have changed since. */
function othersAreUnchanged({ store, changes, part }: Request): boolean {
  try {
    const { work } = rehearse(store.copies, changes, { ...part, unchanged: true });
    return work.flat().some((one) => hasWork(one) && !one.step.incidental);
  } catch {
    return false;
  }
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
