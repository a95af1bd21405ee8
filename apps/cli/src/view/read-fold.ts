import { escapeLine } from "@lyra/platform";
import { hangingIndent } from "../terminal/layout.ts";
import { paint } from "../terminal/paint.ts";

/** So many reads in a row are shown one by one. */
const SHOWN = 3;

/** Counts a long run of reads on one line, so that they do not push the rest off a small screen. */
export interface ReadFold {
  /** Gives false for a read that should be shown by itself. */
  fold(tool: string): boolean;
  rows(width: number): string[];
  /** Ends the run, and gives its rows. */
  end(width: number): string[];
}

export function createReadFold(): ReadFold {
  const tools = new Set<string>();
  let count = 0;
  function rows(width: number): string[] {
    if (count <= SHOWN) return [];
    const line = `${count - SHOWN} more: ${paint("bold", escapeLine([...tools].join(", ")))} ${paint("green", "ok")}`;
    return hangingIndent(paint("green", "✓ "), line, width);
  }
  return {
    rows,
    fold(tool) {
      if (++count > SHOWN) tools.add(tool);
      return count > SHOWN;
    },
    end(width) {
      const last = rows(width);
      count = 0;
      tools.clear();
      return last;
    },
  };
}
