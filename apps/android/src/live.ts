// A run's finished steps are in the store. What is not there yet is folded into this, which stays small.

import type { AgentEvent } from "@lyra/runtime";
import type { Progress, Words } from "@lyra/tool-schemas";

const OUTPUT_TAIL = 4000;
const MOST_NOTICES = 10;

export interface Live {
  /** The reply that is being streamed. */
  text: string;
  reasoning: string;
  /** By the id of each call that is known to be under way. */
  progress: Record<string, Progress>;
  notices: { kind: "notice" | "retry" | "error"; message: string; words?: Words }[];
  /** How full the context window is, from 0 to 1. */
  context?: number;
}

export const emptyLive = (): Live => ({ text: "", reasoning: "", progress: {}, notices: [] });

/** A reply takes its notices into the store. */
function dropStoredNotices(live: Live): void {
  live.notices = live.notices.filter(({ kind }) => kind !== "notice");
}

export function foldEvent(live: Live, event: AgentEvent): void {
  live.notices = live.notices.filter(({ kind }) => kind !== "retry").slice(-MOST_NOTICES);
  switch (event.type) {
    case "text":
    case "reasoning":
      live[event.type] += event.text;
      return;
    case "progress": {
      const { type: _, id, tool: __, output = "", ...counts } = event;
      const before = live.progress[id];
      // New counts have their own unit, and a new message its own words.
      const stale = { ...("done" in counts && { unit: undefined }), ...(counts.message && { words: undefined }) };
      const tail = ((before?.output ?? "") + output).slice(-OUTPUT_TAIL);
      live.progress[id] = { ...before, ...stale, ...counts, output: tail };
      return;
    }
    case "approval_resolved":
      if (event.approved) live.progress[event.id] = {};
      return;
    case "tool_result":
      delete live.progress[event.id];
      return;
    case "notice":
    case "error":
      live.notices.push({ kind: event.type, message: event.message, ...("words" in event && { words: event.words }) });
      return;
    case "retry":
      live.notices.push({ kind: "retry", message: event.message, words: event.words });
      break;
    case "usage":
      live.context = event.context / event.context_window;
      dropStoredNotices(live);
      break;
    case "done":
      live.progress = {};
      // What was said before a stop is stored too.
      if (event.reason === "cancelled" && live.text) dropStoredNotices(live);
      break;
    default:
      return;
  }
  // The reply has been stored, or is void.
  live.text = live.reasoning = "";
}
