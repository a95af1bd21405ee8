// What the person is told of an undo or a redo, before it and after.
import { joined, say, type Text, type Words } from "@lyra/tool-schemas";
import { type Compared, factsOf, movedEnds } from "../text/file-changes.ts";
import { counted, firstFew } from "../text/totals.ts";
import { onwardMoves, type Reason } from "./partial.ts";
import { isDetour, type Step } from "./record.ts";
import type { Reversal } from "./rehearsal.ts";

const MOST_NAMED = 10;
const RESTORED = say`restored`;
const TOTALS = { remove: say`removed`, restore: RESTORED, attributes: RESTORED, move: say`moved` };
const LEFT: Record<Reason, (names: Words) => Words> = {
  changed: (names) => say`Changed since, and left as it is: ${names}`,
  taken: (names) => say`Left, as something else is now where it was: ${names}`,
  blocked: (names) => say`Left, as it depends on something that stays: ${names}`,
  shared: (names) => say`Left, as other work of Lyra's or git may have changed it: ${names}`,
  "too large": (names) => say`Left, as it may not be the command's and is too large to keep: ${names}`,
  "last trace": (names) => say`Left, as it may be all that remains of a file that cannot come back: ${names}`,
  "not redone": (names) => say`Left for a later redo: ${names}`,
  unchosen: (names) => say`Left for a later undo: ${names}`,
};

export const namesOf = (reversals: Reversal[]): string[] => [
  ...new Set(reversals.flatMap(({ step }) => (step.incidental || isDetour(step.path) ? [] : step.shown))),
];

function describe({ step, work }: Reversal): Words {
  if (step.from) return say`Move ${step.shown} back to ${step.from.shown}`;
  return say`${work === "remove" ? say`Remove` : say`Restore`} ${step.shown}${work === "attributes" ? say` (mode and time)` : ""}`;
}

/** A line for each, with the `doubtful` ones apart. */
export function itemsOf(reversals: Reversal[], doubtful: Reversal[]): Text[] {
  const apart = new Set(doubtful);
  const own = reversals.filter((one) => !apart.has(one)).map(describe);
  return own.length > 0 && apart.size > 0
    ? [...own, say`Meanwhile:`, ...doubtful.map(describe)]
    : reversals.map(describe);
}

/** Shows the two halves of a detour as one move. */
export function withoutDetours(reversals: Reversal[]): Reversal[] {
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

/** Shows a file that was moved twice, as in a swap, as one move. `reversals` are newest first. */
export function withoutStopovers(reversals: Reversal[]): Reversal[] {
  const shown = new Map<Step, Reversal>(reversals.map((one) => [one.step, one]));
  for (const [later, earlier] of onwardMoves({ steps: [...shown.keys()].reverse() })) {
    const last = shown.get(later) as Reversal;
    const first = shown.get(earlier) as Reversal;
    // It stops on the way, where the person asked.
    if (last.work !== first.work) continue;
    shown.delete(earlier);
    shown.set(later, { ...last, step: { ...later, from: first.step.from } });
  }
  return [...shown.values()];
}

export function totalsOf(reversals: Reversal[]): Words {
  if (reversals.length === 0) return say`Everything is already as it was before`;
  const kinds = Map.groupBy(reversals, ({ work }) => TOTALS[work as keyof typeof TOTALS]);
  return joined(
    Array.from(kinds, ([done, all]) => {
      const things = counted(all.map(({ now, restored }) => (restored ?? now)?.kind ?? "file"));
      return say`${things} ${done}`;
    }),
    ", ",
  );
}

/** What stays in force, by the reason. */
export function linesOfLeft(reversals: Reversal[]): Words[] {
  return Object.entries(LEFT).flatMap(([reason, line]) => {
    const names = namesOf(reversals.filter((one) => one.reason === reason));
    return names.length > 0 ? line(firstFew(names, MOST_NAMED)) : [];
  });
}

export function comparisons(reversals: Reversal[]): Compared[] {
  const all: Compared[] = [];
  for (const { step, work, now, restored } of reversals) {
    const compared = work === "restore" || work === "remove";
    if (step.incidental && reversals.length > 1) continue;
    const { shown, from } = step;
    if (from) all.push(...movedEnds(shown, from.shown, now?.kind));
    else if (compared) all.push({ shown, before: now, after: restored, facts: factsOf(now?.kind, restored?.kind) });
    else all.push({ shown, facts: factsOf(now?.kind, now?.kind) });
  }
  return all;
}
