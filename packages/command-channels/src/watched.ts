import { messageOf } from "@lyra/platform";
import { LyraError, type Output, type ToolContext, type WatchPlan, type Words } from "@lyra/tool-schemas";
import type { CommandHost } from "./host.ts";
import { reachOfJobs } from "./jobs/store.ts";

function withNote(content: object, note: string | undefined): object {
  return note ? { ...content, undo: note } : content;
}

/** Runs a script, and adds what it changed to its result, or to the error that stopped it. */
export async function runWatched(
  host: CommandHost,
  watch: WatchPlan,
  summary: Words,
  context: ToolContext,
  run: () => Promise<object>,
): Promise<Output> {
  const began = Date.now();
  const finish = await watch.start(summary, context);
  const ending = await run().then(
    (content) => ({ content }),
    (error: unknown) => ({ error }),
  );
  const { changes: file_changes, note } = await finish(() => reachOfJobs(host, began)).catch((error: unknown) => ({
    changes: [],
    note: `It ran, but what it changed could not be recorded, so it may not be undone: ${messageOf(error)}`,
  }));
  if ("content" in ending) return { content: withNote(ending.content, note), file_changes };
  const { error } = ending;
  if (!(error instanceof LyraError)) throw error;
  const content = typeof error.content === "object" ? withNote(error.content, note) : error.content;
  const { code, problem, instruction, next } = error;
  throw new LyraError(code, problem, { instruction, next, content, file_changes, cause: error });
}
