import Papa from "papaparse";
import { Refusal } from "../parser/protocol.ts";

const DELIMITERS = ["\t", ";", ",", "|"];
const SAMPLE = 1 << 16;
const PIECE = 1 << 18;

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

/** The records of CSV or TSV, some at a time. */
export function openCsv(whole: string): { delimiter: string; batches: AsyncGenerator<string[][]> } {
  const stated = /^"?sep=(.)"?[\r\n]+/i.exec(whole);
  const text = whole.slice(stated?.[0].length).replace(/\r\n?/g, "\n");
  const delimiter = stated?.[1] ?? delimiterOf(text.slice(0, SAMPLE));

  async function* batches(): AsyncGenerator<string[][]> {
    const parser = new Papa.Parser({ delimiter, newline: "\n" });
    for (let start = 0, size = PIECE; start < text.length; ) {
      const isLast = start + size >= text.length;
      const { data, errors, meta }: Papa.ParseResult<string[]> = parser.parse(
        text.slice(start, start + size),
        0,
        !isLast,
      );
      const broken = errors.find(({ index = 0 }) => isLast || index < meta.cursor);
      if (broken) {
        const line = text.slice(0, start + (broken.index ?? 0)).split("\n").length + (stated ? 1 : 0);
        throw new Refusal(
          "failed",
          `has a quoted field in line ${line} that does not end at its closing quote. Correct that line.`,
        );
      }
      yield data;
      if (isLast) return;
      // A record may be longer than a piece.
      size = meta.cursor === 0 ? size * 2 : PIECE;
      start += meta.cursor;
    }
  }
  return { delimiter, batches: batches() };
}
