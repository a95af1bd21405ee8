import {
  type Effect,
  type FileChange,
  type Output,
  type Plan,
  type Risk,
  riskAtMost,
  type StagedCall,
  say,
  spell,
  type ToolContext,
  type Words,
  worded,
} from "@lyra/tool-schemas";
import type { Item } from "../disk/item.ts";
import { folderOf } from "../scope/paths.ts";
import { describeChange } from "../text/diff.ts";
import { heldNote } from "../undo/space.ts";
import { type Card, describe } from "./card.ts";
import { commit } from "./commit.ts";
import { effectsOf, folderEffects } from "./effects.ts";
import { refuseMaskOverKey } from "./masked-keys.ts";
import { netOperations } from "./net-operations.ts";
import { type ChangeSet, lostFile, type Operation, pathOf } from "./operation.ts";
import type { Stager } from "./staging.ts";

const higher = (a: Risk, b: Risk = "safe"): Risk => (riskAtMost(a, b) ? b : a);

/** The files that go and are too large to copy for undo. The smallest are kept first, so that most can come back. */
export function tooLargeToKeep({ undo, operations }: ChangeSet, turn?: string): Set<Item> {
  const lost = undo ? operations.flatMap((operation) => lostFile(operation) ?? []) : [];
  let room = lost.length > 0 ? (undo?.recorder.room(turn) ?? 0) : 0;
  const unkept = new Set<Item>();
  for (const item of lost.sort((a, b) => a.size - b.size)) {
    room -= item.size;
    if (room < 0) unkept.add(item);
  }
  return unkept;
}

const DOCUMENT_NAME = /\.((doc|xls|ppt)[xm]?|od[tsp])$/i;

/** A line for each document that is replaced whole, and loses more than text by that. */
async function documentLosses({ operations }: ChangeSet): Promise<Words[]> {
  const lines: Words[] = [];
  for (const { to, item, replaces, details, diff } of operations) {
    if (!to || replaces?.kind !== "file" || replaces.size === 0 || details?.isEdit || !DOCUMENT_NAME.test(to.real))
      continue;
    const { isPlainText, lossesOf } = await import("./document-losses.ts");
    const lost = diff && isPlainText(replaces) ? undefined : await lossesOf(replaces, item);
    if (lost) lines.push(say`${to.shown} loses: ${lost}.`);
  }
  return lines;
}

async function lostText({ operations }: ChangeSet, signal: AbortSignal): Promise<Words[]> {
  const replacing = operations.filter(
    ({ to, replaces, details, readText }) => to && readText && replaces?.size && !details?.isEdit,
  );
  return replacing.length > 0 ? (await import("./lost-text.ts")).compareTexts(replacing, signal) : [];
}

/** Runs `apply` as the call wants it, and gives the call's result. */
async function resultOf({ result }: StagedCall, card: Card, apply: () => Promise<void>): Promise<Output["content"]> {
  const applied = (): Promise<FileChange[]> => apply().then(() => card.changes);
  if (typeof result === "function") return result(applied);
  await applied();
  return result ?? card.done();
}

function withHeldNote(
  content: Output["content"],
  { undo, operations }: ChangeSet,
  unkept: Set<Item>,
): Output["content"] {
  const lost = operations.flatMap((operation) => lostFile(operation) ?? []);
  const kept = lost.reduce((sum, item) => sum + (unkept.has(item) ? 0 : item.size), 0);
  const note = undo && heldNote(undo.recorder, kept);
  if (!note) return content;
  return typeof content === "string" ? `${content}\n${note}` : { ...(content as object), undo: note };
}

/** The plan that makes the changes on the disk. */
export async function planCommit(changes: ChangeSet, call: StagedCall, context: ToolContext): Promise<Plan> {
  await refuseMaskOverKey(changes.operations, context.secrets, (item) => (item.bytes || item.file ? item : undefined));
  const unkept = tooLargeToKeep(changes, context.turn);
  const losses = await documentLosses(changes);
  const text = await lostText(changes, context.signal);
  const card = await describe(changes, { ...call, notes: [...text, ...losses, ...(call.notes ?? [])] }, unkept);
  const result =
    typeof call.result === "string" ? [call.result, ...losses.map((line) => spell(line))].join("\n") : call.result;
  // Without a scope no rule applies, so a person sees what is lost.
  const effects = effectsOf(changes.operations).map(({ scope, ...effect }) =>
    scope && losses.length === 0 ? { ...effect, scope } : effect,
  );
  const { summary, preview, parts } = card;
  return worded({
    risk: higher(unkept.size > 0 ? "destructive" : "changes", call.risk),
    summary,
    effects: [...effects, ...(call.effects ?? [])],
    ...(preview && { preview }),
    ...(parts && { parts }),
    readsPrivate: call.readsPrivate,
    async run() {
      const content = await resultOf({ result }, card, () => commit(changes, { summary, context, unkept }));
      return { content: withHeldNote(content, changes, unkept), file_changes: card.changes };
    },
  });
}

/** Later calls could read what is moved or copied at its new path, so staging that counts as reading it. */
function privateReads(operations: Operation[], showsContent?: boolean): Effect[] {
  const folders = new Set<string>();
  for (const { from, to, copyOf, item, replaces } of operations) {
    const source = copyOf ?? (to && from) ?? (showsContent ? (replaces ? to : from) : undefined);
    if (source) folders.add(item.kind === "folder" ? source.real : folderOf(source.real));
  }
  return folderEffects({ action: "read" }, folders);
}

/** The plan of one call: to make its changes, or, in a shared draft, to add them to that. */
export async function planStaged(stager: Stager, call: StagedCall, context: ToolContext): Promise<Plan> {
  const { area, shared } = stager;
  const texts = stager.operations.filter(({ text }) => text);
  for (const operation of texts) {
    const { before = "", after = "" } = operation.text ?? {};
    operation.diff = await describeChange(pathOf(operation).shown, before, after);
  }
  const changes = { ...stager, operations: netOperations(stager) };
  const isEmpty = changes.operations.length === 0;
  if (!shared && !isEmpty) return planCommit(changes, call, context);

  const card = await describe(changes, call, new Set());
  const reads = area.private ? privateReads(stager.operations, call.readsPrivate) : [];
  const effects = [...reads, ...(call.effects ?? [])];
  // That nothing needs changing tells what is there.
  if (isEmpty && effects.length === 0) effects.push({ action: "read", resource: stager.bounds.root });
  const isPrivate = area.private && effects.some(({ action }) => action === "read");
  async function apply(): Promise<void> {
    if (shared) await shared.draft.add(stager, call, context);
    else stager.overlay.confirm();
  }
  return worded({
    risk: higher(isPrivate ? "sensitive" : "safe", call.risk),
    summary: isEmpty ? (call.emptySummary ?? say`Change nothing: it is so already`) : say`Draft: ${card.summary}`,
    effects,
    ...(!isEmpty && card.preview && { preview: card.preview }),
    readsPrivate: isPrivate || call.readsPrivate,
    run: async () => ({ content: await resultOf(call, card, apply) }),
  });
}
