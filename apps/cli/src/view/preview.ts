import type { Preview } from "@lyra/tool-schemas";
import { hardWrap, visible, wrap } from "../terminal/layout.ts";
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

  function* rowsOf(line: string): Generator<string> {
    const style = kind === "diff" ? DIFF_STYLES[line.charAt(0)] : kind === "command" ? "bold" : undefined;
    let mark = "";
    for (const [piece] of line.matchAll(PIECE)) {
      for (const row of kind === "text" ? wrap(visible(piece), width) : hardWrap(visible(piece), width - 1)) {
        yield mark + (style ? paint(style, row) : row);
        if (kind !== "text") mark = paint("dim", "↪");
      }
    }
  }

  function* allRows(): Generator<string> {
    for (const line of lines) {
      yield* rowsOf(line);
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
