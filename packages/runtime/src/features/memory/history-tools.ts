import type { Message } from "@lyra/agent-core";
import { clip, formatLocalTime, parseLocalTime } from "@lyra/platform";
import { defineTool, LyraError, type Plan, say, type Tool, type Words, worded } from "@lyra/tool-schemas";
import * as schemas from "@lyra/tool-schemas/memory";
import type { History } from "../../kernel/store/history.ts";

const USUAL_HITS = 10;
const MOST_HITS = 50;
const MOST_FOR_SCRIPT = 10_000;
const USUAL_MESSAGES = 30;
const MOST_MESSAGES = 200;
const RESULT_CHARACTERS = 40_000;
const TOOL_CHARACTERS = 300;

const local = (time: string): string => formatLocalTime(new Date(time));

/** What was said, with only a glimpse of calls and their results. */
function textOf(message: Message): string {
  const glimpse = (value: unknown): string =>
    clip(typeof value === "string" ? value : JSON.stringify(value ?? {}), TOOL_CHARACTERS);
  if (message.role === "tool") {
    const { tool, error, content } = message.result;
    return `${tool}: ${glimpse(error || content)}`;
  }
  const calls = message.role === "assistant" ? (message.calls ?? []) : [];
  const attachments = message.role === "user" ? (message.attachments ?? []) : [];
  return [
    message.content,
    ...calls.map((call) => `[calls ${call.tool} ${glimpse(call.arguments)}]`),
    ...attachments.map(({ name }) => `[attached ${name}]`),
  ]
    .filter(Boolean)
    .join("\n");
}

/** Any past conversation may hold mail or other private data. */
function privateRead(summary: Words, read: () => object): Plan {
  return worded({ risk: "safe", summary, effects: [], readsPrivate: true, run: async () => ({ content: read() }) });
}

export function historyTools(history: History): Tool[] {
  return [
    defineTool(schemas.searchConversationHistory, ({ query, start_time, end_time, limit }, { draft }) => {
      const from = start_time ? parseLocalTime(start_time, "start_time", "start") : undefined;
      const to = end_time ? parseLocalTime(end_time, "end_time", "end") : undefined;
      if (from && to && from > to) throw new LyraError("bad_arguments", "start_time is after end_time. Swap them.");
      const most = draft ? (limit ?? MOST_FOR_SCRIPT) : Math.min(limit ?? USUAL_HITS, MOST_HITS);
      return privateRead(say`Search past conversations for "${clip(query, 60)}"`, () => {
        const hits = history.search(query, { from, to, limit: most + 1 });
        return {
          hits: hits.slice(0, most).map((hit) => ({ ...hit, time: local(hit.time) })),
          ...(hits.length > most && { note: "There are more. Add words, or give an earlier end_time." }),
        };
      });
    }),

    defineTool(schemas.readConversationHistory, ({ conversation_id, max_messages, before }, { draft }) => {
      const { id, title, length } = history.get(conversation_id);
      return privateRead(say`Read the conversation "${title}"`, () => {
        const last = draft ? (max_messages ?? length) : Math.min(max_messages ?? USUAL_MESSAGES, MOST_MESSAGES);
        const stored = history.messages(id, { last, before });
        const share = draft ? Infinity : Math.floor(RESULT_CHARACTERS / stored.length);
        const messages = stored.map(({ position, time, message }) => {
          const text = textOf(message);
          const next = stored.length > 1 ? `For more, give before ${position + 1} and max_messages 1.` : "";
          const cut = text.length > share && { cut: `It has ${text.length} characters. ${next}`.trim() };
          return { position, time: local(time), role: message.role, text: clip(text, share), ...cut };
        });
        const first = messages[0]?.position;
        const earlier = first && { note: `There are ${first} earlier messages. For them, give before ${first}.` };
        return { conversation_id: id, title, total: length, messages, ...(earlier || {}) };
      });
    }),
  ];
}
