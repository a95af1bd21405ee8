import type {
  Base64ImageSource,
  ContentBlock,
  ContentBlockParam,
  ImageBlockParam,
  MessageCreateParamsStreaming,
  MessageDeltaUsage,
  MessageParam,
  RawMessageStreamEvent,
  TextBlockParam,
  Tool,
  ToolResultBlockParam,
} from "@anthropic-ai/sdk/resources/messages";
import type { Media } from "@lyra/tool-schemas";
import { sendMessages } from "./anthropic-client.ts";
import { describeModel } from "./catalogue.ts";
import {
  type AssistantTurn,
  addedTools,
  type Content,
  type Delta,
  type Exchange,
  labelled,
  type ModelRequest,
  type OfferedTool,
  OUTPUT_LIMIT,
  type Reply,
  type Turn,
  type Wire,
  type WireOptions,
} from "./wire.ts";

/** A reply's blocks in their order, with a call standing as its place among the calls. */
type Replay = (ContentBlockParam | number)[];

const CACHED = { cache_control: { type: "ephemeral" } } as const;
const THINKING_SHARE = { low: 1 / 8, medium: 1 / 4, high: 1 / 2 };
const LEAST_THINKING = 1024;
const USUAL_LIMIT = 32_000;
// From Claude 4.6 on, a model takes an effort in place of a budget.
const ADAPTIVE = /claude-[a-z]+-(4[-.][6-9](?!\d)|[5-9])/;
// From Claude 5 on, it thinks unasked.
const THINKS_UNASKED = /claude-[a-z]+-[5-9]/;
const DEFERS_TOOLS = /claude-[a-z]+-(4[-.][5-9](?!\d)|[5-9])/;
/** The first deferred tool adds to the provider's own hidden prompt, so one is there from the first request on. */
const PLACEHOLDER_TOOL: Tool = {
  name: "unused",
  description: "Never call this.",
  input_schema: { type: "object" },
  defer_loading: true,
};
const CUT_BY = new Map([
  ["max_tokens", OUTPUT_LIMIT],
  ["model_context_window_exceeded", OUTPUT_LIMIT],
  ["refusal", "refusal"],
]);

/** A blank text block is refused. */
const textBlocks = (text: string): TextBlockParam[] => (text.trim() ? [{ type: "text", text }] : []);

function contentOf({ text, media }: Content): (TextBlockParam | ImageBlockParam)[] {
  const image = ({ mime_type, data }: Media): ImageBlockParam => ({
    type: "image",
    source: { type: "base64", media_type: mime_type, data } as Base64ImageSource,
  });
  return [...textBlocks(text), ...labelled(media, (label): TextBlockParam => ({ type: "text", text: label }), image)];
}

function assistantBlocks({ text, calls, replay }: AssistantTurn): ContentBlockParam[] {
  const made = calls.map(({ id, name, input }) => ({ type: "tool_use", id, name, input }) as const);
  const blocks = (replay as Replay | undefined) ?? [...textBlocks(text), ...made];
  return blocks.flatMap((block) => (typeof block === "number" ? (made[block] ?? []) : block));
}

/** A reference puts a deferred tool's definition at this place. It cannot share a result with text. */
function resultOf(call: Exchange, added?: string[]): ToolResultBlockParam {
  const content = added?.map((tool_name) => ({ type: "tool_reference", tool_name }) as const) ?? contentOf(call);
  return { type: "tool_result", tool_use_id: call.id, content, is_error: !call.ok };
}

function messagesOf({ turns, additions }: ModelRequest): MessageParam[] {
  const messages: { role: Turn["role"]; content: ContentBlockParam[] }[] = [];
  const add = (role: Turn["role"], content: ContentBlockParam[]): void => {
    const last = messages.at(-1);
    if (last?.role === role) last.content.push(...content);
    else if (content.length > 0) messages.push({ role, content });
  };
  for (const turn of turns) {
    add(turn.role, turn.role === "user" ? contentOf(turn) : assistantBlocks(turn));
    const calls = turn.role === "user" ? [] : turn.calls;
    for (const call of calls) add("user", [resultOf(call, additions?.get(call))]);
    for (const call of calls) if (additions?.has(call)) add("user", contentOf(call));
  }
  // The last mark writes the cache; the one before finds the previous request's, however many blocks lie between.
  for (const { content } of messages.filter(({ role }) => role === "user").slice(-2)) {
    Object.assign(content.at(-1) ?? {}, CACHED);
  }
  return messages;
}

/** A union at the top of a schema would fail the whole request. */
function toolOf({ name, description, parameters }: OfferedTool): Tool {
  const { anyOf: _any, oneOf: _one, allOf: _all, ...schema } = parameters;
  return { name, description, input_schema: { ...schema, type: "object" } };
}

/** Deferred tools are no part of the cached prefix, so the list can grow by them. */
function toolsOf(request: ModelRequest): Tool[] {
  const added = addedTools(request);
  const first = request.tools.filter(({ name }) => !added.has(name)).map(toolOf);
  const later = request.tools.filter(({ name }) => added.has(name)).map(toolOf);
  if (!request.additions) return first;
  return [...first, PLACEHOLDER_TOOL, ...later.map((tool) => ({ ...tool, defer_loading: true }))];
}

function body(asked: ModelRequest, options: WireOptions): MessageCreateParamsStreaming {
  const { model, reasoning, temperature } = options;
  const maxOutputTokens =
    options.maxOutputTokens ?? Math.min(describeModel(model).maxOutputTokens ?? USUAL_LIMIT, USUAL_LIMIT);
  const request: MessageCreateParamsStreaming = {
    model,
    max_tokens: maxOutputTokens,
    system: [{ type: "text", text: asked.system, ...CACHED }],
    tools: asked.tools.length > 0 ? toolsOf(asked) : undefined,
    messages: messagesOf(asked),
    stream: true,
    ...(temperature !== undefined && { temperature }),
  };
  // Unless a summary is asked for, the newer models think with nothing to show for the wait.
  const thinking = { type: "adaptive", display: "summarized" } as const;
  if (!reasoning) return THINKS_UNASKED.test(model) ? { ...request, thinking } : request;
  if (ADAPTIVE.test(model)) return { ...request, thinking, output_config: { effort: reasoning } };
  const budget_tokens = Math.max(LEAST_THINKING, Math.floor(maxOutputTokens * THINKING_SHARE[reasoning]));
  return { ...request, thinking: { type: "enabled", budget_tokens } };
}

/** A block as it streams in, with the JSON text of a call's input so far. */
type OpenBlock = ContentBlock & { json?: string };

function replayOf(blocks: OpenBlock[]): Replay {
  let calls = 0;
  return blocks.flatMap((block): Replay => {
    if (block.type === "tool_use") return [calls++];
    if (block.type === "text") return textBlocks(block.text);
    return block.type === "redacted_thinking" || (block.type === "thinking" && block.signature) ? [block] : [];
  });
}

async function read(
  events: AsyncIterable<RawMessageStreamEvent>,
  onDelta: (delta: Delta) => void,
): Promise<Reply | undefined> {
  const open = new Map<number, OpenBlock>();
  const counts: Partial<MessageDeltaUsage> = {};
  const count = (usage?: object): unknown =>
    Object.assign(counts, Object.fromEntries(Object.entries(usage ?? {}).filter(([, value]) => value)));
  const start = (block: ContentBlock, index: number): void => {
    open.set(index, block);
    if (block.type === "text") onDelta({ type: "text", text: block.text });
    if (block.type === "thinking") onDelta({ type: "reasoning", text: block.thinking });
  };
  let messageId: string | undefined;
  let stop: string | undefined;
  for await (const event of events) {
    if (event.type === "message_start" && !stop) {
      // A gateway that retries may splice a second reply into the first, and neither can then be trusted.
      if (open.size > 0 && event.message.id !== messageId) return undefined;
      messageId = event.message.id;
      stop = event.message.stop_reason ?? undefined;
      event.message.content?.forEach(start);
      count(event.message.usage);
    } else if (event.type === "message_start" && event.message.id !== messageId) break;
    else if (event.type === "content_block_start") start(event.content_block, event.index);
    else if (event.type === "content_block_delta") extend(open.get(event.index), event, onDelta);
    else if (event.type === "message_stop") stop ??= "end_turn";
    else if (event.type === "message_delta") {
      stop = event.delta.stop_reason ?? stop;
      count(event.usage);
    }
  }
  if (!stop) return undefined;
  const blocks = [...open.values()];
  const cached = counts.cache_read_input_tokens ?? 0;
  const input = (counts.input_tokens ?? 0) + (counts.cache_creation_input_tokens ?? 0) + cached;
  return {
    calls: blocks
      .filter((block) => block.type === "tool_use")
      .map(({ id, name, input, json }) => ({
        id,
        name,
        arguments: (json !== "{}" && json) || givenInput(input) || (json ?? ""),
      })),
    cutBy: CUT_BY.get(stop),
    replay: replayOf(blocks),
    usage: { input, output: counts.output_tokens ?? 0, cached },
    billing: { written: counts.cache_creation_input_tokens ?? 0 },
  };
}

/** Each call starts with `{}`, which says nothing of whether its arguments were finished. */
const givenInput = (input: unknown): string => JSON.stringify(input ?? {}).replace(/^\{\}$/, "");

function extend(
  block: OpenBlock | undefined,
  { delta }: Extract<RawMessageStreamEvent, { type: "content_block_delta" }>,
  onDelta: (delta: Delta) => void,
): void {
  if (delta.type === "input_json_delta" && block?.type === "tool_use") {
    block.json = (block.json ?? "") + delta.partial_json;
  } else if (delta.type === "text_delta" && block?.type === "text") {
    block.text = (block.text ?? "") + delta.text;
    onDelta({ type: "text", text: delta.text });
  } else if (delta.type === "thinking_delta" && block?.type === "thinking") {
    block.thinking = (block.thinking ?? "") + delta.thinking;
    onDelta({ type: "reasoning", text: delta.thinking });
  } else if (delta.type === "signature_delta" && block?.type === "thinking") {
    block.signature = (block.signature ?? "") + delta.signature;
  }
}

/** Anthropic's Messages API. */
export const wire: Wire<RawMessageStreamEvent> = {
  body,
  addsTools: (model) => DEFERS_TOOLS.test(model),
  optional: [
    "temperature",
    "output_config",
    "thinking.display",
    "thinking",
    "system.*.cache_control",
    "messages.*.content.*.cache_control",
  ],
  limit: ["max_tokens"],
  send: sendMessages,
  read,
};
