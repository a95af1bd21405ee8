import { escapeLine } from "@lyra/platform";
import {
  type DeferredCall,
  joined,
  mapContent,
  type Plan,
  type PreviewParts,
  say,
  spell,
  type Text,
  type WordedPreview,
  type Words,
} from "@lyra/tool-schemas";

/** More steps than this are summed up at first, and listed on demand. */
const MOST_STEPS_SHOWN = 10;
const MOST_STEPS_IN_TITLE = 4;

/** The changes to files, which are one step, or a change to something else. */
export type Step = Pick<DeferredCall, "plan"> & { tool?: string };

interface About {
  code: string;
  name?: string;
  /** What its reads said of their results, on which the outcome may rest. */
  notes: string[];
  /** A figure in its changes that looks like a sum which was not rounded. */
  unrounded?: string;
}

export const summaryOf = ({ plan }: Step): Text => mapContent(plan.words?.summary ?? plan.summary, escapeLine);

const lineCount = (text: Text): number => (spell(text) ? spell(text).split("\n").length : 0);

/** A step's own preview. It ends in no line end, so that lines can be counted. */
function detailsOf({ preview, words }: Omit<Plan, "run">): Text | undefined {
  if (!preview) return undefined;
  const text = words?.text && spell(words.text) === preview.text ? words.text : preview.text;
  return joined([withoutLastLineEnd(text), words?.note ?? preview.note], "\n");
}

/** The lines that sum up a long preview, as of many messages. A step with no undo is always shown whole. */
function totalsOf({ preview, words, undoable }: Omit<Plan, "run">): Text | undefined {
  const [first] = words?.text?.joins ? words.text.values : [];
  return undoable && first && lineCount(first) === preview?.lead ? first : undefined;
}

function withoutLastLineEnd(text: Text): Text {
  if (typeof text === "string") return text.replace(/\n$/, "");
  const last = text.values.at(-1);
  if (!text.joins || last === undefined) return text;
  return { ...text, values: [...text.values.slice(0, -1), withoutLastLineEnd(last)] };
}

/** A few steps are all named. Of more, the first of each tool stands for the rest. */
function titleOf(steps: Step[]): Words {
  const groups = Map.groupBy(steps, (step) => (steps.length > MOST_STEPS_IN_TITLE ? step.tool : step));
  const named = [...groups.values()].map(
    ([first, ...alike]) =>
      first && (alike.length > 0 ? say`${summaryOf(first)}, and ${alike.length} more like it` : summaryOf(first)),
  );
  return joined(named, "; ");
}

/** Whether no undo takes the step back. */
export const isLasting = ({ tool, plan }: Step): boolean => !!tool && !plan.undoable;

/** Said where an undo would take back some of the steps, and not all. */
function undoNote(steps: Step[]): Words | undefined {
  const lasting = steps.filter(isLasting);
  if (lasting.length === 0 || lasting.length === steps.length) return undefined;
  if (!steps.some(({ plan }) => plan.undoable)) return say`Undo takes back only the changes to files.`;
  const numbers = steps.flatMap((step, at) => (isLasting(step) ? String(at + 1) : []));
  return say`Undo takes back all but these steps: ${joined(numbers, ", ")}`;
}

/** One card for all that a script came to: totals first, then each step's details, and last the code. */
export function describe(
  steps: Step[],
  { code, name, notes, unrounded }: About,
): { summary: Words; preview: WordedPreview; parts: PreviewParts } {
  const files = steps.find(({ tool }) => !tool)?.plan;
  const others = steps.filter(({ tool }) => tool);
  const isLong = steps.length > MOST_STEPS_SHOWN;
  const numbered = (step: Step, at: number): Words => say`${at + 1}. ${summaryOf(step)}`;
  const byTool = [...Map.groupBy(others, ({ tool }) => tool)].flatMap(([tool, own]) => [
    `${own.length} × ${tool}`,
    ...own.slice(0, 3).map((step) => say`  ${summaryOf(step)}`),
    own.length > 3 && say`  and ${own.length - 3} more like these`,
  ]);
  const order = steps.length > 1 && joined([say`In this order:`, ...steps.map(numbered)], "\n");
  const listed = (of: typeof detailsOf): Words[] =>
    steps.flatMap((step, at) => {
      const details = step.tool && of(step.plan);
      return details ? joined([steps.length > 1 && numbered(step, at), details], "\n") : [];
    });
  // What is not shown at first.
  const rest = isLong ? [order, ...listed(detailsOf)] : listed((plan) => totalsOf(plan) && detailsOf(plan));

  const head = isLong ? joined(byTool, "\n") : order;
  const fileDetails = files && detailsOf(files);
  const fileLead = files?.preview?.lead;
  // What leaves the device is shown unasked, so a few such steps come before a long list of files.
  const noted =
    notes.length > 0 && joined([say`Notes on what it read:`, ...notes.map((note) => `  ${escapeLine(note)}`)], "\n");
  const rounding = unrounded && say`It writes ${unrounded}, which looks like a sum that was not rounded.`;
  const top = joined(
    [noted, rounding, head, ...(isLong ? [] : listed((plan) => totalsOf(plan) ?? detailsOf(plan)))],
    "\n\n",
  );
  const fileStep =
    steps.length > 1 &&
    files &&
    numbered(
      { plan: files },
      steps.findIndex(({ tool }) => !tool),
    );
  const shown = joined([top, joined([fileStep, fileDetails], "\n")], "\n\n");
  const hidden = fileLead && fileDetails ? lineCount(fileDetails) - fileLead : 0;
  // Indented, so that no line of it reads as part of a diff.
  const source = joined([say`The script's code:`, code.trimEnd().replace(/^\n+/, "").replace(/^/gm, "  ")], "\n");
  const text = joined([shown, ...rest, source], "\n\n");
  const title = titleOf(steps);
  const note = undoNote(steps);
  const fileTotals = files?.parts?.head;
  return {
    summary: name ? say`${name}: ${title}` : title,
    parts: {
      head: joined([top, fileTotals && spell(fileTotals) && joined([fileStep, fileTotals], "\n")], "\n\n"),
      files: files?.parts?.files ?? [],
      ...(rest.length > 0 && { steps: joined(rest, "\n\n") }),
      code,
    },
    preview: {
      kind: files?.preview?.kind === "diff" ? "diff" : "text",
      text,
      // If only the code is left to see, its heading says so.
      lead: lineCount(shown) + (hidden || rest.length > 0 ? -hidden : 2),
      ...(note && { note }),
    },
  };
}
