import { constants } from "node:os";
import { LyraError, type OutputCapture } from "@lyra/tool-schemas";
import type { ClientChannel } from "ssh2";
import type { ConnectOptions } from "../account.ts";
import { connectionFailure } from "../failures.ts";
import { watch } from "../watchdog.ts";
import { createKiller, type Killer } from "./kill.ts";
import type { SshLease } from "./pool.ts";

export interface RemoteCommand extends ConnectOptions {
  script: string;
  input: string;
  seconds: number;
  capture(): OutputCapture;
}

type Ending = "closed" | "timeout" | "cancelled";

// Once the shell has exited, a child that holds its output is waited for only while it is noisy, and not for long.
const DRAIN_QUIET_MS = 1000;
const DRAIN_MAX_MS = 10_000;
const MAY_BE_RUNNING = "It may still be running on the server: check before running it again.";

/** Runs one script, and gives `{exit_code, stdout, stderr}`. The lease is released whatever happens. */
export async function execute(lease: SshLease, command: RemoteCommand): Promise<object> {
  const { socket, endpoint } = lease;
  let sound = false;
  try {
    const running = await watch(endpoint, { ...command, traffic: () => socket.bytesRead }, () => start(lease, command));
    const { ending, exitCode, output } = await running.result;
    sound = ending === "closed" && socket.writable;
    if (exitCode !== undefined || sound) return { exit_code: exitCode ?? null, ...output };
    const content = { exit_code: null, ...output };
    if (ending === "closed") {
      const message = `The connection to ${endpoint.address} was lost while the command ran. ${MAY_BE_RUNNING}`;
      throw new LyraError("outcome_unknown", message, { content });
    }
    const what = ending === "timeout" ? `Timed out after ${command.seconds} s.` : "Cancelled.";
    throw new LyraError(ending, `${what} ${(await running.kill()) ? "It was killed." : MAY_BE_RUNNING}`, { content });
  } finally {
    lease.release(sound);
  }
}

interface Running {
  result: ReturnType<typeof follow>;
  kill(): Promise<boolean>;
}

function start(lease: SshLease, command: RemoteCommand): Promise<Running> {
  const killer = createKiller(lease);
  return new Promise((resolve, reject) => {
    lease.client.exec(killer.prefix + command.script, (error, channel) => {
      if (error) return reject(connectionFailure(error, lease.endpoint));
      // At once, since a quick command's exit can come in the same packet as its start.
      resolve({ result: follow(channel, command, killer), kill: () => killer.kill(channel) });
    });
  });
}

async function follow(
  channel: ClientChannel,
  { input, seconds, signal, capture }: RemoteCommand,
  { filter }: Killer,
): Promise<{ ending: Ending; exitCode?: number; output: object }> {
  const output = capture();
  const { promise, resolve } = Promise.withResolvers<Ending>();
  const cancel = (): void => resolve("cancelled");
  const timers = [setTimeout(resolve, seconds * 1000, "timeout")];
  let quiet: NodeJS.Timeout | undefined;
  let exitCode: number | undefined;

  for (const [name, stream] of [
    ["stdout", channel],
    ["stderr", channel.stderr],
  ] as const) {
    stream.on("data", (bytes: Buffer) => {
      const own = name === "stderr" ? filter(bytes) : bytes;
      if (own.length > 0) output.write(name, own);
      quiet?.refresh();
    });
  }
  channel.once("exit", (code: number | null, killedBy?: NodeJS.Signals) => {
    exitCode = code ?? 128 + (constants.signals[killedBy ?? "SIGKILL"] ?? 0);
    quiet = setTimeout(resolve, DRAIN_QUIET_MS, "timeout");
    timers.push(quiet, setTimeout(resolve, DRAIN_MAX_MS, "timeout"));
  });
  // An error only says that the command left its input unread.
  channel.on("error", () => {}).once("close", () => setImmediate(resolve, "closed"));
  signal?.addEventListener("abort", cancel);
  channel.end(input);

  const ending = await promise;
  for (const timer of timers) clearTimeout(timer);
  signal?.removeEventListener("abort", cancel);
  for (const stream of [channel, channel.stderr]) stream.removeAllListeners("data");
  channel.removeAllListeners("exit");
  return { ending, exitCode, output: await output.end() };
}
