import type { StoredMessage } from "@lyra/runtime";
import { targetOf } from "@lyra/runtime/internal";
import { markdownRows } from "./markdown-stream.ts";
import { asideRows, messageRows } from "./notices.ts";
import { resultCard } from "./result-card.ts";

/** Stored messages, much as the chat showed them. */
export function replayRows(messages: StoredMessage[], width: number): string[] {
  const targets = new Map<string, string>();
  return messages.flatMap(({ message }) => {
    if (message.role === "user") return messageRows(message.content, width);
    if (message.role === "tool") return resultCard(message.result, width, { target: targets.get(message.id) });
    if (message.role === "summary") return ["", ...asideRows("The older turns were summarised here.", width)];
    for (const call of message.calls ?? []) targets.set(call.id, targetOf(call.arguments));
    return ["", ...markdownRows(message.content, width)];
  });
}
