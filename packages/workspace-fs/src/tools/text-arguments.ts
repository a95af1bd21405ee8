import { formatBytes } from "@lyra/platform";
import { LyraError, say } from "@lyra/tool-schemas";
import { type Item, readItem } from "../disk/item.ts";
import { MAX_TEXT_BYTES, stateOfBytes } from "../disk/read.ts";
import type { requireText } from "../text/encoding.ts";
import { endsLine, usualLineEnd, withLineEnds } from "../text/lines.ts";

type TextFile = Awaited<ReturnType<typeof requireText>>;

export const badArguments = (message: string): LyraError => new LyraError("bad_arguments", message);

/** The text given as `name` or as `name_lines`. */
export function textArgument(name: string, text: string | undefined, lines?: string[]): string {
  const value = text ?? lines?.join("\n");
  if (value === undefined || (text !== undefined && lines))
    throw badArguments(`Give exactly one of ${name} and ${name}_lines.`);
  if (!value.isWellFormed()) throw badArguments(`${name} holds half of a surrogate pair. Give the whole character.`);
  if (value.length > MAX_TEXT_BYTES)
    throw new LyraError("too_large", say`${name} is over ${formatBytes(MAX_TEXT_BYTES)}.`, {
      instruction: "Write it in parts.",
    });
  return value;
}

export const lacksLineEnd = (text: string): boolean => text !== "" && !endsLine(text);

/** `file` with all of its text replaced. */
export function rewritten(file: TextFile, given: string, endLine = false): ReturnType<TextFile["spliced"]> {
  const ending = endLine && lacksLineEnd(given);
  // Line feeds take the file's own form. Text with carriage returns has chosen its line ends.
  const text = given.includes("\r")
    ? given + (ending ? usualLineEnd(given) : "")
    : withLineEnds(given + (ending ? "\n" : ""), usualLineEnd(file.text));
  return file.spliced([{ start: 0, end: file.text.length, text }]);
}

/** A file's bytes, unless it is too large to be text. The change is then made only if the file still holds them. */
export function bytesToChange(item: Item): Buffer | undefined {
  if (item.size > MAX_TEXT_BYTES) return;
  const bytes = readItem(item, MAX_TEXT_BYTES);
  item.state ??= stateOfBytes(bytes);
  return bytes;
}
