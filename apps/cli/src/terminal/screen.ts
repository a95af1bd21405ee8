import { openSync } from "node:fs";
import { setImmediate as afterPendingEvents } from "node:timers/promises";
import { ReadStream } from "node:tty";
import { Interrupted } from "../command.ts";
import { type Key, readKeys } from "./keys.ts";
import { below, createLiveArea, type LiveView } from "./live-area.ts";

const FRAME_MS = 30;
const NEVER = Number.NEGATIVE_INFINITY;
const MARK_PASTES = "\x1b[?2004h";
const UNMARK_PASTES = "\x1b[?2004l";

/** Something that is drawn at the bottom of the screen, and takes the keys. */
export interface Widget {
  view(width: number): LiveView;
  key(key: Key): void;
  close?(): void;
}

/** The chat's input line, which stays while questions come and go. */
export interface Composer extends Widget {
  draft(): string;
}

/** What a question can do while it is open. */
export interface Dialog<Answer> {
  width: number;
  composer?: Composer;
  /** When the last key was pressed, by `performance.now()`, unless it was the Enter that ends a sentence. */
  typedAt: number;
  print(rows: string[]): void;
  refresh(): void;
  done(answer: Answer): void;
}

export interface Screen {
  width(): number;
  /** Adds finished rows. While a question is open they wait, so that nothing comes between it and its answer. */
  print(rows: string[]): void;
  /** Sets what is drawn below the finished rows while work goes on. */
  setActivity(rows?: (width: number, height: number) => string[]): void;
  setComposer(composer: Composer): void;
  refresh(): void;
  /** Opens a question once those before it are answered. Rejects if `signal` aborts, or on Ctrl-C. */
  ask<Answer>(open: (dialog: Dialog<Answer>) => Widget, signal?: AbortSignal): Promise<Answer>;
  close(): void;
}

/** Draws on standard error, which must be a terminal, and reads keys from that terminal even if input is piped. */
export function openScreen(): Screen {
  const output = process.stderr;
  const draw = createLiveArea(output);
  const finished: string[] = [];
  const held: string[][] = [];
  let input: ReadStream | undefined;
  let activity: Parameters<Screen["setActivity"]>[0];
  let composer: Composer | undefined;
  let question: { widget?: Widget; cancel(reason: unknown): void } | undefined;
  let queue: Promise<unknown> = Promise.resolve();
  let typedAt = NEVER;
  let frame: NodeJS.Timeout | undefined;
  let stopKeys: (() => void) | undefined;
  let closed = false;

  // The last column stays free for the cursor.
  const width = (): number => Math.max(16, (output.columns || 80) - 1);

  function view(): LiveView {
    const asking = question?.widget?.view(width());
    if (asking?.cursor || (asking && !composer?.draft())) return asking;
    const field = composer?.view(width()) ?? { rows: [] };
    return below(asking?.rows ?? activity?.(width(), (output.rows || 24) - field.rows.length - 1) ?? [], field);
  }

  function redraw(): void {
    clearTimeout(frame);
    frame = undefined;
    const live = closed ? { rows: [] } : view();
    draw(finished.splice(0), live);
  }

  function refresh(): void {
    if (!closed) frame ??= setTimeout(redraw, FRAME_MS);
  }

  function add(rows: string[]): void {
    for (const row of rows) finished.push(row);
    refresh();
  }

  function onKey(key: Key): void {
    typedAt = key.name === "enter" ? NEVER : performance.now();
    if (key.name !== "ctrl-c") (question?.widget ?? composer)?.key(key);
    else {
      // In raw mode the terminal sends no signal of its own.
      if (composer) composer.key(key);
      else process.emit("SIGINT", "SIGINT");
      question?.cancel(new Interrupted());
    }
    refresh();
  }

  function takeKeys(wanted: boolean): void {
    if (wanted === (stopKeys !== undefined)) return;
    input ??= (process.stdin.isTTY ? process.stdin : new ReadStream(openSync("/dev/tty", "r"))).on("error", hangUp);
    stopKeys?.();
    stopKeys = wanted ? readKeys(input, onKey) : undefined;
    output.write(wanted ? MARK_PASTES : UNMARK_PASTES);
  }

  async function pose<Answer>(open: (dialog: Dialog<Answer>) => Widget, signal?: AbortSignal): Promise<Answer> {
    // What the agent said before it asked is shown first.
    await afterPendingEvents();
    signal?.throwIfAborted();
    const { promise, resolve, reject } = Promise.withResolvers<Answer>();
    const abort = (): void => reject(signal?.reason);
    signal?.addEventListener("abort", abort);
    try {
      takeKeys(true);
      question = { cancel: reject };
      question.widget = open({ width: width(), composer, typedAt, print: add, refresh, done: resolve });
      redraw();
      return await promise;
    } finally {
      signal?.removeEventListener("abort", abort);
      question?.widget?.close?.();
      question = undefined;
      add(held.splice(0).flat());
      if (!composer) {
        redraw();
        takeKeys(false);
      }
    }
  }

  function close(): void {
    closed = true;
    add(held.splice(0).flat());
    redraw();
    takeKeys(false);
    output.off("resize", refresh);
    process.off("exit", close);
  }

  output.on("resize", refresh);
  process.on("exit", close);
  return {
    width,
    refresh,
    print: (rows) => (question ? void held.push(rows) : add(rows)),
    setActivity(rows) {
      activity = rows;
      redraw();
    },
    setComposer(next) {
      composer = next;
      takeKeys(true);
      refresh();
    },
    ask(open, signal) {
      const answer = queue.then(() => pose(open, signal));
      // The answer may settle the next question too, which then need not be shown.
      queue = answer.catch(() => {}).then(() => new Promise((resolve) => setImmediate(resolve)));
      return answer;
    },
    close,
  };
}

/** The terminal has gone. */
function hangUp(): void {
  if (!process.emit("SIGHUP", "SIGHUP")) process.kill(process.pid, "SIGHUP");
}
