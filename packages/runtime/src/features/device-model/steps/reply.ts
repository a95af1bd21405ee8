import { type Model, ModelError, type ModelRequest } from "@lyra/agent-core";
import type { Places } from "../../../kernel/places.ts";
import type { Server } from "../server.ts";
import { type CompletionEvent, createClient } from "./client.ts";
import { type Layout, learnLayout, tokenize } from "./layout.ts";
import { modelView } from "./model-view.ts";
import { withoutAbsolutePaths } from "./paths.ts";
import { systemText } from "./prompt.ts";
import { loadPromptCache } from "./prompt-cache.ts";
import { rulesFor, type StepRules } from "./rules.ts";
import { type Call, realCall } from "./shortcuts.ts";
import { type GeneratedStep, takeStep, type Write } from "./step.ts";

// Fewer tokens than this are read in a moment.
const WORTH_SHOWING = 200;
const LEAST_ROOM = 64;
// Hosts lay each report over the last.
const OVER = { message: "", done: undefined, total: undefined };

export interface ReplyOptions {
  /** Where the start of the prompt is kept, inside the server's `cacheFolder`. */
  cacheFile: string;
  places(): Places;
}

/** A step with the real tool's call in the place of a shortcut's. */
function asRealCall(step: GeneratedStep, tools: ModelRequest["tools"], { areaOf }: StepRules): GeneratedStep {
  const [call] = step.calls;
  if (!call || step.isCut) return step;
  const written: Call = { name: call.name, input: JSON.parse(call.arguments) };
  const real = realCall(written, tools, areaOf(written));
  if (!real) return step;
  return {
    ...step,
    calls: [{ name: real.name, arguments: JSON.stringify(real.input) }],
    replay: { ...step.replay, written },
  };
}

/** Gives the replies of one running server, one at a time. */
export function createReplier(
  server: Server,
  { cacheFile, places }: ReplyOptions,
): (settings: { maxOutputTokens: number; temperature: number }) => Model["reply"] {
  let layout: Layout | undefined;
  /** The start of the prompt that the server has last read. */
  let held: string | undefined;

  return ({ maxOutputTokens, temperature }) =>
    async (asked, signal, onDelta, onProgress) => {
      const request = withoutAbsolutePaths(modelView(asked), places());
      const client = createClient(server, signal);
      const usage = { input: 0, output: 0, cached: 0 };
      let read = 0;
      const showing =
        (message: string) =>
        ({ prompt_progress: progress }: CompletionEvent): void => {
          if (!progress || progress.total - progress.cache < WORTH_SHOWING) return;
          const [done, total] = [progress.processed - progress.cache, progress.total - progress.cache];
          onProgress?.(done < total ? { message, done, total } : OVER);
        };

      layout ??= await learnLayout(client);
      const { afterSystem, toModel, toUser } = layout;
      const system = systemText(request);
      const start = [...layout.start, ...(await tokenize(client, system)), ...afterSystem];

      const write: Write = async (dialogue, begun, limits, onPiece) => {
        const texts = await Promise.all([...dialogue, begun].map((text) => tokenize(client, text)));
        const prompt = start.concat(...texts.flatMap((text, at) => [at === 0 ? [] : at % 2 ? toModel : toUser, text]));
        const room = server.contextWindow - prompt.length;
        if (room < LEAST_ROOM) {
          const next = "Start a new conversation, or raise the profile's contextWindow.";
          throw new ModelError("shorten", "The conversation does not fit the model's context window", next);
        }
        if (held !== system && request.tools.length > 0) {
          read += await loadPromptCache(client, start, cacheFile, showing("Reading the instructions"));
        }
        held = system;
        const body = { prompt, temperature, n_predict: Math.min(maxOutputTokens, room), ...limits };
        const end = await client.complete(body, (piece) => {
          showing("Reading")(piece);
          onPiece?.(piece);
        });
        read += end.timings?.prompt_n ?? 0;
        usage.input = prompt.length;
        usage.cached = Math.max(0, prompt.length - read);
        usage.output += end.timings?.predicted_n ?? 0;
        return end;
      };

      const rules = rulesFor(request, places());
      const { isCut, ...step } = asRealCall(await takeStep(request, rules, write, onDelta), asked.tools, rules);
      return { ...step, usage, cutBy: isCut ? "output limit" : undefined };
    };
}
