import { clip } from "@lyra/platform";
import type { Progress } from "@lyra/tool-schemas";
import type { ServerContext } from "@modelcontextprotocol/server";

const SHORTEST_GAP_MS = 100;
// Many clients give up on a call that is silent for a minute, as one is while a person decides.
const LONGEST_GAP_MS = 10_000;
const LONGEST_MESSAGE = 1000;

export interface ProgressReporter {
  report(update: Progress): void;
  stop(): void;
}

/** Sends a call's newest progress at a steady pace, if the client asked for any. */
export function reportProgress({ mcpReq: { _meta, notify } }: ServerContext): ProgressReporter {
  if (_meta?.progressToken === undefined) return { report() {}, stop() {} };
  const { progressToken } = _meta;
  let latest: Progress = {};
  let progress = 0;
  let sentAt = Number.NEGATIVE_INFINITY;
  let timer = setTimeout(send, LONGEST_GAP_MS);

  function send(): void {
    const { done, total, output, message = output } = latest;
    // The protocol wants a rise every time. With nothing newly done, it is too small to move a bar.
    progress = Math.max(done ?? 0, progress + 0.001);
    sentAt = performance.now();
    timer = setTimeout(send, LONGEST_GAP_MS);
    const params = { progressToken, progress, total, message: message && clip(message, LONGEST_MESSAGE) };
    // A client that has gone loses only progress.
    notify({ method: "notifications/progress", params }).catch(() => {});
  }

  return {
    report(update) {
      latest = update;
      clearTimeout(timer);
      const wait = sentAt + SHORTEST_GAP_MS - performance.now();
      if (wait > 0) timer = setTimeout(send, wait);
      else send();
    },
    stop: () => clearTimeout(timer),
  };
}
