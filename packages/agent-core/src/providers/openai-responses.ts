import type {
  FunctionTool,
  Response,
  ResponseCreateParamsStreaming,
  ResponseInputContent,
  ResponseInputItem,
  ResponseOutputItem,
  ResponseStreamEvent,
} from "openai/resources/responses/responses";
import { sendResponses } from "./openai-client.ts";
import {
  type AssistantTurn,
  addedTools,
  type Content,
  type Delta,
  dataUrl,
  labelled,
  type ModelRequest,
  type OfferedTool,
  OUTPUT_LIMIT,
  type Reply,
  type Wire,
  type WireOptions,
} from "./wire.ts";

/** A reply's items in their order, with a call standing as its place among the calls. */
type Replay = (ResponseInputItem | number)[];

// These refuse to be asked for encrypted reasoning.
const NEVER_REASONS = /^(gpt-[34]|chatgpt)|^gpt-.*-chat/;

const ADDS_TOOLS = /^gpt-(5\.[6-9]|[6-9])/;

// Strict mode, the default here, would make every optional argument required.
const toolOf = (tool: OfferedTool): FunctionTool => ({ type: "function", ...tool, strict: false });

function contentOf({ text, media }: Content): string | ResponseInputContent[] {
  const images = labelled(
    media,
    (label) => ({ type: "input_text", text: label }) as const,
    (item) => ({ type: "input_image", image_url: dataUrl(item), detail: "auto" }) as const,
  );
  return images.length > 0 ? [{ type: "input_text", text }, ...images] : text;
}

function assistantItems({ text, calls, replay }: AssistantTurn): ResponseInputItem[] {
  const made = calls.map(
    ({ id, name, input }) => ({ type: "function_call", call_id: id, name, arguments: JSON.stringify(input) }) as const,
  );
  // The model may have come here from Chat Completions, whose replay is no list.
  const items = (Array.isArray(replay) ? (replay as Replay) : undefined) ?? [
    ...(text ? [{ role: "assistant", content: text } as const] : []),
    ...made,
  ];
  return [
    ...items.flatMap((item) => (typeof item === "number" ? (made[item] ?? []) : item)),
    ...calls.map((call) => ({ type: "function_call_output", call_id: call.id, output: contentOf(call) }) as const),
  ];
}

/** The tools that a turn loaded, which follow its results and so leave the cached prefix as it was. */
function additionItems({ calls }: AssistantTurn, { tools, additions }: ModelRequest): ResponseInputItem[] {
  const names = calls.flatMap((call) => additions?.get(call) ?? []);
  if (names.length === 0) return [];
  const added = tools.filter(({ name }) => names.includes(name));
  return [{ type: "additional_tools", role: "developer", tools: added.map(toolOf) }];
}

function body(
  request: ModelRequest,
  { model, maxOutputTokens, reasoning, temperature }: WireOptions,
): ResponseCreateParamsStreaming {
  const added = addedTools(request);
  const tools = request.tools.filter(({ name }) => !added.has(name));
  return {
    model,
    instructions: request.system,
    tools: tools.length > 0 ? tools.map(toolOf) : undefined,
    input: request.turns.flatMap((turn) =>
      turn.role === "user"
        ? [{ role: "user" as const, content: contentOf(turn) }]
        : [...assistantItems(turn), ...additionItems(turn, request)],
    ),
    stream: true,
    store: false,
    include: NEVER_REASONS.test(model) ? undefined : ["reasoning.encrypted_content"],
    reasoning: reasoning && { effort: reasoning, summary: "auto" },
    max_output_tokens: maxOutputTokens,
    temperature,
  };
}

function textOf(item: ResponseOutputItem): string {
  if (item.type !== "message") return "";
  return (item.content ?? []).map((part) => (part.type === "refusal" ? part.refusal : part.text)).join("");
}

/** Nothing is stored at the provider, so an item's id, or reasoning that is not encrypted, would be "not found". */
function replayOf(items: ResponseOutputItem[]): Replay {
  let calls = 0;
  return items.flatMap((item): Replay => {
    if (item.type === "function_call") return [calls++];
    if (item.type === "message" && textOf(item))
      return [{ role: "assistant", content: textOf(item), phase: item.phase }];
    if (item.type !== "reasoning" || !item.encrypted_content) return [];
    return [
      { type: "reasoning", summary: item.summary, encrypted_content: item.encrypted_content } as ResponseInputItem,
    ];
  });
}

async function read(
  events: AsyncIterable<ResponseStreamEvent>,
  onDelta: (delta: Delta) => void,
): Promise<Reply | undefined> {
  // By place, since some gateways give an item a new id in every event.
  const streamed = new Map<number, ResponseOutputItem>();
  let said = "";
  let end: Response | undefined;
  for await (const event of events) {
    switch (event.type) {
      case "response.output_text.delta":
      case "response.refusal.delta":
        said += event.delta;
        onDelta({ type: "text", text: event.delta });
        break;
      case "response.reasoning_summary_text.delta":
      case "response.reasoning_text.delta":
        onDelta({ type: "reasoning", text: event.delta });
        break;
      case "response.output_item.added":
      case "response.output_item.done":
        streamed.set(event.output_index, event.item);
        break;
      case "response.function_call_arguments.delta":
      case "response.function_call_arguments.done": {
        const item = streamed.get(event.output_index);
        if (item?.type !== "function_call") break;
        item.arguments = "delta" in event ? (item.arguments ?? "") + event.delta : event.arguments || item.arguments;
        break;
      }
      case "response.completed":
      case "response.incomplete":
        end ??= event.response;
    }
  }
  if (!end) return undefined;
  const items = streamed.size > 0 ? [...streamed.values()] : (end.output ?? []);
  const written = items.map(textOf).join("");
  if (!said) onDelta({ type: "text", text: written });
  const { usage, incomplete_details: cut } = end;
  return {
    calls: items
      .filter((item) => item.type === "function_call")
      .map((call) => ({ id: call.call_id, name: call.name, arguments: call.arguments ?? "" })),
    cutBy: cut?.reason === "max_output_tokens" ? OUTPUT_LIMIT : cut?.reason,
    // Items that lack the text, as when a reply is cut short, cannot stand for it.
    replay: said && !written ? undefined : replayOf(items),
    usage: usage
      ? {
          input: usage.input_tokens,
          output: usage.output_tokens,
          cached: usage.input_tokens_details?.cached_tokens ?? 0,
        }
      : undefined,
    billing: { written: usage?.input_tokens_details?.cache_write_tokens },
  };
}

/** OpenAI's Responses API, used with nothing stored at the provider. */
export const wire: Wire<ResponseStreamEvent> = {
  body,
  // A gateway might drop the item without a word, and the tools with it.
  addsTools: (model, { hostname }) => ADDS_TOOLS.test(model) && hostname.endsWith(".openai.com"),
  // `store` is not among them: without it the provider would keep the conversation.
  optional: ["include", "reasoning.summary", "reasoning", "temperature", "tools.*.strict", "input.*.phase"],
  limit: ["max_output_tokens"],
  send: sendResponses,
  read,
};
