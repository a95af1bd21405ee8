import type { MarkedToken } from "marked";
import { parseMarkdown, renderMarkdown } from "./markdown.ts";

// A block that grows past this is shown as it stands, so that the work for each piece stays bounded.
const LONGEST_OPEN_BLOCK = 6000;
const PIECE = /.{1,1000}/gsu;

/** Markdown that arrives in pieces. Blocks that can no longer change are given out once; the rest stays open. */
export interface MarkdownStream {
  /** Gives the rows that are now final. */
  add(text: string, width: number): string[];
  /** The rows of what is still open. */
  open(width: number): string[];
}

export function createMarkdownStream(): MarkdownStream {
  let source = "";
  let afterBlank = true;

  /** Drops blank rows that would double those already given out. */
  function tidy(rows: string[]): string[] {
    return rows.filter((row, index) => row !== "" || (index ? rows[index - 1] !== "" : !afterBlank));
  }

  const render = (blocks: MarkedToken[], width: number): string[] =>
    tidy(renderMarkdown(blocks.filter(hasContent), width));

  function addPiece(piece: string, width: number): string[] {
    source += piece;
    const overlong = source.length > LONGEST_OPEN_BLOCK;
    if (!piece.includes("\n") && !overlong) return [];
    const lineEnd = source.lastIndexOf("\n") + 1;
    const cut = source.length - lineEnd > LONGEST_OPEN_BLOCK ? source.length : lineEnd;
    const { final, rest } = settle(parseMarkdown(source.slice(0, cut)), cut > LONGEST_OPEN_BLOCK);
    source = rest + source.slice(cut);
    const rows = render(final, width);
    if (rows.length > 0) afterBlank = rows.at(-1) === "";
    return rows;
  }

  return {
    add: (text, width) => (text.match(PIECE) ?? []).flatMap((piece) => addPiece(piece, width)),
    open: (width) => render(parseMarkdown(source.trimEnd()), width),
  };
}

/** A whole text at once. */
export function markdownRows(text: string, width: number): string[] {
  const stream = createMarkdownStream();
  return [...stream.add(text, width), ...stream.open(width)];
}

/** A fence that was carried over may have no line left in it. */
function hasContent({ type, raw }: MarkedToken): boolean {
  return type !== "code" || !/^ {0,3}[`~]{3}.*\n?( *[`~]{3,}\s*)?$/.test(raw);
}

/** Splits whole lines into the blocks that are final and the source of the one that may go on. */
function settle(blocks: MarkedToken[], overlong: boolean): { final: MarkedToken[]; rest: string } {
  const at = blocks.findLastIndex(({ type }) => type !== "space");
  const last = blocks[at];
  if (!last) return { final: [], rest: blocks.map(({ raw }) => raw).join("") };
  const final = blocks.slice(0, at);
  const gap = blocks[at + 1]?.raw ?? "";

  const [opening, fence] = (last.type === "code" && /^ {0,3}(`{3,}|~{3,}).*\n/.exec(last.raw)) || [];
  if (opening && !new RegExp(`\\n {0,3}${fence}+ *\\n*$`).test(last.raw)) {
    return { final: blocks, rest: opening };
  }
  if (overlong) return { final: blocks, rest: "" };
  if (last.type === "list" && last.items.length > 1) {
    const item = last.items.at(-1)?.raw.trimEnd() ?? "";
    const number = String(Number(last.start) + last.items.length - 1);
    const rest = last.raw.slice(last.raw.lastIndexOf(item)).replace(/^( *)\d+/, `$1${number}`) + gap;
    return { final: [...final, { ...last, items: last.items.slice(0, -1) }], rest };
  }
  return { final, rest: last.raw + gap };
}
