import { spawn } from "node:child_process";
import { randomBytes, randomInt } from "node:crypto";
import { once } from "node:events";
import net from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { codeOf } from "@lyra/platform";
import { LyraError, say } from "@lyra/tool-schemas";
import { fetchJson } from "@lyra/web-research/internal";
import { LINK_ADVICE } from "./program.ts";
import type { Address } from "./steps/client.ts";

const POLL_MS = 40;
const LOADING_MINUTES = 5;
const KEPT_LOG = 8000;

// The kernel closes Lyra's end of the pipe however Lyra dies, and the reader then kills the server's process group.
const TETHER = 'exec 3<&0; { read -r _ <&3; kill -9 0; } >/dev/null 2>&1 & exec "$@" </dev/null 3<&-';

// As variables, which an older llama.cpp ignores and the person can override.
const DEFAULTS = {
  // Old prompts would take up to 8 GiB of memory.
  LLAMA_ARG_CACHE_RAM: "0",
  // Progress is told, and a cancel noticed, after each batch.
  LLAMA_ARG_BATCH: "128",
};

export interface LlamaServerOptions {
  program: string;
  file: string;
  /** The window to ask for. A model that was trained on a smaller one gets that. */
  contextWindow: number;
  /** Where the server may keep what it has read of a prompt. */
  cacheFolder: string;
  env: Record<string, string>;
  signal: AbortSignal;
}

/** A `llama-server` with its model loaded. */
export interface Server extends Address {
  contextWindow: number;
  running(): boolean;
  stop(): Promise<void>;
}

interface Properties {
  default_generation_settings: { n_ctx: number };
}

/** Below the ports that the system hands out, one of which any connection could take before the server binds it. */
async function freePort(): Promise<number> {
  const port = randomInt(10_000, 20_000);
  const probe = net.createServer().listen(port, "127.0.0.1");
  try {
    await once(probe, "listening");
  } catch (error) {
    if (codeOf(error) === "EADDRINUSE") return freePort();
    throw error;
  }
  await once(probe.close(), "close");
  return port;
}

function loadFailure(file: string, log: string): LyraError {
  if (LINK_ADVICE.when.test(log)) return new LyraError("unavailable", LINK_ADVICE.text);
  const lines = log.trim().split("\n");
  const reason = lines.find((line) => /\berror\b/i.test(line)) ?? lines.at(-1);
  return new LyraError(
    "failed",
    say`llama-server stopped while loading ${file} (${reason || say`it was killed`}). Update llama.cpp, free some memory, or use another model.`,
    { next: { topic: "pick-model" } },
  );
}

/** Starts a server on loopback, behind a new random key, and waits until it is healthy. It dies with this process. */
export async function startServer(options: LlamaServerOptions): Promise<Server> {
  const { program, file, signal } = options;
  const [port, apiKey] = [await freePort(), randomBytes(24).toString("hex")];
  const origin = `http://127.0.0.1:${port}`;
  const flags = ["-m", file, "-c", `${options.contextWindow}`, "--host", "127.0.0.1", "--port", `${port}`];
  flags.push("--slot-save-path", options.cacheFolder);
  const child = spawn(
    "sh",
    ["-c", TETHER, "sh", program, ...flags, "-np", "1", "--jinja", "--no-webui", "--no-warmup"],
    {
      // Other users can read a command line, but not the environment.
      env: { ...DEFAULTS, ...options.env, LLAMA_API_KEY: apiKey },
      stdio: ["pipe", "ignore", "pipe"],
      // In a group of its own, Ctrl-C stops a reply and leaves the model loaded.
      detached: true,
    },
  );
  await once(child, "spawn");
  const ended = once(child, "close");
  let log = "";
  child.stderr.setEncoding("utf8").on("data", (text: string) => {
    log = (log + text).slice(-KEPT_LOG);
  });
  const running = (): boolean => child.exitCode === null && child.signalCode === null;
  async function stop(): Promise<void> {
    child.stdin.destroy();
    await ended;
  }

  // It answers 503 until the model is loaded.
  const request = { headers: { authorization: `Bearer ${apiKey}` }, signal };
  const deadline = Date.now() + LOADING_MINUTES * 60_000;
  while (running() && !signal.aborted && Date.now() < deadline) {
    const properties = (await fetchJson(`${origin}/props`, request).catch(() => {})) as Properties | undefined;
    const contextWindow = properties?.default_generation_settings.n_ctx;
    if (contextWindow) return { origin, apiKey, contextWindow, running, stop };
    await sleep(POLL_MS);
  }
  const hung = running();
  await stop();
  signal.throwIfAborted();
  throw loadFailure(file, hung ? `not ready after ${LOADING_MINUTES} minutes` : log);
}
