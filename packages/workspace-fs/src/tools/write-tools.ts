import fs from "node:fs";
import { formatBytes } from "@lyra/platform";
import { type Plan, say, type Text, type Tool, type ToolContext, worded } from "@lyra/tool-schemas";
import { changedSince } from "../disk/failures.ts";
import { MAX_TEXT_BYTES, readBytes } from "../disk/read.ts";
import { copyFile } from "../disk/write.ts";
import { effectOn, type Place } from "../scope/scope.ts";
import { describeChange } from "../text/diff.ts";
import { checkEdited, lastLineEnd, replaceLines, replaceMatches } from "../text/edit.ts";
import { byteOrderMark, decodeText, requireText } from "../text/encoding.ts";
import { type Splice, usualLineEnd, withLineEnds } from "../text/lines.ts";
import { type Area, failsAfterYes, fileTool, label, type Schemas } from "./area.ts";
import { planChange, replaceFile, writableFile } from "./change.ts";
import { refuseOfficeName } from "./other-kinds.ts";
import { readWhole } from "./read-tools.ts";
import { badArguments, lacksLineEnd, rewritten, textArgument } from "./text-arguments.ts";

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
function editor(args: EditArguments): (text: string) => Splice[] {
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
function tailOf(real: string, size: number): Buffer {
  const mark = byteOrderMark(readBytes(real, 4))?.bytes ?? NOTHING;
  const tail = readBytes(real, TAIL_BYTES + 4, size - TAIL_BYTES - (size % 4));
  // UTF-16 and UTF-32 are aligned by the offset. In the others, no byte below "0" is part of a longer character.
  const wide = mark.length % 2 === 0 && (mark.length > 0 || tail.includes(0));
  const start = wide ? 0 : tail.findIndex((byte) => byte < 0x30);
  return Buffer.concat([mark, start === -1 ? Buffer.from(".") : tail.subarray(start)]);
}

async function planRewrite(area: Area, place: Place, rewrite: Rewrite, context: ToolContext): Promise<Plan> {
  const { verb, note = "", before, after, continues } = rewrite;
  const change = planChange(area, place, say`${VERBS[verb]} ${label(area, place)}${note}`, context);
  const difference = await describeChange(place.shown, before.text, after.text);

  async function fill(temporary: string): Promise<void> {
    if (continues) await copyFile(place.real, temporary, context.signal);
    fs.writeFileSync(temporary, after.bytes, { flag: continues ? "a" : "wx", mode: place.stats ? 0o600 : 0o666 });
  }
  // File times are too coarse to show every quick change of the same size.
  function check(): void {
    if (before.bytes && !readBytes(place.real, MAX_TEXT_BYTES).equals(before.bytes)) throw changedSince(place.shown);
  }
  return worded({
    risk: change.risk,
    summary: change.summary,
    effects: [effectOn("write", place)],
    ...(difference.diff && { preview: { kind: "diff", text: difference.diff } }),
    readsPrivate: area.private && before.text !== "",
    async run() {
      if (!continues && before.bytes?.equals(after.bytes)) {
        place.confirm();
        return { content: `${place.shown} already has this content, and was left as it is.` };
      }
      await replaceFile(area, change, fill, check);
      const content = `${DONE[verb]} ${place.shown}${note}: +${difference.added} -${difference.removed} lines.`;
      return { content, file_changes: [difference] };
    },
  });
}

export function writeTools(area: Area, schemas: Schemas): Tool[] {
  const contentOf = ({ real, stats }: Place): Buffer | undefined =>
    stats && stats.size <= MAX_TEXT_BYTES ? readBytes(real, MAX_TEXT_BYTES) : undefined;
  return [
    fileTool(schemas.writeFile, async (args, context) => {
      const given = textArgument("content", args.content, args.content_lines);
      const place = writableFile(area, args.path);
      refuseOfficeName(area, place);
      const bytes = contentOf(place);
      const old = bytes && (await decodeText(bytes));
      const file = old ?? (await requireText(NOTHING, place.shown));
      const after = rewritten(file, given, args.ensure_trailing_newline);
      const lost = place.stats && !old ? say` (${formatBytes(place.stats.size)}, not shown) with UTF-8 text` : "";
      const before = { text: file.text, bytes };
      return planRewrite(area, place, { verb: place.stats ? "Replace" : "Create", note: lost, before, after }, context);
    }),

    fileTool(schemas.appendFile, async (args, context) => {
      let text = textArgument("content", args.content, args.content_lines);
      const place = writableFile(area, args.path);
      refuseOfficeName(area, place);
      const bytes = contentOf(place);
      const tail = place.stats && !bytes ? tailOf(place.real, place.stats.size) : undefined;
      const file = await requireText(tail ?? bytes ?? NOTHING, place.shown, args.encoding);
      if (args.content_lines?.length && lacksLineEnd(file.text)) text = `\n${text}`;
      if (args.ensure_trailing_newline && lacksLineEnd(text || file.text)) text += "\n";
      if (/[\r\n]/.test(file.text)) text = withLineEnds(text, usualLineEnd(file.text));
      const after = file.spliced([{ start: file.text.length, end: file.text.length, text }]);
      const verb = place.stats ? "Append to" : "Create";
      const rewrite: Rewrite = tail
        ? { verb, before: { text: "" }, after: { text, bytes: after.bytes.subarray(tail.length) }, continues: true }
        : { verb, before: { text: file.text, bytes }, after };
      return planRewrite(area, place, rewrite, context);
    }),

    fileTool(schemas.editFile, async (args, context) => {
      const findSplices = editor(args);
      const place = writableFile(area, args.path);
      const bytes = readWhole(place, MAX_TEXT_BYTES);
      let rewrite: Rewrite;
      try {
        const file = await requireText(bytes, place.shown, args.encoding);
        const splices = findSplices(file.text);
        let after = file.spliced(splices);
        if (args.ensure_trailing_newline && lacksLineEnd(after.text)) {
          const end = file.text.length;
          after = file.spliced([...splices, { start: end, end, text: lastLineEnd(file.text) }]);
        }
        rewrite = { verb: "Edit", before: { text: file.text, bytes }, after: checkEdited(after) };
      } catch (error) {
        if (!area.private) throw error;
        return failsAfterYes([place.real], error);
      }
      return planRewrite(area, place, rewrite, context);
    }),
  ];
}
