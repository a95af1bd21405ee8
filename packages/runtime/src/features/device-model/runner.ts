import fs from "node:fs";
import { createModel, type Model } from "@lyra/agent-core";
import { LyraError } from "@lyra/tool-schemas";
import { hint } from "@lyra/tool-schemas/internal";
import type { Core } from "../../kernel/core.ts";
import type { ModelProfile } from "../../kernel/settings/schema.ts";
import { findServer } from "./program.ts";
import { type Server, startServer } from "./server.ts";

const DEFAULT_WINDOW = 8192;
// A small model can repeat itself for ever, and at a phone's speed this is already minutes.
const DEFAULT_OUTPUT_TOKENS = 1024;
const IDLE_MS = 10 * 60_000;
// Thinking would fill the window, and at llama.cpp's usual temperature file names get misspelt.
const BODY = { temperature: 0.2, chat_template_kwargs: { enable_thinking: false } };

/** Loads the GGUF `file` of a profile, unless it is loaded, and gives it as a model. */
export type Runner = (profile: ModelProfile, file: string) => Promise<Model>;

/** Keeps one model in memory at a time, until it has been idle for a while or the runtime closes. */
export function createRunner(core: Core, idleMs = IDLE_MS): Runner {
  let loaded: { key: string; server: Server } | undefined;
  let queue: Promise<unknown> = Promise.resolve();
  let idle: NodeJS.Timeout | undefined;
  const closing = new AbortController();

  /** The server has one slot, so nothing is lost by taking turns, and no model is unloaded under a reply. */
  function inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = queue.then(work);
    queue = result.catch(() => {});
    return result;
  }

  async function unload(): Promise<void> {
    clearTimeout(idle);
    await loaded?.server.stop();
    loaded = undefined;
  }

  async function load(file: string, contextWindow: number, signal: AbortSignal): Promise<Server> {
    signal.throwIfAborted();
    const key = `${contextWindow} ${file}`;
    if (loaded?.key === key && loaded.server.running()) return loaded.server;
    await unload();
    const program = findServer(core);
    if (!program || !fs.existsSync(file)) {
      const missing = program ? file : "llama-server";
      throw new LyraError("unavailable", `${missing} is missing.${hint("set-up-local-model")}`);
    }
    loaded = { key, server: await startServer({ program, file, contextWindow, env: core.agentEnv(), signal }) };
    return loaded.server;
  }

  core.onClose(() => {
    closing.abort();
    return inTurn(unload);
  });

  return async ({ model, contextWindow = DEFAULT_WINDOW, maxOutputTokens = DEFAULT_OUTPUT_TOKENS }, file) => {
    const using = <Result>(signal: AbortSignal, work: (model: Model) => Result | Promise<Result>): Promise<Result> =>
      inTurn(async () => {
        const server = await load(file, contextWindow, signal);
        clearTimeout(idle);
        try {
          return await work(
            createModel({ ...server, api: "openai-chat", model, maxOutputTokens, vision: false, body: BODY }),
          );
        } finally {
          idle = setTimeout(() => inTurn(unload), idleMs).unref();
        }
      });
    return {
      ...(await using(closing.signal, (first) => first)),
      // By now the server may be another one: the first was idle too long, or Android killed it.
      reply(request, signal, onDelta) {
        const stop = AbortSignal.any([signal, closing.signal]);
        return using(stop, (current) => current.reply(request, stop, onDelta));
      },
    };
  };
}
