import { LyraError } from "@lyra/tool-schemas";
import { textOf } from "../host.ts";
import { RESULT_LIMIT } from "./capture.ts";

interface Lines {
  start_line: number;
  end_line: number;
  total_lines: number;
  output: string;
  note?: string;
}

/** As many of `count` lines of a log as one result holds: from `start`, or else the last ones. */
export function readLines(file: string, start?: number, count = 200): Lines {
  const text = textOf(file) ?? "";
  const after = (at: number): number => text.indexOf("\n", at) + 1 || text.length;
  let total = 0;
  for (let at = 0; at < text.length; at = after(at)) total++;
  if (start !== undefined && start > total + 1) {
    throw new LyraError("bad_arguments", `start_line is past the end: the output has ${total} lines so far.`);
  }

  // No more lines than bytes can fit.
  const wanted = Math.min(count, RESULT_LIMIT);
  const first = start ?? Math.max(total - wanted + 1, 1);
  const lines: string[] = [];
  for (let at = 0, line = 1; at < text.length && lines.length < wanted; at = after(at), line++) {
    if (line >= first) lines.push(text.slice(at, after(at)));
  }
  let bytes = 0;
  const fitting = (start ? lines : lines.toReversed()).findIndex((line) => {
    bytes += Buffer.byteLength(line);
    return bytes > RESULT_LIMIT;
  });
  const shown = fitting < 0 ? lines.length : Math.max(fitting, 1);
  const skipped = start ? 0 : lines.length - shown;
  const output = Buffer.from(lines.slice(skipped, skipped + shown).join(""));
  const range = { start_line: first + skipped, end_line: first + skipped + shown - 1, total_lines: total };
  if (fitting === 0) {
    const part = start ? output.subarray(0, RESULT_LIMIT) : output.subarray(-RESULT_LIMIT);
    return { ...range, output: part.toString(), note: `This line is too long to show whole. It is in ${file}.` };
  }
  const note = shown < total ? { note: "Give start_line to read other lines." } : {};
  return { ...range, output: output.toString(), ...note };
}
