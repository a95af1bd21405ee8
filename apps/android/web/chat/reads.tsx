// A run of calls that only looked is one line, so that it does not push the answer off the screen.
import type { ComponentChildren, VNode } from "preact";
import type { CallEntry, Entry, ResultEntry } from "../../src/entries.ts";
import { t } from "../text/translate.ts";
import { Fold } from "../ui/fold.tsx";

const SHORTEST_RUN = 3;
const MOST_NAMED = 6;

/** Each step of a run, with the reasoning that came before it if that was after the run began. */
export type ReadRun = { call: CallEntry; reasoning?: string }[];

/** The run of each call that is in one. Anything else that is said or done ends a run. */
export function findReadRuns(entries: Entry[], results: Map<string, ResultEntry>): Map<string, ReadRun> {
  let run: ReadRun = [];
  const all = [run];
  function endRun(): void {
    run = [];
    all.push(run);
  }
  for (const entry of entries) {
    if (entry.role === "tool") continue;
    if (entry.role !== "assistant" || entry.text || entry.notices?.length || entry.calls.length === 0) endRun();
    if (entry.role !== "assistant") continue;
    for (const [at, call] of entry.calls.entries()) {
      if (!results.get(call.id)?.isRead) endRun();
      else run.push({ call, reasoning: at === 0 && run.length > 0 ? entry.reasoning : undefined });
    }
  }
  const long = all.filter(({ length }) => length >= SHORTEST_RUN);
  return new Map(long.flatMap((one) => one.map(({ call }) => [call.id, one])));
}

export function Reads({ run, children }: { run: ReadRun; children: ComponentChildren }): VNode {
  const targets = [...new Set(run.map(({ call }) => call.target).filter(Boolean))];
  const summary = (
    <span class="call-head">
      <b>{t("Looked at {} things", run.length)}</b>
      <code>{targets.slice(0, MOST_NAMED).join(", ")}</code>
    </span>
  );
  return (
    <div class="call ok">
      <Fold kind="output reads" summary={summary}>
        {children}
      </Fold>
    </div>
  );
}
