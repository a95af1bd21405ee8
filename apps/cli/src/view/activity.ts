import { escapeLine, formatBytes } from "@lyra/platform";
import type { Progress } from "@lyra/tool-schemas";
import { fit, widthOf } from "../terminal/layout.ts";
import { paint } from "../terminal/paint.ts";
import type { Screen } from "../terminal/screen.ts";
import { lastLines } from "./result-card.ts";

const SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const TICK_MS = 120;
const OUTPUT_LINES = 5;
const KEPT_OUTPUT = 4000;
const MOST_TASKS = 4;

/** The work under way, each piece with a spinner and its progress. */
export interface Activity {
  /** Adds a piece of work, or gives one a new label. `label` is safe to show. */
  start(id: string, label: string): void;
  progress(id: string, update: Progress): void;
  end(id: string): void;
  stop(): void;
}

type Task = Progress & { label: string };

/** `around` puts other live rows around those of the work. */
export function createActivity(
  screen: Screen,
  around = (rows: string[], _width: number, _height: number): string[] => rows,
): Activity {
  const tasks = new Map<string, Task>();
  const ticker = setInterval(screen.refresh, TICK_MS).unref();
  let since = performance.now();
  let drawn = since;
  screen.setActivity((width, height) => {
    // Nothing is drawn while a question is open, and that wait is not the work's.
    if (performance.now() - drawn > 1000) since = performance.now();
    drawn = performance.now();
    const rows = [...tasks.values()].slice(0, MOST_TASKS).flatMap((task) => taskRows(task, drawn - since, width));
    if (tasks.size > MOST_TASKS) rows.push(paint("dim", `  and ${tasks.size - MOST_TASKS} more`));
    return around(rows, width, height);
  });
  return {
    start: (id, label) => void tasks.set(id, { label }),
    progress(id, { output = "", ...update }) {
      const task = tasks.get(id);
      if (task) Object.assign(task, update, { output: ((task.output ?? "") + output).slice(-KEPT_OUTPUT) });
    },
    end(id) {
      tasks.delete(id);
      since = performance.now();
    },
    stop() {
      clearInterval(ticker);
      screen.setActivity();
    },
  };
}

function taskRows(task: Task, elapsed: number, width: number): string[] {
  const spinner = SPINNER.charAt(Math.floor(elapsed / TICK_MS) % SPINNER.length);
  const clock = elapsed < 2000 ? "" : ` ${Math.floor(elapsed / 1000)}s`;
  return [
    `${paint("cyan", spinner)} ${fit(task.label, width - 2 - clock.length)}${paint("dim", clock)}`,
    ...(task.message ? [`  ${paint("dim", fit(escapeLine(task.message), width - 2))}`] : []),
    ...(task.done === undefined ? [] : [`  ${fit(progressBar(task, width - 2), width - 2)}`]),
    ...lastLines(task.output ?? "", OUTPUT_LINES, width),
  ];
}

function progressBar({ done = 0, total, unit }: Progress, width: number): string {
  const amount = unit === "bytes" ? formatBytes : String;
  if (!total) return amount(done);
  const share = Math.min(1, Math.max(0, done / total));
  const label = ` ${String(Math.floor(share * 100)).padStart(3)}% of ${amount(total)}`;
  const length = Math.max(0, Math.min(30, width - widthOf(label)));
  const filled = Math.round(share * length);
  return paint("cyan", "█".repeat(filled)) + paint("dim", "░".repeat(length - filled)) + label;
}
