import type { CompletionUsage } from "openai/resources/completions";
import { parseJson } from "../json.ts";
import { type Delta, END_OF_STREAM, type Fields, OUTPUT_LIMIT, type Reply } from "./wire.ts";

interface CallPiece {
  index?: number;
  id?: string;
  function?: { name?: string; arguments?: string | Fields } | null;
  extra_content?: unknown;
}

/** Mistral's reasoning models send lists of these in place of text. */
interface ContentPart {
  text?: string;
  thinking?: ContentPart[];
}

interface ReasoningDetail {
  type: string;
  index?: number;
  text?: string;
  summary?: string;
}

type ChatUsage = CompletionUsage & {
  prompt_cache_hit_tokens?: number;
  cached_tokens?: number;
  /** OpenRouter's bill in dollars. With a key of one's own there, the model's maker bills the rest. */
  cost?: unknown;
  is_byok?: boolean;
  cost_details?: { upstream_inference_cost?: number | null };
};

/** Looser than the SDK's type, since the other servers leave out or add much. */
export interface ChatChunk {
  choices?: {
    delta?: {
      content?: string | ContentPart[];
      refusal?: string;
      reasoning?: string;
      reasoning_content?: string;
      reasoning_details?: ReasoningDetail[];
      tool_calls?: CallPiece[];
    };
    finish_reason?: string;
    usage?: ChatUsage;
  }[];
  usage?: ChatUsage;
  x_groq?: { usage?: ChatUsage };
}

export interface ChatReplay {
  /** The field in which the reasoning came, and so goes back. */
  field?: "reasoning" | "reasoning_content";
  /** OpenRouter's signed reasoning. */
  details?: ReasoningDetail[];
  /** Each call's `extra_content`, where Gemini keeps its signature. */
  extras?: unknown[];
}

type OpenCall = Reply["calls"][number] & { index?: number; extra?: unknown; first?: string; last?: string };

const CUT_BY = new Map([
  ["length", OUTPUT_LIMIT],
  ["model_length", OUTPUT_LIMIT],
  ["content_filter", "content_filter"],
  ["sensitive", "sensitive"],
]);

/** Servers number parallel calls all alike or not at all, and leave ids out, repeat them or change them. */
function addPiece(calls: OpenCall[], { index, id, function: given, extra_content }: CallPiece): void {
  const piece = given ?? {};
  const neighbours = calls.filter((call) => index == null || call.index === index);
  const text = typeof piece.arguments === "string" ? piece.arguments : JSON.stringify(piece.arguments ?? undefined);
  let call = neighbours.findLast((call) => id && call.id === id) ?? neighbours.at(-1);
  const follows = (open: OpenCall): boolean =>
    id && open.id ? id !== open.id : open.name !== piece.name || (!!text && parseJson(open.arguments) !== undefined);
  if (!call || (piece.name && call.name && follows(call))) {
    call = { index, name: "", arguments: "" };
    calls.push(call);
  }
  call.id ||= id;
  call.name ||= piece.name ?? "";
  call.arguments += text ?? "";
  call.extra ??= extra_content;
  call.first ||= text;
  call.last = text || call.last;
}

/** Some servers send all the arguments so far in each piece. */
function argumentsOf({ arguments: joined, first = "", last = "" }: OpenCall): string {
  const grew = last.length > first.length && last.startsWith(first);
  return grew && parseJson(joined) === undefined && parseJson(last) !== undefined ? last : joined;
}

function addDetail(details: ReasoningDetail[], detail: ReasoningDetail): void {
  const last = details.at(-1);
  if (last?.type !== detail.type || last.index !== detail.index || detail.type === "reasoning.encrypted") {
    details.push(detail);
    return;
  }
  const key = detail.type === "reasoning.summary" ? "summary" : "text";
  const given = Object.entries(detail).filter(([, value]) => value);
  Object.assign(last, Object.fromEntries(given), { [key]: (last[key] ?? "") + (detail[key] ?? "") });
}

function report(content: string | ContentPart[], type: Delta["type"], onDelta: (delta: Delta) => void): void {
  for (const { text, thinking } of typeof content === "string" ? [{ text: content } as ContentPart] : content) {
    if (text) onDelta({ type, text });
    if (thinking) report(thinking, "reasoning", onDelta);
  }
}

function billOf({ cost, is_byok, cost_details }: ChatUsage): number | undefined {
  if (typeof cost !== "number" || cost < 0) return undefined;
  return cost + ((is_byok && Number(cost_details?.upstream_inference_cost)) || 0);
}

export async function readChat(
  chunks: AsyncIterable<ChatChunk>,
  onDelta: (delta: Delta) => void,
): Promise<Reply | undefined> {
  const calls: OpenCall[] = [];
  const replay: ChatReplay = {};
  let usage: ChatUsage | undefined;
  let finish: string | undefined;
  for await (const chunk of chunks) {
    const choice = chunk.choices?.[0];
    const delta = choice?.delta ?? {};
    const field = delta.reasoning_content ? "reasoning_content" : "reasoning";
    if (delta[field]) replay.field = field;
    report(delta[field] ?? "", "reasoning", onDelta);
    report(delta.content || delta.refusal || "", "text", onDelta);
    for (const detail of delta.reasoning_details ?? []) {
      replay.details ??= [];
      addDetail(replay.details, detail);
    }
    for (const piece of delta.tool_calls ?? []) addPiece(calls, piece);
    usage = chunk.usage ?? choice?.usage ?? chunk.x_groq?.usage ?? usage;
    finish = choice?.finish_reason || finish || (chunk === END_OF_STREAM ? "stop" : undefined);
  }
  if (!finish || /^(error|network_error|insufficient_system_resource)$/.test(finish)) return undefined;
  const named = calls.filter((call) => call.name || call.arguments);
  if (named.some((call) => call.extra)) replay.extras = named.map((call) => call.extra);
  return {
    calls: named.map((call) => ({ id: call.id, name: call.name, arguments: argumentsOf(call) })),
    cutBy: CUT_BY.get(finish),
    replay,
    billing: usage && { written: usage.prompt_tokens_details?.cache_write_tokens, dollars: billOf(usage) },
    usage: usage && {
      input: usage.prompt_tokens ?? 0,
      // xAI counts reasoning only in the total.
      output: Math.max(usage.completion_tokens ?? 0, (usage.total_tokens ?? 0) - (usage.prompt_tokens ?? 0)),
      cached: usage.prompt_tokens_details?.cached_tokens ?? usage.prompt_cache_hit_tokens ?? usage.cached_tokens ?? 0,
    },
  };
}
