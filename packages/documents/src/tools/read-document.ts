import { LyraError, type Plan, type ToolContext } from "@lyra/tool-schemas";
import { clip } from "@lyra/tool-schemas/internal";
import { recognise } from "../read/ocr.ts";
import { type Area, readPlan } from "./area.ts";
import { LARGEST_DOCUMENT, load, refuseOver } from "./load.ts";

const PAGE_LENGTH = 30_000;
const SCANS_A_CALL = 3;

interface Arguments {
  path: string;
  offset?: number;
  pages?: string;
  sheet?: string;
  password?: string;
}

/** "2-5", "3", "7-" or several of these, however the dash and the comma were typed. */
function pageRanges(typed: string): [number, number][] {
  const ranges = typed
    .normalize("NFKC")
    .replace(/\s*[\p{Pd}~]\s*/gu, "-")
    .split(/[,、;\s]+/);
  return ranges.filter(Boolean).map((range) => {
    const [, from, dash, to] = /^(\d+)(-)?(\d*)$/.exec(range) ?? [];
    const [first, last] = [Number(from), dash ? Number(to || Number.POSITIVE_INFINITY) : Number(from)];
    if (first >= 1 && last >= first) return [first, last];
    throw new LyraError("bad_arguments", `pages is "${clip(typed, 40)}". Give it as "3", "2-5" or "1,4-6", from 1.`);
  });
}

export async function plan(area: Area, args: Arguments, { signal }: ToolContext): Promise<Plan> {
  const { offset = 0, password } = args;
  const pages = args.pages?.trim() ? pageRanges(args.pages) : undefined;
  const sheet = args.sheet || undefined;
  const file = await area.files.source(args.path);
  refuseOver(LARGEST_DOCUMENT, file);
  return readPlan(area, "Read", file, async () => {
    const [parser, bytes] = await Promise.all([area.parser(), load(file)]);
    const request = { bytes, pages, sheet, password, offset, length: PAGE_LENGTH, scans: SCANS_A_CALL };
    const found = await parser.run("read", request, { name: file.shown, signal });
    if (offset > found.end)
      throw new LyraError("bad_arguments", `offset is ${offset}, but the text ends at ${found.end}. Start earlier.`);
    let text = "";
    for (const piece of found.pieces)
      text += piece.text + (piece.drawn ? await recognise(piece.drawn.pgm, signal) : "");
    const media = found.pieces.flatMap(({ drawn }) =>
      drawn ? [{ mime_type: drawn.type, data: Buffer.from(drawn.picture).toString("base64") }] : [],
    );
    const note = [
      found.end === 0 && "It holds no text.",
      pages && found.pages === undefined && "pages was ignored: only PDFs and slides have fixed pages.",
      sheet && !found.sheets && "sheet was ignored: this is no workbook.",
    ]
      .filter(Boolean)
      .join(" ");
    const content = {
      text: found.next === undefined ? text.trimEnd() : text,
      ...(found.next !== undefined && { next_offset: found.next }),
      ...(found.pages !== undefined && { total_pages: found.pages }),
      ...(found.sheets && { sheets: found.sheets.slice(0, 200) }),
      ...(note && { note }),
    };
    return { content, ...(media.length > 0 && { media }) };
  });
}
