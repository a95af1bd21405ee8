import type { Preview } from "@lyra/tool-schemas";
import { hardWrap, visible, widthOf, wrap } from "../terminal/layout.ts";
import { paint, type Style } from "../terminal/paint.ts";

const DIFF_STYLES: Record<string, Style> = { "+": "green", "-": "red", "@": "cyan", "\\": "dim" };

// A line is laid out this much at a time, so that one of many megabytes costs only what is shown of it.
const PIECE = /.{1,2000}|^$/gsu;

export interface PreviewPager {
  /** The next rows, at most `count` of them. A first page ends with the totals, if there are any. */
  next(count: number): string[];
  /** How many lines have not been shown to their end. */
  linesLeft(): number;
}

/** Lays a preview out in rows of `width`, as far as it is read. A row that goes on from the one before is marked. */
export function pagePreview({ kind, text, lead }: Preview, width: number): PreviewPager {
  // A diff's own header only names the file again, unless there are several files.
  const body =
    kind === "diff" && text.startsWith("--- ") && text.split(/^--- .*\n\+\+\+ /m, 3).length === 2
      ? text.replace(/^--- .*\n\+\+\+ .*\n/, "")
      : text;
  const lines = body.replace(/\n$/, "").split("\n");
  let shown = 0;

  // Totals and a list of files may come before the first diff.
  const firstHeader = lines.findIndex((line, at) => line.startsWith("--- ") && lines[at + 1]?.startsWith("+++ "));
  const textLines = kind === "text" ? lines.length : kind === "diff" && body === text ? firstHeader : 0;

  /** An item of a list goes on further in, so that its rest is not taken for the next one. */
  function* textRows(line: string): Generator<string> {
    const indent = " ".repeat(Math.min(line.search(/[^ ]|$/), Math.floor(width / 3)));
    let margin = indent;
    for (const [piece] of line.slice(indent.length).matchAll(PIECE)) {
      const fits = margin.length + widthOf(visible(piece)) <= width;
      for (const row of fits ? [visible(piece)] : wrap(visible(piece), width - (indent && `${indent}  `).length)) {
        yield margin + row;
        margin = indent && `${indent}  `;
      }
    }
  }

  function* codeRows(line: string): Generator<string> {
    const style = kind === "diff" ? DIFF_STYLES[line.charAt(0)] : "bold";
    let mark = "";
    for (const [piece] of line.matchAll(PIECE)) {
      for (const row of hardWrap(visible(piece), width - 1)) {
        yield mark + (style ? paint(style, row) : row);
        mark = paint("dim", "↪");
      }
    }
  }

  function* allRows(): Generator<string> {
    for (const line of lines) {
      yield* shown < textLines ? textRows(line) : codeRows(line);
      shown++;
    }
  }

  const rows = allRows();
  // One row is always read ahead, so that a line counts as shown as soon as its last row is.
  let ahead = rows.next();
  return {
    next(count) {
      const page: string[] = [];
      const end = lead && shown < lead ? lead : Number.POSITIVE_INFINITY;
      for (; !ahead.done && page.length < count && shown < end; ahead = rows.next()) page.push(ahead.value);
      return page;
    },
    linesLeft: () => lines.length - shown,
  };
}
