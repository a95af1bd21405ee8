import { clip, formatBytes } from "@lyra/platform";
import {
  LyraError,
  type Plan,
  type ResolvedPath,
  reasonFor,
  type StagedCall,
  say,
  type Words,
} from "@lyra/tool-schemas";
import { type Found, nameOf, type Stager } from "../changes/staging.ts";
import { explain } from "../disk/failures.ts";
import { MAX_TEXT_BYTES, MIB } from "../disk/read.ts";
import { existing } from "../scope/expect.ts";
import { checkEdited, replaceMatches } from "../text/edit.ts";
import { decodeText, requireText } from "../text/encoding.ts";
import { firstFew, grouped } from "../text/totals.ts";
import { failsAfterYes, type Schemas } from "./define.ts";
import { type Dated, destinations, inOrderOfName, pick } from "./glob-selection.ts";
import { bytesToChange, rewritten, textArgument } from "./text-arguments.ts";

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
  draft: Stager;
  /** Files that a glob picked, but whose names are not UTF-8. */
  skipped: string[];
  /** Files whose text decided whether the plan holds. */
  read: string[];
  dated: Dated;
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

async function stageText({ draft, read }: Planning, change: Change): Promise<void> {
  const { action, path = "", content, old_content, new_content } = change;
  const target = draft.target(path);
  const old = action === "edit" ? existing(target).item : target.item;
  const before = old && bytesToChange(old);
  let after: Buffer;
  if (action === "write") {
    const file = (before && (await decodeText(before))) ?? (await requireText(NOTHING, target.shown));
    after = rewritten(file, textArgument("content", content)).bytes;
  } else {
    if (!before)
      throw new LyraError("too_large", say`${target.shown} is over ${formatBytes(MAX_TEXT_BYTES)}.`, {
        instruction: "Use a command.",
      });
    read.push(old?.file ?? target.real);
    const file = await requireText(before, target.shown);
    const search = {
      old: textArgument("old_content", old_content),
      replacement: textArgument("new_content", new_content),
    };
    after = checkEdited(file.spliced(await replaceMatches(file.text, { ...search, expected: 1 }))).bytes;
  }
  if (!before?.equals(after)) draft.write(target, after);
}

function stageEntries({ draft, skipped, dated }: Planning, { action, from, to = "", path, glob }: Change): void {
  const typed = from || path || "";
  const files = glob ? pick(draft, typed, glob, skipped) : [draft.find(typed, action === "copy")];
  if (action === "delete") {
    for (const file of files) draft.remove(file);
    return;
  }
  const targetOf = glob
    ? destinations(draft, to, dated)
    : (file: Found): ResolvedPath =>
        to.endsWith("/") ? draft.below(draft.locate(to, true), nameOf(file)) : draft.destination(to);
  for (const [index, file] of (to.includes("{n}") ? inOrderOfName(files) : files).entries()) {
    const target = targetOf(file, index);
    if (action === "copy") draft.copy(file, target);
    else if (target.real !== file.real) draft.move(file, target);
  }
}

function dateNotes({ taken, modified }: Dated): Words[] {
  if (taken.length === 0) return modified.length > 0 ? [say`Dated by the modified time.`] : [];
  if (modified.length === 0) return [say`Dated by the day each photo was taken.`];
  return [
    say`Dated by the day the photo was taken: ${grouped(taken.length)}`,
    say`Dated by the modified time, for want of that: ${firstFew(modified)}`,
  ];
}

export async function stageChanges(draft: Stager, changes: Change[]): Promise<StagedCall | Plan> {
  const { area, operations } = draft;
  const planning: Planning = { draft, skipped: [], read: [], dated: { taken: [], modified: [] } };
  let held = 0;
  for (const [index, change] of changes.entries()) {
    try {
      checkFields(change);
      const [isText, count] = [change.action === "write" || change.action === "edit", operations.length];
      if (isText) await stageText(planning, change);
      else stageEntries(planning, change);
      if (isText && operations.length > count) held += operations.at(-1)?.item.size ?? 0;
      if (held > MAX_HELD_BYTES)
        throw new LyraError("too_large", say`That is over ${formatBytes(MAX_HELD_BYTES)} of text.`, {
          instruction: "Take it in parts.",
        });
    } catch (cause) {
      const problem = explain(cause, clip(change.from || change.path || "", 300));
      if (!(problem instanceof LyraError)) throw problem;
      const start = changes.length > 1 ? say`Nothing was changed. Item ${index + 1}: ` : "";
      const { code, instruction } = problem;
      const error = new LyraError(code, say`${start}${reasonFor(problem)}`, { cause, instruction });
      if (!area.private || planning.read.length === 0) throw error;
      return failsAfterYes(planning.read, error);
    }
  }
  const skipped =
    planning.skipped.length > 0 ? [say`Left, as the name is not UTF-8: ${firstFew(planning.skipped)}`] : [];
  return { notes: [...dateNotes(planning.dated), ...skipped], readsPrivate: area.private };
}
