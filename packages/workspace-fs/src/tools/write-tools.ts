import fs from "node:fs";
import { formatBytes } from "@lyra/platform";
import { type StagedCall, say, type Text, type Tool } from "@lyra/tool-schemas";
import type { Stager } from "../changes/staging.ts";
import { type Item, readItem } from "../disk/item.ts";
import { MAX_TEXT_BYTES } from "../disk/read.ts";
import { copyFile } from "../disk/write.ts";
import { type Area, label } from "../scope/area.ts";
import { existingFile } from "../scope/expect.ts";
import { effectOn, type Located } from "../scope/scope.ts";
import { checkEdited, lastLineEnd, replaceLines, replaceMatches } from "../text/edit.ts";
import { byteOrderMark, decodeText, requireText } from "../text/encoding.ts";
import { type Splice, usualLineEnd, withLineEnds } from "../text/lines.ts";
import { defineChange, failsAfterYes, type Schemas } from "./define.ts";
import { refuseDocument, refuseOfficeName } from "./other-kinds.ts";
import { readWhole } from "./read-tools.ts";
import { badArguments, bytesToChange, lacksLineEnd, rewritten, textArgument } from "./text-arguments.ts";

const NOTHING: Buffer = Buffer.alloc(0);
const TAIL_BYTES = 64 * 1024;

type EditArguments = Schemas["editFile"]["input"]["_output"];

interface Rewrite {
  verb: "Create" | "Replace" | "Append to" | "Edit";
  note?: Text;
  /** What the file held when it was read, if it was read whole. */
  before: { text: string; bytes?: Buffer };
  after: { text: string; bytes: Buffer };
  /** `after` goes on the end of a file that was too large to read. */
  continues?: boolean;
}

const VERBS = { Create: say`Create`, Replace: say`Replace`, "Append to": say`Append to`, Edit: say`Edit` };
const DONE = { Create: "Created", Replace: "Replaced", "Append to": "Appended to", Edit: "Edited" };

/** Checks an edit's arguments, and gives the function that finds its places in a text. */
function editor(args: EditArguments): (text: string) => Promise<Splice[]> {
  const { old_content, old_content_lines, expected_replacements, start_line, end_line } = args;
  const replacement = textArgument("new_content", args.new_content, args.new_content_lines);
  const byText = old_content !== undefined || old_content_lines !== undefined;
  if (byText === (start_line !== undefined || end_line !== undefined))
    throw badArguments("Give either old_content (or old_content_lines), or start_line and end_line.");
  if (byText) {
    const old = textArgument("old_content", old_content, old_content_lines);
    if (old === "") throw badArguments("old_content is empty. Give the text to replace, or append to the file.");
    return (text) => replaceMatches(text, { old, replacement, expected: expected_replacements ?? 1 });
  }
  if (start_line === undefined || end_line === undefined || end_line < start_line)
    throw badArguments("Give both start_line and end_line, with end_line no less than start_line.");
  if ((expected_replacements ?? 1) !== 1)
    throw badArguments("expected_replacements goes with old_content. Leave it out.");
  // The range keeps its last line end, so one at the end of new_content would add a blank line.
  const lines = args.new_content_lines ? replacement : replacement.replace(/(\r\n?|\n)$/, "");
  const deletes = (args.new_content ?? args.new_content_lines)?.length === 0;
  return (text) => replaceLines(text, start_line, end_line, deletes ? undefined : lines);
}

/** The end of a large file, as bytes that can be decoded by themselves. */
function tailOf(item: Item): Buffer {
  const { size } = item;
  const mark = byteOrderMark(readItem(item, 4))?.bytes ?? NOTHING;
  const tail = readItem(item, TAIL_BYTES + 4, size - TAIL_BYTES - (size % 4));
  // UTF-16 and UTF-32 are aligned by the offset. In the others, no byte below "0" is part of a longer character.
  const wide = mark.length % 2 === 0 && (mark.length > 0 || tail.includes(0));
  const start = wide ? 0 : tail.findIndex((byte) => byte < 0x30);
  return Buffer.concat([mark, start === -1 ? Buffer.from(".") : tail.subarray(start)]);
}

function stageRewrite(draft: Stager, target: Located, rewrite: Rewrite, signal?: AbortSignal): StagedCall {
  const { area } = draft;
  const { verb, note = "", before, after, continues } = rewrite;
  if (before.bytes?.equals(after.bytes))
    return {
      result: `${target.shown} already has this content, and was left as it is.`,
      effects: [effectOn("read", target)],
    };

  async function extend(temporary: string): Promise<void> {
    await copyFile(target.item?.file ?? target.real, temporary, signal);
    fs.appendFileSync(temporary, after.bytes);
  }
  draft.write(target, continues ? extend : after.bytes, { text: { before: before.text, after: after.text } });
  return {
    summary: say`${VERBS[verb]} ${label(area, target)}${note}`,
    readsPrivate: area.private && before.text !== "",
    async result(apply) {
      const [change] = await apply();
      return `${DONE[verb]} ${target.shown}${note}: +${change?.added} -${change?.removed} lines.`;
    },
  };
}

export function writeTools(area: Area, schemas: Schemas): Tool[] {
  return [
    defineChange(schemas.writeFile, area, async (draft, args) => {
      const given = textArgument("content", args.content, args.content_lines);
      const target = draft.target(args.path, true);
      refuseOfficeName(area, target);
      const bytes = target.item && bytesToChange(target.item);
      const old = bytes && (await decodeText(bytes));
      const file = old ?? (await requireText(NOTHING, target.shown));
      const after = rewritten(file, given, args.ensure_trailing_newline);
      const lost = target.item && !old ? say` (${formatBytes(target.item.size)}, not shown) with UTF-8 text` : "";
      const before = { text: file.text, bytes };
      return stageRewrite(draft, target, { verb: target.item ? "Replace" : "Create", note: lost, before, after });
    }),

    defineChange(schemas.appendFile, area, async (draft, args, { signal }) => {
      let text = textArgument("content", args.content, args.content_lines);
      const target = draft.target(args.path, true);
      refuseOfficeName(area, target);
      const bytes = target.item && bytesToChange(target.item);
      const tail = target.item && !bytes ? tailOf(target.item) : undefined;
      const file = await requireText(tail ?? bytes ?? NOTHING, target.shown, args.encoding);
      if (args.content_lines?.length && lacksLineEnd(file.text)) text = `\n${text}`;
      if (args.ensure_trailing_newline && lacksLineEnd(text || file.text)) text += "\n";
      if (/[\r\n]/.test(file.text)) text = withLineEnds(text, usualLineEnd(file.text));
      const after = file.spliced([{ start: file.text.length, end: file.text.length, text }]);
      const verb = target.item ? "Append to" : "Create";
      const rewrite: Rewrite = tail
        ? { verb, before: { text: "" }, after: { text, bytes: after.bytes.subarray(tail.length) }, continues: true }
        : { verb, before: { text: file.text, bytes }, after };
      return stageRewrite(draft, target, rewrite, signal);
    }),

    defineChange(schemas.editFile, area, async (draft, args) => {
      const findSplices = editor(args);
      const target = draft.target(args.path, true);
      refuseDocument(area, target);
      const bytes = bytesToChange(existingFile(target).item) ?? readWhole(target, MAX_TEXT_BYTES);
      let rewrite: Rewrite;
      try {
        const file = await requireText(bytes, target.shown, args.encoding);
        const splices = await findSplices(file.text);
        let after = file.spliced(splices);
        if (args.ensure_trailing_newline && lacksLineEnd(after.text)) {
          const end = file.text.length;
          after = file.spliced([...splices, { start: end, end, text: lastLineEnd(file.text) }]);
        }
        rewrite = { verb: "Edit", before: { text: file.text, bytes }, after: checkEdited(after) };
      } catch (error) {
        if (!area.private) throw error;
        return failsAfterYes([target.real], error);
      }
      return stageRewrite(draft, target, rewrite);
    }),
  ];
}
