import { type Model, ModelError } from "@lyra/agent-core";
import type { Places } from "../../../kernel/places.ts";
import type { Server } from "../server.ts";
import { type CompletionEvent, createClient } from "./client.ts";
import { type Ask, classify, type Job } from "./job.ts";
import { type Layout, learnLayout, tokenize } from "./layout.ts";
import { modelView } from "./model-view.ts";
import { withoutAbsolutePaths } from "./paths.ts";
import { type Dialogue, systemText } from "./prompt.ts";
import { loadPromptCache } from "./prompt-cache.ts";
import { situationOf } from "./situation.ts";
import { takeStep, type Write } from "./step.ts";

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

/** Gives the replies of one running server, one at a time. */
export function createReplier(
  server: Server,
  { cacheFile, places }: ReplyOptions,
): (settings: { maxOutputTokens: number; temperature: number }) => Model["reply"] {
  let layout: Layout | undefined;
  /** The start of the prompt that the server has last read. */
  let held: string | undefined;
  let classified: { request: string; job: Job } | undefined;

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
      const { start: opening, afterSystem, toModel, toUser } = layout;
      const system = systemText(request);

      async function complete(
        instructions: string,
        texts: Dialogue,
        limits: object,
        onPiece?: (piece: CompletionEvent) => void,
      ): ReturnType<Write> {
        const [first = [], ...turns] = await Promise.all(
          [instructions, ...texts].map((text) => tokenize(client, text)),
        );
        const start = [...opening, ...first, ...afterSystem];
        const prompt = start.concat(...turns.flatMap((text, at) => [at === 0 ? [] : at % 2 ? toModel : toUser, text]));
        const room = server.contextWindow - prompt.length;
        if (room < LEAST_ROOM) {
          const next = "Start a new conversation, or raise the profile's contextWindow.";
          throw new ModelError("shorten", "The conversation does not fit the model's context window", next);
        }
        const isMain = instructions === system;
        if (isMain && held !== system && request.tools.length > 0) {
          read += await loadPromptCache(client, start, cacheFile, showing("Reading the instructions"));
        }
        held = instructions;
        const body = { prompt, temperature, n_predict: Math.min(maxOutputTokens, room), ...limits };
        const end = await client.complete(body, (piece) => {
          showing("Reading")(piece);
          onPiece?.(piece);
        });
        read += end.timings?.prompt_n ?? 0;
        if (isMain) usage.input = prompt.length;
        usage.cached = Math.max(0, usage.input - read);
        usage.output += end.timings?.predicted_n ?? 0;
        return end;
      }
      const write: Write = (dialogue, begun, limits, onPiece) =>
        complete(system, [...dialogue, begun], limits, onPiece);
      const ask: Ask = async (instructions, dialogue, begun, grammar) =>
        (await complete(instructions, [...dialogue, begun], { grammar, temperature: 0 })).content;

      const situation = situationOf(request, places());
      const { named } = situation;
      const isOfFolders = named.length > 0 && !named.some(({ isFile }) => isFile) && request.tools.length > 0;
      if (isOfFolders && classified?.request !== situation.request)
        classified = { request: situation.request, job: await classify(situation.request, ask) };
      const job = isOfFolders ? classified?.job : undefined;
      const { isCut, ...step } = await takeStep(request, { situation, job, write, ask }, onDelta);
      return { ...step, usage, cutBy: isCut ? "output limit" : undefined };
    };
}
