import type { Media } from "@lyra/tool-schemas";
import { addArgument, type PartialArgument } from "./gemini-arguments.ts";
import { geminiParameters } from "./gemini-schema.ts";
import {
  type AssistantTurn,
  type Delta,
  type Exchange,
  type Fields,
  labelled,
  type ModelRequest,
  OUTPUT_LIMIT,
  picturesOf,
  type Reply,
  type Turn,
  type Wire,
  type WireOptions,
} from "./wire.ts";

interface Part {
  text?: string;
  thought?: boolean;
  thoughtSignature?: string;
  functionCall?: { id?: string; name?: string; args?: Fields; partialArgs?: PartialArgument[]; willContinue?: boolean };
  functionResponse?: { id?: string; name: string; response: Fields; parts?: Part[] };
  inlineData?: { mimeType: string; data: string };
}

interface Chunk {
  candidates?: { content?: { parts?: Part[] }; finishReason?: string }[];
  promptFeedback?: { blockReason?: string };
  usageMetadata?: {
    promptTokenCount?: number;
    candidatesTokenCount?: number;
    thoughtsTokenCount?: number;
    cachedContentTokenCount?: number;
  };
}

interface Replay {
  /** The signature that came with the text. */
  signature?: string;
  calls: { id?: string; signature?: string }[];
}

type OpenCall = Replay["calls"][number] & { name: string; args: Fields; unfinished?: boolean };

const PLACEHOLDER_SIGNATURE = "skip_thought_signature_validator";
const THINKING_BUDGET = { low: 1024, medium: 8192, high: 24_576 };

// From Gemini 3 on, ids pair each call with its response, and a tool's pictures belong inside that.
const PAIRS_CALLS = /gemini-(?![12][.-])/;

const picture = ({ mime_type, data }: Media): Part => ({ inlineData: { mimeType: mime_type, data } });

const pictures = (media: Media[]): Part[] => labelled(media, (text) => ({ text }), picture);

/** A response's parts cannot be text, so the pictures' names join its output. */
function responseOf({ name, text, ok }: Exchange, id: string | undefined, media: Media[]): Part {
  const labels = media.flatMap((item, index) => (item.name ? [`[Picture ${index + 1}: ${item.name}]`] : []));
  const response = { [ok ? "output" : "error"]: [text, ...labels].join("\n") };
  return { functionResponse: { id, name, response, parts: media.length > 0 ? media.map(picture) : undefined } };
}

/** Parallel calls stay in one block, as only the first is signed. */
function exchangeParts(turn: AssistantTurn, isPaired: boolean): { said: Part[]; heard: Part[] } {
  const replay = turn.replay as Replay | undefined;
  const ids = turn.calls.map(({ id }, index) => replay?.calls[index]?.id ?? (isPaired ? id : undefined));
  const calls = turn.calls.map(({ name, input }, index) => ({
    functionCall: { id: ids[index], name, args: input },
    thoughtSignature: replay ? replay.calls[index]?.signature : PLACEHOLDER_SIGNATURE,
  }));
  const results = turn.calls.map((call, index) => responseOf(call, ids[index], isPaired ? call.media : []));
  return {
    said: [
      ...(turn.text || replay?.signature ? [{ text: turn.text, thoughtSignature: replay?.signature }] : []),
      ...calls,
    ],
    heard: isPaired ? results : [...results, ...pictures(picturesOf(turn.calls))],
  };
}

function contentsOf(turn: Turn, isPaired: boolean): { role: string; parts: Part[] }[] {
  if (turn.role === "user") return [{ role: "user", parts: [{ text: turn.text }, ...pictures(turn.media)] }];
  const { said, heard } = exchangeParts(turn, isPaired);
  return [{ role: "model", parts: said }, ...(heard.length > 0 ? [{ role: "user", parts: heard }] : [])];
}

function body({ system, tools, turns }: ModelRequest, options: WireOptions): object {
  const { model, maxOutputTokens, reasoning, temperature } = options;
  const functionDeclarations = tools.map((tool) => ({ ...tool, parameters: geminiParameters(tool.parameters) }));
  const effort =
    reasoning &&
    (/gemini-2/.test(model) ? { thinkingBudget: THINKING_BUDGET[reasoning] } : { thinkingLevel: reasoning });
  return {
    systemInstruction: { parts: [{ text: system }] },
    tools: tools.length > 0 ? [{ functionDeclarations }] : undefined,
    contents: turns.flatMap((turn) => contentsOf(turn, PAIRS_CALLS.test(model))),
    generationConfig: { maxOutputTokens, temperature, thinkingConfig: effort && { includeThoughts: true, ...effort } },
  };
}

/** A part with a name starts a call, and any other carries on the last. */
function addCallPart(calls: OpenCall[], part: NonNullable<Part["functionCall"]>, signature?: string): void {
  if (part.name) calls.push({ id: part.id, name: part.name, args: part.args ?? {} });
  const call = calls.at(-1);
  if (!call) return;
  call.signature ??= signature;
  call.unfinished = part.willContinue;
  for (const piece of part.partialArgs ?? []) addArgument(call.args, piece);
}

async function read(chunks: AsyncIterable<Chunk>, onDelta: (delta: Delta) => void): Promise<Reply | undefined> {
  const calls: OpenCall[] = [];
  let signature: string | undefined;
  let finish: string | undefined;
  let counts: Chunk["usageMetadata"] = {};
  for await (const { candidates, promptFeedback, usageMetadata } of chunks) {
    for (const { text, thought, thoughtSignature, functionCall } of candidates?.[0]?.content?.parts ?? []) {
      if (text) onDelta({ type: thought ? "reasoning" : "text", text });
      if (functionCall) addCallPart(calls, functionCall, thoughtSignature);
      else signature ??= thoughtSignature;
    }
    const blocked = promptFeedback?.blockReason?.replace(/.*UNSPECIFIED/, "");
    finish = blocked || finish || candidates?.[0]?.finishReason;
    counts = { ...counts, ...usageMetadata };
  }
  // A malformed call is a slip of the sampler, which another try usually mends.
  if (!finish || (finish === "MALFORMED_FUNCTION_CALL" && calls.length === 0)) return undefined;
  const cutBy = finish === "STOP" ? undefined : finish === "MAX_TOKENS" ? OUTPUT_LIMIT : finish;
  return {
    calls: calls.map(({ id, name, args, unfinished }) => ({
      id,
      name,
      arguments: unfinished && cutBy ? "" : JSON.stringify(args),
    })),
    cutBy,
    replay: { signature, calls: calls.map(({ id, signature }) => ({ id, signature })) } satisfies Replay,
    usage: {
      input: counts.promptTokenCount ?? 0,
      output: (counts.candidatesTokenCount ?? 0) + (counts.thoughtsTokenCount ?? 0),
      cached: counts.cachedContentTokenCount ?? 0,
    },
  };
}

/** Gemini's own API. */
export const wire: Wire<Chunk> = {
  body,
  optional: ["generationConfig.thinkingConfig", "generationConfig.temperature"],
  limit: ["generationConfig.maxOutputTokens"],
  send(connection, fields, signal, model) {
    const name = model.includes("/") ? model : `models/${model}`;
    return connection.events(`/v1beta/${name}:streamGenerateContent?alt=sse`, fields, signal);
  },
  read,
};
