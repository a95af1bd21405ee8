import { clip, formatBytes } from "@lyra/platform";
import { LyraError, type Plan, reasonFor, say, spell, type ToolContext, worded } from "@lyra/tool-schemas";
import type { Item } from "../disk/draft.ts";
import { explain } from "../disk/failures.ts";
import { MAX_TEXT_BYTES, MIB, readBytes, stateOfBytes } from "../disk/read.ts";
import { checkFileName } from "../scope/expect.ts";
import { checkEdited, replaceMatches } from "../text/edit.ts";
import { decodeText, requireText } from "../text/encoding.ts";
import { type Compared, describeChanges } from "../text/file-changes.ts";
import { firstFew, longPreview } from "../text/totals.ts";
import { type Area, failsAfterYes, type Schemas } from "../tools/area.ts";
import { rewritten, textArgument } from "../tools/text-arguments.ts";
import { type Batch, createBatch, type Found, nameOf, type Operation } from "./batch.ts";
import { describeBatch } from "./card.ts";
import { effectsOf } from "./effects.ts";
import { destinations, inOrderOfName, pick } from "./picking.ts";
import { commonFolder, runBatch, victimOf } from "./run.ts";

const MAX_HELD_BYTES = 64 * MIB;
const NOTHING: Buffer = Buffer.alloc(0);

type Change = Schemas["changeFiles"]["input"]["_output"]["changes"][number];

const FIELDS: Record<Change["action"], string[]> = {
  move: ["from", "to", "glob"],
  copy: ["from", "to", "glob"],
  delete: ["path", "glob"],
  write: ["path", "content"],
  edit: ["path", "old_content", "new_content"],
};

interface Planning {
  batch: Batch;
  /** Files that a glob picked, but whose names are not UTF-8. */
  passed: string[];
  /** Files whose text decided whether the plan holds. */
  read: string[];
}

/** A field of another action is refused, unless it is empty, as from a model that fills in every one. */
function checkFields(change: Change): void {
  const given: Record<string, string | undefined> = change;
  const fields = FIELDS[change.action];
  const isMissing = (name: string): boolean =>
    /^(new_)?content$/.test(name) ? given[name] === undefined : !given[name];
  const stray = Object.keys(given).some((name) => name !== "action" && given[name] && !fields.includes(name));
  if (stray || fields.some((name) => name !== "glob" && isMissing(name)))
    throw new LyraError(
      "bad_arguments",
      `${change.action} takes ${fields.join(", ").replace("glob", "and perhaps glob")}.`,
    );
}

function bytesOf({ item, shown }: Found): Buffer | undefined {
  if (item.kind !== "file") throw new LyraError("invalid_path", `${shown} is not a file. Give the path of one.`);
  if (item.bytes || item.size > MAX_TEXT_BYTES) return item.bytes;
  const bytes = readBytes(item.file ?? "", MAX_TEXT_BYTES);
  item.state = stateOfBytes(bytes);
  return bytes;
}

const holding = (bytes: Buffer): Item => ({ kind: "file", size: bytes.length, modified: Date.now(), bytes });

async function planText({ batch, read }: Planning, change: Change): Promise<void> {
  const { action, path = "", content, old_content, new_content } = change;
  checkFileName(path);
  const place = batch.locate(path, true);
  const old = action === "edit" || batch.draft.get(place.real) ? batch.find(path, true) : undefined;
  const before = old && bytesOf(old);
  let after: Buffer;
  if (action === "write") {
    const file = (before && (await decodeText(before))) ?? (await requireText(NOTHING, place.shown));
    after = rewritten(file, textArgument("content", content)).bytes;
  } else {
    if (!before)
      throw new LyraError("too_large", `${place.shown} is over ${formatBytes(MAX_TEXT_BYTES)}. Use a command.`);
    read.push(old?.item.file ?? place.real);
    const file = await requireText(before, place.shown);
    const search = {
      old: textArgument("old_content", old_content),
      replacement: textArgument("new_content", new_content),
    };
    after = checkEdited(file.spliced(replaceMatches(file.text, { ...search, expected: 1 }))).bytes;
  }
  if (!old) batch.make(place, holding(after));
  else if (!before?.equals(after)) batch.replace(old, holding(after));
}

function planEntries({ batch, passed }: Planning, { action, from, to = "", path, glob }: Change): void {
  const typed = from || path || "";
  const files = glob ? pick(batch, typed, glob, passed) : [batch.find(typed, action === "copy")];
  if (action === "delete") {
    for (const file of files) batch.remove(file);
    return;
  }
  const placeOf = glob
    ? destinations(batch, to)
    : (file: Found) => (to.endsWith("/") ? batch.below(batch.locate(to, true), nameOf(file)) : batch.locate(to));
  for (const [index, file] of (to.includes("{n}") ? inOrderOfName(files) : files).entries())
    batch[action === "move" ? "move" : "copy"](file, placeOf(file, index));
}

/** Keeps the smallest first, so that as many as can be are brought back. */
function sortOut({ undo }: Area, operations: Operation[], turn?: string): { kept: Set<Item>; unkept: Set<Item> } {
  const victims = undo ? operations.flatMap((operation) => victimOf(operation) ?? []) : [];
  let room = victims.length > 0 ? (undo?.recorder.room(turn) ?? 0) : 0;
  const [kept, unkept] = [new Set<Item>(), new Set<Item>()];
  for (const item of victims.sort((a, b) => a.size - b.size)) {
    room -= item.size;
    (room >= 0 ? kept : unkept).add(item);
  }
  return { kept, unkept };
}

function comparisons(operations: Operation[]): Compared[] {
  const all: Compared[] = [];
  for (const { from, to, item, replaces, incidental } of operations) {
    if (from) all.push({ shown: from.shown });
    if (to && !incidental)
      all.push(item.bytes && !from ? { shown: to.shown, before: replaces, after: item } : { shown: to.shown });
  }
  return all;
}

export async function planChangeFiles(area: Area, changes: Change[], context: ToolContext): Promise<Plan> {
  const batch = createBatch(area.scope);
  const { operations, bounds } = batch;
  const planning: Planning = { batch, passed: [], read: [] };
  let held = 0;
  for (const [index, change] of changes.entries()) {
    try {
      checkFields(change);
      const [isText, count] = [change.action === "write" || change.action === "edit", operations.length];
      if (isText) await planText(planning, change);
      else planEntries(planning, change);
      if (isText && operations.length > count) held += operations.at(-1)?.item.size ?? 0;
      if (held > MAX_HELD_BYTES)
        throw new LyraError("too_large", `That is over ${formatBytes(MAX_HELD_BYTES)} of text. Take it in parts.`);
    } catch (cause) {
      const problem = explain(cause, clip(change.from || change.path || "", 300));
      if (!(problem instanceof LyraError)) throw problem;
      const start = changes.length > 1 ? say`Nothing was changed. Item ${index + 1}: ` : "";
      const error = new LyraError(problem.code, say`${start}${reasonFor(problem)}`, { cause });
      if (!area.private || planning.read.length === 0) throw error;
      return failsAfterYes(planning.read, error);
    }
  }
  const passed = planning.passed.length > 0 ? [say`Left, as the name is not UTF-8: ${firstFew(planning.passed)}`] : [];
  if (operations.length === 0) {
    const run = async (): Promise<{ content: string }> => ({ content: "Everything is already as asked." });
    const effects = [{ action: "read", resource: bounds.root }];
    return worded({
      risk: area.private ? "sensitive" : "safe",
      summary: say`Change nothing: it is so already`,
      effects,
      run,
    });
  }

  const { kept, unkept } = sortOut(area, operations, context.turn);
  const { sum, done, totals, items } = describeBatch(operations, unkept);
  const folder = commonFolder(operations);
  const where = area.private ? folder : folder.slice(bounds.root.length + 1);
  const placed = where ? say`${sum} in ${where}` : sum;
  const capital = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
  const summary = unkept.size > 0 ? say`${placed} (too large to undo in full)` : placed;
  const file_changes = await describeChanges(comparisons(operations));
  const isShort = items.length <= 4 && unkept.size === 0;
  return worded({
    risk: unkept.size > 0 ? "destructive" : "changes",
    summary,
    effects: effectsOf(batch),
    preview: longPreview([...(isShort ? [] : totals), ...passed], items, file_changes),
    readsPrivate: area.private,
    async run() {
      await runBatch(area, batch, { summary, context, kept });
      // With one kind of change, its heading would only repeat the sentence.
      const folders = isShort ? [] : totals.filter((line) => spell(line) !== spell(sum));
      return { content: [`${capital(done)}.`, ...folders, ...passed].join("\n"), file_changes };
    },
  });
}
