import { LyraError, reasonFor, say, told, type Words } from "@lyra/tool-schemas";
import type { Runs } from "../runs.ts";

/** Nothing before the first task, and once its outcome was seen. */
export interface TaskState<Result> {
  running?: true;
  result?: Result;
  failure?: { code: string; message: string; words?: Words };
}

/** Long work, one at a time. It belongs to the server, so a page that is reloaded or closed only stops watching. */
export interface TaskSlot<Result> {
  run(work: (signal: AbortSignal) => Promise<Result>): Promise<Result>;
  state(): TaskState<Result>;
  stop(): void;
  /** Forgets an outcome. */
  dismiss(): void;
}

export function createTaskSlot<Result>(runs: Runs): TaskSlot<Result> {
  let state: TaskState<Result> = {};
  let stop = new AbortController();
  return {
    async run(work) {
      if (state.running) throw new LyraError("conflict", say`One is under way already. Wait for it, or stop it.`);
      state = { running: true };
      stop = new AbortController();
      try {
        await runs.during(async (closing) => {
          state = { result: await work(AbortSignal.any([stop.signal, closing])) };
        });
        return state.result as Result;
      } catch (error) {
        state = { failure: { code: error instanceof LyraError ? error.code : "failed", ...told(reasonFor(error)) } };
        throw error;
      }
    },
    state: () => state,
    stop: () => stop.abort(),
    dismiss() {
      if (!state.running) state = {};
    },
  };
}
