import type { AgentEvent } from "@lyra/runtime";
import { targetOf } from "@lyra/runtime/internal";
import type { WebSource } from "@lyra/tool-schemas";
import { print } from "../output.ts";
import { errorRows, noticeRows, retryRows, sourceRows } from "./notices.ts";
import { reportInLines } from "./progress-lines.ts";
import { printRows, resultCard } from "./result-card.ts";

/** Shows a run whose output is piped: the model's words on standard output, and all else on standard error. */
export function createPlainView(): (event: AgentEvent) => void {
  const targets = new Map<string, string>();
  const report = reportInLines();
  let sources: WebSource[] = [];
  // Held until the reply is whole, since a retry voids it and a pipe cannot take anything back.
  let reply = "";

  function endReply(): void {
    if (reply.trim()) print(reply);
    reply = "";
  }

  return (event) => {
    switch (event.type) {
      case "text":
        reply += event.text;
        break;
      case "retry":
        reply = "";
        printRows((width) => retryRows(event, width));
        break;
      case "notice":
        printRows((width) => noticeRows(event.message, width));
        break;
      case "progress":
        if (!event.id && event.message) report(event);
        break;
      case "usage":
        endReply();
        break;
      case "tool_call":
        targets.set(event.id, targetOf(event.arguments));
        endReply();
        break;
      case "tool_result":
        printRows((width) => resultCard(event.result, width, { target: targets.get(event.id) }));
        break;
      case "sources":
        sources = event.sources;
        break;
      case "error":
        endReply();
        printRows((width) => errorRows(event.message, width));
        break;
      case "done":
        endReply();
        printRows((width) => sourceRows(sources, width));
        break;
    }
  };
}
