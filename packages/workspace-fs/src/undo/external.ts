// An undo or a redo that has steps which are not to files. Their reversers do the work, and this keeps the records.
import { randomUUID } from "node:crypto";
import {
  joined,
  LyraError,
  type Plan,
  reasonFor,
  type StepReverser,
  say,
  spell,
  type Text,
  type ToolContext,
  type Words,
  worded,
} from "@lyra/tool-schemas";
import { attempt } from "../disk/failures.ts";
import { firstFew } from "../text/totals.ts";
import { planReversal, type Request, WORDS } from "./plan.ts";
import type { UndoFile } from "./preview.ts";
import type { StoredChange } from "./record.ts";
import { IN_FORCE, type UndoSelection } from "./select.ts";

const MOST_NAMED = 20;
const MOST_KEPT = 200;
const SHORT_LIST = 12;

export type FindReverser = (kind: string) => StepReverser | undefined | Promise<StepReverser | undefined>;
export type Running = Pick<ToolContext, "signal" | "progress">;
type PartialPlan = Plan & { partial?: boolean };

export interface ExternalChoice {
  reverser?: FindReverser;
  selection: UndoSelection;
  running?: Running;
}

type Step = ReturnType<StepReverser["describe"]> & { change: StoredChange; kind: string; reverser: StepReverser };

const nameOf = ({ words, summary }: StoredChange): Text => words ?? summary;

const keyOf = ({ id }: StoredChange): string => `step:${id}`;

async function stepOf({ direction }: Request, change: StoredChange, find?: FindReverser): Promise<Step> {
  const { kind = "", data } = change.external ?? {};
  const reverser = await find?.(kind);
  if (reverser) return { change, kind, reverser, ...reverser.describe(data) };
  const { act, advice } = WORDS[direction];
  const problem = say`nothing here can take such a change back`;
  throw new LyraError("conflict", say`Cannot ${act} "${nameOf(change)}": ${problem}. Nothing was changed.${advice()}`);
}

/** A row for each, beside those of the files. */
export async function previewExternal(request: Request, find?: FindReverser): Promise<UndoFile[]> {
  const changes = request.changes.filter(({ external }) => external).reverse();
  const steps = await Promise.all(changes.map((change) => stepOf(request, change, find)));
  return steps.map(({ change, summary }) => ({
    key: keyOf(change),
    path: spell(summary),
    words: summary,
    work: "restore",
    diff: "",
  }));
}

/** Reverses one step and records its inverse. One of which nothing was found stays on record. */
async function takeBack(
  { store, direction }: Request,
  { change, kind, reverser }: Step,
  batch: string,
  { onBegin, ...running }: Running & { onBegin(): void },
): Promise<{ done?: Text; missing: Text[] }> {
  function update(data: unknown): void {
    store.rewrite({ ...change, external: { kind, data } });
    onBegin();
  }
  const { inverse, done, missing } = await reverser.reverse(change.external?.data, { ...running, update });
  if (inverse === undefined) return { missing };
  const { call, turn, conversation, summary, words, leaves, earlier } = change;
  const external = { kind, data: inverse };
  const record = { call, turn, conversation, summary, words, leaves, earlier, batch, steps: [], external };
  // On a full disk, the undo matters more than the way back from it.
  attempt(() => store.add(record, direction === "undo" ? "undone" : "json"));
  store.remove(change);
  return { done, missing };
}

/** A host tells from the newest record of an undo whether that was whole, and which files stayed. */
function markPartial({ store, changes }: Request, batch: string, missing: Text[]): void {
  const chosen = new Set(changes.map(({ id }) => id));
  const inForce = [...store.newestFirst(IN_FORCE)].filter(({ id }) => chosen.has(id));
  const stayed = inForce.flatMap(({ steps, made }) => steps.slice(0, made).map(({ shown }) => shown));
  for (const change of store.newestFirst(["undone"])) {
    if (change.batch !== batch) return;
    store.rewrite({ ...change, stayed: change.stayed ?? stayed, missing: missing.slice(0, MOST_KEPT) });
  }
}

/** The steps that are not to files go first: they need a network, and so are the likelier to fail. */
export async function planWithExternal(request: Request, choice: ExternalChoice): Promise<PartialPlan> {
  const { changes, name, direction } = request;
  const { verb, act, done: doneWord, advice } = WORDS[direction];
  const { running = { signal: new AbortController().signal, progress() {} } } = choice;
  const batch = randomUUID().slice(0, 8);
  const external = changes.filter((change) => change.external);
  const { only = [], except = [], leave, unchanged } = choice.selection;
  // `only` names paths, so it leaves whatever has none.
  const isLeft = (change: StoredChange): boolean => only.length > 0 || !!leave?.includes(keyOf(change));
  const wanted = external.filter((change) => !isLeft(change));
  const steps = await Promise.all(wanted.map((change) => stepOf(request, change, choice.reverser)));
  const left = external.filter(isLeft).map(nameOf);
  const staying: Words[] = [];
  if (left.length > 0)
    staying.push(
      direction === "undo"
        ? say`Left for a later undo: ${firstFew(left)}`
        : say`Left for a later redo: ${firstFew(left)}`,
    );

  const ofFiles = changes.filter((change) => !change.external);
  const withSteps = ofFiles.filter(({ steps }) => steps.length > 0);
  const filesName = withSteps.length > 1 ? say`${withSteps.length} changes` : joined(withSteps.map(nameOf), "");
  const files: PartialPlan | undefined =
    withSteps.length === 0
      ? undefined
      : await planReversal({ ...request, changes: ofFiles, name: filesName, batch }).catch((error: unknown) => {
          const isConflict = error instanceof LyraError && error.code === "conflict";
          if (!isConflict || !(unchanged || leave || except.length > 0) || steps.length === 0) throw error;
          staying.push(say`The files stay as they are: ${filesName}`);
          return undefined;
        });
  if (!files && steps.length === 0) throw new LyraError("bad_arguments", say`Nothing was chosen to go back.`);
  const leaves = direction === "undo" ? (files ? wanted : changes).flatMap((change) => change.leaves ?? []) : [];
  staying.push(...leaves.map((line) => say`Cannot be taken back: ${line}`));

  const head: Text[] = [...staying, ...steps.map(({ summary }) => summary)];
  const items = steps.flatMap(({ summary, items }) =>
    steps.length > 1 && items.length > 0 ? [summary, ...items] : items,
  );
  // A long list must not push the files, and what is said of them, out of sight.
  const isLong = items.length > SHORT_LIST;
  const filesText = files && joined([files.words?.summary, files.words?.text ?? files.preview?.text], "\n");
  const shown = joined([joined(head, "\n"), !isLong && joined(items, "\n"), filesText], "\n\n");
  const lines = (text: Text = ""): number => spell(text).split("\n").length;
  const hidden = files?.preview?.lead ? lines(files.preview.text) - files.preview.lead : 0;
  const isPartial = staying.length > 0 || !!files?.partial;

  async function run(): ReturnType<Plan["run"]> {
    const done: Text[] = [];
    const missing: Text[] = [];
    let output: Awaited<ReturnType<Plan["run"]>> | undefined;
    let isWhole = false;
    let hasBegun = false;
    const onBegin = (): void => {
      hasBegun = true;
    };
    try {
      for (const step of steps) {
        const outcome = await takeBack(request, step, batch, { ...running, onBegin });
        if (outcome.done) done.push(outcome.done);
        missing.push(...outcome.missing);
      }
      onBegin();
      output = await files?.run();
      isWhole = !isPartial && missing.length === 0;
    } catch (error) {
      if (!(error instanceof LyraError)) throw error;
      const more = hasBegun
        ? say`The ${act} stopped there, and may be partly done. Run it again for the rest.`
        : say`Nothing was changed.`;
      throw new LyraError(error.code, say`${reasonFor(error)} ${more}${advice()}`, { cause: error });
    } finally {
      plan.partial = !isWhole;
      if (!isWhole) attempt(() => markPartial(request, batch, missing));
    }
    const notFound = firstFew(missing, MOST_NAMED);
    if (done.length === 0 && !output) {
      const problem = say`${notFound} could not be found`;
      throw new LyraError("conflict", say`Cannot ${act} "${name}": ${problem}. Nothing was changed.${advice()}`);
    }
    const report = [
      `${doneWord}${isWhole ? "" : " in part"}: ${spell(name)}`,
      ...done,
      output && String(output.content),
      missing.length > 0 && `Not found, as moved or deleted since (${missing.length}): ${notFound}`,
      ...staying,
    ];
    return { content: spell(joined(report, "\n")), file_changes: output?.file_changes };
  }

  const plan: PartialPlan = worded({
    risk: files?.risk ?? "changes",
    summary: say`${verb}${isPartial ? say` in part` : ""}: ${name}`,
    effects: [...steps.flatMap(({ effects }) => effects), ...(files?.effects ?? [])],
    preview: {
      kind: files?.preview?.kind === "diff" ? "diff" : "text",
      text: joined([shown, isLong && joined(items, "\n")], "\n\n"),
      ...((isLong || hidden > 0) && { lead: lines(shown) - hidden }),
    },
    readsPrivate: steps.length > 0,
    run,
  });
  plan.partial = isPartial;
  return plan;
}
