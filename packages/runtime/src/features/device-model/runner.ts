import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { type Model, ModelError } from "@lyra/agent-core";
import { LyraError, reasonFor, say } from "@lyra/tool-schemas";
import type { Core } from "../../kernel/core.ts";
import type { ModelProfile } from "../../kernel/settings/schema.ts";
import { findServer } from "./program.ts";
import { type Server, startServer } from "./server.ts";
import { ServerError } from "./steps/client.ts";
import { createReplier } from "./steps/reply.ts";

const DEFAULT_WINDOW = 8192;
// A small model can repeat itself for ever, and at a phone's speed this is already minutes.
const DEFAULT_OUTPUT_TOKENS = 1024;
const IDLE_MS = 10 * 60_000;
// At llama.cpp's usual temperature, file names get misspelt.
const DEFAULT_TEMPERATURE = 0;

type Loaded = { key: string; server: Server; replier: ReturnType<typeof createReplier> };

/** What one model has read is of no use to another, or to the same file once replaced. */
function cacheName(file: string): string {
  const { size, mtimeMs } = fs.statSync(file);
  return `${createHash("sha256").update(`${size} ${mtimeMs} ${file}`).digest("hex").slice(0, 16)}.cache`;
}

/** Android may kill the server at any moment, and the next try starts another. */
function explained(error: unknown): unknown {
  if (error instanceof ModelError) return error;
  const what = say`llama-server failed: ${reasonFor(error)}`;
  if (error instanceof ServerError) return new ModelError("none", what, say`Update llama.cpp, or try another model.`);
  return new ModelError("retry", what, say`Free some memory, then try again.`);
}

/** Loads the GGUF `file` of a profile, unless it is loaded, and gives it as a model. */
export type LocalModelLoader = (profile: ModelProfile, file: string) => Promise<Model>;

/** Keeps one model in memory at a time, until it has been idle for a while or the runtime closes. */
export function createRunner(core: Core, idleMs = IDLE_MS): LocalModelLoader {
  let loaded: Loaded | undefined;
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

  async function load(file: string, contextWindow: number, signal: AbortSignal): Promise<Loaded> {
    signal.throwIfAborted();
    const key = `${contextWindow} ${file}`;
    if (loaded?.key === key && loaded.server.running()) return loaded;
    await unload();
    const program = findServer(core);
    if (!program || !fs.existsSync(file)) {
      const missing = program ? file : "llama-server";
      throw new LyraError("unavailable", say`${missing} is missing.`, { next: { topic: "set-up-local-model" } });
    }
    const cacheFolder = core.dataPath("models", "prompt-cache");
    fs.mkdirSync(cacheFolder, { recursive: true, mode: 0o700 });
    const server = await startServer({ program, file, contextWindow, cacheFolder, env: core.agentEnv(), signal });
    const cacheFile = path.join(cacheFolder, cacheName(file));
    loaded = { key, server, replier: createReplier(server, { cacheFile, places: core.places }) };
    return loaded;
  }

  core.onClose(() => {
    closing.abort();
    return inTurn(unload);
  });

  return async (profile, file) => {
    const { model, contextWindow = DEFAULT_WINDOW, maxOutputTokens = DEFAULT_OUTPUT_TOKENS } = profile;
    const settings = { maxOutputTokens, temperature: profile.temperature ?? DEFAULT_TEMPERATURE };
    const using = <Result>(signal: AbortSignal, work: (now: Loaded) => Result | Promise<Result>): Promise<Result> =>
      inTurn(async () => {
        const now = await load(file, contextWindow, signal);
        clearTimeout(idle);
        try {
          return await work(now);
        } finally {
          idle = setTimeout(() => inTurn(unload), idleMs).unref();
        }
      });
    return {
      api: "llama.cpp",
      model,
      contextWindow: await using(closing.signal, ({ server }) => server.contextWindow),
      vision: false,
      picksTools: true,
      // By now the server may be another one: the first was idle too long, or Android killed it.
      reply(request, signal, ...listeners) {
        const stop = AbortSignal.any([signal, closing.signal]);
        return using(stop, ({ replier }) =>
          replier(settings)(request, stop, ...listeners).catch((error: unknown) => {
            throw stop.aborted ? error : explained(error);
          }),
        );
      },
    };
  };
}
