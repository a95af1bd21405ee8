import { hash } from "node:crypto";
import { clip, escapeLine, isObject } from "@lyra/platform";
import type { ToolResult } from "@lyra/tool-schemas";
import type { ToolCall } from "./messages.ts";

const TOLD_FROM = 2;
const MOST_REPEATS = 5;
// A step this slow is waiting for something, so it counts for less.
const WAITING_MS = 10_000;
const WAITING_WEIGHT = 1 / 8;
// How long a call took is no news.
const TIMING = /^(duration|elapsed|took)(_|$)/;
const NOTE =
  "You are repeating yourself: you made this call before, with the same result. Use that result and answer, or do something else. If you go on repeating, you will be stopped.";

/** Notices a model that gets nowhere. A call whose result has changed is news, so polling goes on. */
export interface Repeats {
  /** Takes a call of the current step, and gives what the model should be told with its result. */
  add(call: ToolCall, result: ToolResult): string | undefined;
  /** Ends a step whose calls took `ms`, and gives the reason to stop, if there is one. */
  endStep(ms: number): string | undefined;
}

function keyOf({ tool, arguments: args }: ToolCall, { error, content, media }: ToolResult): string {
  const given = isObject(args) ? Object.entries(args).sort(([a], [b]) => (a < b ? -1 : 1)) : args;
  const got = isObject(content) ? Object.entries(content).filter(([name]) => !TIMING.test(name)) : content;
  return hash("sha1", JSON.stringify([tool, given, error, got, media]), "base64");
}

export function watchRepeats(): Repeats {
  const seen = new Set<string>();
  /** In how many steps each call has come again since the last news. */
  const repeats = new Map<string, number>();
  /** In how many steps each failure has come since a file last changed, whatever came between. */
  const failures = new Map<string, number>();
  const step = new Map<string, ToolResult>();

  function count(counts: Map<string, number>, key: string, weight: number): boolean {
    counts.set(key, (counts.get(key) ?? 0) + weight);
    return (counts.get(key) ?? 0) >= MOST_REPEATS;
  }

  return {
    add(call, result) {
      const key = keyOf(call, result);
      step.set(key, result);
      return Math.max((repeats.get(key) ?? 0) + 1, failures.get(key) ?? 0) >= TOLD_FROM ? NOTE : undefined;
    },
    endStep(ms) {
      const made = [...step];
      step.clear();
      const hasNews = made.some(([key]) => !seen.has(key));
      if (hasNews) repeats.clear();
      if (made.some(([, result]) => result.file_changes.length > 0)) failures.clear();
      for (const [key, { ok, tool, error }] of made) {
        seen.add(key);
        if (!ok && count(failures, key, 1))
          return `one call failed ${MOST_REPEATS} times in the same way (${escapeLine(clip(`${tool}: ${error}`, 300))})`;
        if (!hasNews && count(repeats, key, ms < WAITING_MS ? 1 : WAITING_WEIGHT))
          return `the model kept repeating a call (${escapeLine(clip(tool, 64))}) that brought nothing new`;
      }
      return undefined;
    },
  };
}
