import type { Media } from "@lyra/tool-schemas";
import type {
  ChatCompletionCreateParamsStreaming,
  ChatCompletionMessageParam,
} from "openai/resources/chat/completions";
import { type ChatChunk, type ChatReplay, readChat } from "./openai-chat-reply.ts";
import {
  type AssistantTurn,
  dataUrl,
  labelled,
  type ModelRequest,
  picturesOf,
  type Turn,
  type Wire,
  type WireOptions,
} from "./wire.ts";

/** What a provider insists on beyond the common format. */
interface Dialect {
  /** DeepSeek and Kimi refuse an assistant message without `reasoning_content`, and Kimi an empty one. */
  alwaysReasons: boolean;
  /** Gemini refuses a call with no signature, so another model's calls get its placeholder. */
  signsCalls: boolean;
  /** Mistral refuses a user message straight after a tool's. */
  strictTurns: boolean;
  /** MiniMax thinks in tags, and works worse unless they come back. */
  thinksInTags: boolean;
}

const PLACEHOLDER_SIGNATURE = { google: { thought_signature: "skip_thought_signature_validator" } };

const replayOf = (turn: Turn): ChatReplay | undefined =>
  turn.role === "assistant" ? (turn.replay as ChatReplay | undefined) : undefined;

function userMessage(text: string, media: Media[]): ChatCompletionMessageParam {
  const images = labelled(
    media,
    (label) => ({ type: "text" as const, text: label }),
    (item) => ({ type: "image_url" as const, image_url: { url: dataUrl(item) } }),
  );
  return { role: "user", content: images.length > 0 ? [{ type: "text", text }, ...images] : text };
}

function assistantMessages(turn: AssistantTurn, dialect: Dialect): ChatCompletionMessageParam[] {
  const replay = replayOf(turn);
  const calls = turn.calls.map(({ id, name, input }, index) => ({
    id,
    type: "function" as const,
    function: { name, arguments: JSON.stringify(input) },
    extra_content: replay?.extras?.[index] ?? (dialect.signsCalls && !replay ? PLACEHOLDER_SIGNATURE : undefined),
  }));
  const reasoning = {
    ...(dialect.alwaysReasons && { reasoning_content: " " }),
    ...(replay?.field && { [replay.field]: turn.reasoning }),
    ...(replay?.details && { reasoning_details: replay.details }),
  };
  const isTagged = dialect.thinksInTags && turn.reasoning && !replay?.field;
  const content = isTagged ? `<think>${turn.reasoning}</think>\n\n${turn.text}` : turn.text || null;
  // A tool's message holds only text, so its pictures follow in a user's.
  const media = picturesOf(turn.calls);
  return [
    { role: "assistant", content, ...reasoning, ...(calls.length > 0 && { tool_calls: calls }) },
    ...turn.calls.map(({ id, text }) => ({ role: "tool" as const, tool_call_id: id, content: text })),
    ...(media.length > 0 ? [userMessage("The pictures from those results:", media)] : []),
  ];
}

/** Each turn is converted once, so that the body's encoder knows it again at a glance. */
const converted = new WeakMap<Turn, { dialect: string; messages: ChatCompletionMessageParam[] }>();

function messagesOf(turns: Turn[], dialect: Dialect, mayShare: boolean): ChatCompletionMessageParam[] {
  const messages: ChatCompletionMessageParam[] = [];
  const key = JSON.stringify(dialect);
  for (const turn of turns) {
    let known = mayShare ? converted.get(turn) : undefined;
    if (known?.dialect !== key) {
      const own = turn.role === "user" ? [userMessage(turn.text, turn.media)] : assistantMessages(turn, dialect);
      known = { dialect: key, messages: own };
      if (mayShare) converted.set(turn, known);
    }
    for (const message of known.messages) messages.push(message);
  }
  if (!dialect.strictTurns) return messages;
  return messages.flatMap((message, index) =>
    message.role === "user" && messages[index - 1]?.role === "tool"
      ? [{ role: "assistant" as const, content: "Noted." }, message]
      : [message],
  );
}

/** Claude and Qwen cache only up to a mark, and OpenRouter's own router may pick either. */
function needsCacheMarks(model: string, hostname: string): boolean {
  return /^~?anthropic\//.test(model) || (hostname === "openrouter.ai" && /^(qwen|openrouter)\//.test(model));
}

/** Marks the system prompt, the end of this request, and the end of the one before, whose cache is to be read. */
function withCacheMarks(messages: ChatCompletionMessageParam[]): ChatCompletionMessageParam[] {
  const marked = [0, messages.findLastIndex(({ role }) => role === "assistant") - 1, messages.length - 1];
  return messages.map((message, index) => {
    if (message.role === "assistant" || !message.content) return message;
    // A mark needs a list of parts, and a message keeps that form once the mark has moved on.
    const parts = typeof message.content === "string" ? [{ type: "text", text: message.content }] : message.content;
    const at = marked.includes(index) ? parts.findLastIndex(({ type }) => type === "text") : -1;
    const content = parts.map((part, place) =>
      place === at ? { ...part, cache_control: { type: "ephemeral" } } : part,
    );
    return { ...message, content } as ChatCompletionMessageParam;
  });
}

function body(
  { system, tools, turns }: ModelRequest,
  { model, maxOutputTokens, reasoning, temperature, body: reshape }: WireOptions,
  { hostname }: URL,
): ChatCompletionCreateParamsStreaming {
  const dialect: Dialect = {
    alwaysReasons:
      (/deepseek|kimi|moonshot/i.test(`${model} ${hostname}`) && !/groq|cerebras/.test(hostname)) ||
      turns.some((turn) => replayOf(turn)?.field === "reasoning_content"),
    signsCalls: hostname.endsWith(".googleapis.com"),
    strictTurns: /stral|xtral/i.test(`${model} ${hostname}`),
    thinksInTags: /minimax/i.test(model),
  };
  // A function that reshapes the body may do so in place.
  const said = messagesOf(turns, dialect, typeof reshape !== "function");
  const messages = [{ role: "system" as const, content: system }, ...said];
  return {
    model,
    messages: needsCacheMarks(model, hostname) ? withCacheMarks(messages) : messages,
    tools: tools.length > 0 ? tools.map((tool) => ({ type: "function", function: { ...tool } })) : undefined,
    stream: true,
    // Mistral counts unasked, and refuses the field.
    stream_options: hostname.endsWith(".mistral.ai") ? undefined : { include_usage: true },
    [/\.(openai|azure)\.com$/.test(hostname) ? "max_completion_tokens" : "max_tokens"]: maxOutputTokens,
    reasoning_effort: reasoning,
    temperature,
  };
}

/** Chat Completions, and the many servers that speak a dialect of it. */
export const wire: Wire<ChatChunk> = {
  body,
  optional: [
    "stream_options",
    "reasoning_effort",
    "temperature",
    "messages.*.reasoning_content",
    "messages.*.reasoning_details",
    "messages.*.reasoning",
    "messages.*.content.*.cache_control",
    "messages.*.tool_calls.*.extra_content",
  ],
  limit: ["max_tokens", "max_completion_tokens"],
  send: (connection, fields, signal) => connection.events("/chat/completions", fields, signal),
  read: readChat,
};
