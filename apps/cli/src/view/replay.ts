import type { Ending, Message, StoredMessage } from "@lyra/runtime";
import { targetOf } from "@lyra/runtime/internal";
import { paint } from "../terminal/paint.ts";
import { markdownRows } from "./markdown-stream.ts";
import { errorRows, messageRows, noticeRows } from "./notices.ts";
import { resultCard } from "./result-card.ts";

/** Stored messages, much as the chat showed them. */
export function replayRows(
  messages: Iterable<StoredMessage>,
  width: number,
  endings: Record<number, Ending>,
): string[] {
  const targets = new Map<string, string>();
  function rowsOf(message: Message): string[] {
    if (message.role === "user") return messageRows(message.content, width);
    if (message.role === "tool") return resultCard(message.result, width, { target: targets.get(message.id) });
    if (message.role === "summary") return ["", ...noticeRows("The older turns were summarised here.", width)];
    for (const call of message.calls ?? []) targets.set(call.id, targetOf(call.arguments));
    const notices = (message.notices ?? []).flatMap((notice) => noticeRows(notice.message, width));
    return ["", ...markdownRows(message.content, width), ...notices];
  }
  return Iterator.from(messages)
    .flatMap(({ message, position }) => {
      const ending = endings[position];
      if (!ending) return rowsOf(message);
      return [
        ...rowsOf(message),
        "",
        ...(ending.message ? errorRows(ending.message, width) : [paint("yellow", "■ Stopped")]),
      ];
    })
    .toArray();
}
