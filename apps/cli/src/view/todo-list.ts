import { escapeLine } from "@lyra/platform";
import type { TodoItem } from "@lyra/tool-schemas";
import { fit, hangingIndent } from "../terminal/layout.ts";
import { paint, type Style } from "../terminal/paint.ts";

const LIVE_ITEMS = 5;

const LOOKS: Record<TodoItem["status"], [mark: string, style: Style]> = {
  pending: ["[ ] ", []],
  running: ["[>] ", "cyan"],
  completed: ["[x] ", "dim"],
  blocked: ["[!] ", "yellow"],
  skipped: ["[-] ", "dim"],
};

const isOver = ({ status }: TodoItem): boolean => status === "completed" || status === "skipped";

function heading(items: TodoItem[]): string[] {
  return items.length > 0 ? ["", paint("bold", `TODO ${items.filter(isOver).length}/${items.length}`)] : [];
}

/** The whole list, with its notes, once the run is over. Nothing is in hand then. */
export function todoRows(items: TodoItem[], width: number): string[] {
  const rows = items.flatMap(({ status, text, note }) => {
    const [mark, style] = LOOKS[status === "running" ? "pending" : status];
    return hangingIndent(paint(style, mark), paint(style, escapeLine(note ? `${text} (${note})` : text)), width);
  });
  return [...heading(items), ...rows];
}

/** The items around the one in hand, a row each. */
export function liveTodoRows(items: TodoItem[], width: number): string[] {
  const next = items.findIndex((item) => !isOver(item));
  const first = Math.max(0, Math.min(next < 0 ? items.length : next - 1, items.length - LIVE_ITEMS));
  const rows = items.slice(first, first + LIVE_ITEMS).map(({ status, text }) => {
    const [mark, style] = LOOKS[status];
    return paint(style, fit(mark + escapeLine(text), width));
  });
  return [...heading(items), ...rows];
}
