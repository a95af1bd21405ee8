import { clip } from "@lyra/platform";
import Papa from "papaparse";
import { Refusal } from "../parser/protocol.ts";

const DELIMITERS = ["\t", ";", ",", "|"];
const PIECE = 1 << 16;

/** The one that gives most rows the same number of fields. The library's own guess is misled by a title. */
function delimiterOf(sample: string): string {
  const scores = DELIMITERS.map((delimiter) => {
    const { data, errors } = Papa.parse<string[]>(sample, { delimiter, preview: 200, skipEmptyLines: "greedy" });
    const widths = Map.groupBy(data, ({ length }) => length);
    // With decimal commas, the rows that a comma splits have no header.
    const isHeaded = (rows: string[][]): boolean =>
      delimiter !== "," || !rows[0]?.every((field, at) => /^\d/.test(field) || at === 0) || rows[0] === data[0];
    const score = Math.max(
      0,
      ...[...widths].map(([width, rows]) => (width > 1 && isHeaded(rows) ? rows.length + width / 1e5 : 0)),
    );
    return (delimiter === "," || delimiter === "|" ? Math.floor(score) - 0.5 : score) - errors.length / 1000;
  });
  const best = Math.max(...scores);
  // One column is split by nothing.
  return best > 0 ? (DELIMITERS[scores.indexOf(best)] as string) : "\x1f";
}

/** The text in pieces, with one kind of line end. */
function* piecesOf(bytes: Buffer, encoding = ""): Generator<string> {
  const label = { fffe: "utf-16le", feff: "utf-16be" }[bytes.toString("hex", 0, 2)] ?? (encoding.trim() || "utf-8");
  try {
    const decoder = new TextDecoder(label, { fatal: true });
    let held = "";
    for (let at = 0; at < bytes.length; at += PIECE) {
      const stream = at + PIECE < bytes.length;
      const text = held + decoder.decode(bytes.subarray(at, at + PIECE), { stream });
      if (text.includes("\0")) throw new TypeError();
      held = stream && text.endsWith("\r") ? "\r" : "";
      yield text.slice(0, text.length - held.length).replace(/\r\n?/g, "\n");
    }
  } catch (error) {
    if (error instanceof RangeError)
      throw new Refusal(
        "bad_arguments",
        `was not read: "${clip(label, 40)}" is no encoding. Give one such as gbk or windows-1252.`,
      );
    throw new Refusal(
      "not_text",
      `is no workbook, and no text in ${label}. Give its encoding, such as gbk, windows-1252 or utf-16le.`,
    );
  }
}

const countLines = (text: string): number => text.split("\n").length - 1;

/** The records of CSV or TSV, some at a time. */
export function openCsv(bytes: Buffer, encoding?: string): { delimiter: string; batches: Generator<string[][]> } {
  const pieces = piecesOf(bytes, encoding);
  const first: string = pieces.next().value ?? "";
  const stated = /^"?sep=(.)"?\n/i.exec(first);
  const delimiter = stated?.[1] ?? delimiterOf(first);
  const parser = new Papa.Parser({ delimiter, newline: "\n" });
  let text = first.slice(stated?.[0].length);
  let line = stated ? 2 : 1;

  /** Takes the whole records from the start of the text. */
  function take(isLast: boolean): string[][] {
    const { data, errors, meta }: Papa.ParseResult<string[]> = parser.parse(text, 0, !isLast);
    const broken = errors.find(({ index = 0 }) => isLast || index < meta.cursor);
    line += countLines(text.slice(0, broken ? broken.index : meta.cursor));
    if (broken)
      throw new Refusal(
        "failed",
        `has a quoted field in line ${line} that does not end at its closing quote. Correct that line.`,
      );
    text = text.slice(meta.cursor);
    return data;
  }

  function* batches(): Generator<string[][]> {
    let left = 0;
    for (const piece of pieces) {
      text += piece;
      // A record may be longer than a piece, and is not parsed anew for each.
      if (text.length < left * 2) continue;
      yield take(false);
      left = text.length;
    }
    yield take(true);
  }
  return { delimiter, batches: batches() };
}
