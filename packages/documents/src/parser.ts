// This file stays beside parser-process.ts: the builds put both at the root of their folder.
import { type ChildProcess, fork } from "node:child_process";
import path from "node:path";
import type { Duplex } from "node:stream";
import { clip, formatBytes } from "@lyra/platform";
import { LyraError, say } from "@lyra/tool-schemas";
import type { Jobs } from "./parser/jobs.ts";
import { PIPE, receiveBytes, splitBytes } from "./parser/large-bytes.ts";
import { OUT_OF_MEMORY, type Reply, type Request } from "./parser/protocol.ts";

const MOST_SECONDS = 60;
// With its host's, that is the 400 MiB that a phone allows.
const MOST_MEMORY = 320 << 20;
// WebAssembly gives no memory back, so a process that a job left this large is not given another.
const MOST_HELD = 200 << 20;
const LARGE_INPUT = 16 << 20;
const IDLE_MS = 3000;
const HARMLESS = ["not_text", "bad_arguments", "not_found"];

export interface RunOptions {
  /** The file, as messages name it. */
  name: string;
  signal?: AbortSignal;
  seconds?: number;
  /** The memory that a large input takes in the host, which the job must do without. */
  hostBytes?: number;
}

/** Runs jobs one at a time in another process, which is killed when one takes too long or too much memory. */
export interface Parser {
  /** Input and output are copied as by `structuredClone`. Every failure is a `LyraError` that names the file. */
  run<Job extends keyof Jobs>(
    job: Job,
    input: Parameters<Jobs[Job]>[0],
    options: RunOptions,
  ): Promise<Awaited<ReturnType<Jobs[Job]>>>;
}

/** A process, since a worker's limits leave out buffers and WebAssembly, and one large allocation aborts its host. */
function start(memory: number): ChildProcess {
  const extension = path.extname(import.meta.filename);
  const child = fork(path.join(import.meta.dirname, `parser-process${extension}`), [String(memory)], {
    execArgv: [
      // V8 collects in time only if it knows of a limit.
      `--max-old-space-size=${Math.ceil((memory >> 20) * 0.75)}`,
      // Left alone, it lets garbage grow to several times what is in use.
      "--heap-growing-percent=30",
      // For `collectGarbage`, after which the memory must be free at once.
      "--expose-gc",
      "--no-concurrent-array-buffer-sweeping",
      ...(extension === ".ts" ? ["--conditions=lyra-source"] : []),
    ],
    // No secret goes where a stranger's file is parsed. Termux needs its own variables to start a program.
    env: Object.fromEntries(
      Object.entries(process.env).filter(([name]) =>
        /^(PATH|TMPDIR|TZ|PREFIX|LD_\w+|TERMUX\w+|ANDROID_\w+)$/.test(name),
      ),
    ),
    serialization: "advanced",
    stdio: ["ignore", "ignore", "pipe", "ipc", "pipe"],
  });
  // An idle one must not keep its host alive. During a job, the job's timer does.
  for (const handle of [child, child.channel, child.stderr, child.stdio?.[PIPE]])
    (handle as { unref(): void } | undefined)?.unref();
  child.stdio?.[PIPE]?.on("error", () => {});
  return child.on("error", () => {});
}

/** Its process starts with the first job and ends when idle, so there is nothing to close. */
export function createParser({ memory = MOST_MEMORY } = {}): Parser {
  let child: ChildProcess | undefined;
  let idle: NodeJS.Timeout | undefined;
  let queue: Promise<unknown> = Promise.resolve();

  function stop(): void {
    child?.kill("SIGKILL");
    child = undefined;
  }

  function send(job: string, input: unknown, options: RunOptions): Promise<unknown> {
    const { name, signal, seconds = MOST_SECONDS, hostBytes = 0 } = options;
    // An input that is far too large still reaches the job, which says so.
    const limit = memory - Math.min(hostBytes, memory / 3);
    signal?.throwIfAborted();
    clearTimeout(idle);
    // The job has less room for what earlier ones left, and afterwards the host needs the room to show the input.
    const needsOwnProcess = hostBytes > LARGE_INPUT;
    if (needsOwnProcess) stop();
    if (!child?.connected) child = start(memory);
    const running = child;
    const { promise, resolve, reject } = Promise.withResolvers();
    let complaints = "";
    const onComplaint = (bytes: Buffer): void => {
      complaints = (complaints + bytes).slice(-8000);
    };
    const pipe = running.stdio?.[PIPE] as Duplex;
    async function onReply(reply: Reply): Promise<void> {
      if ("damage" in reply)
        return reject(
          new LyraError("failed", say`${name} is damaged or cut short (${reply.damage}). Get a whole copy.`),
        );
      if (!("held" in reply)) return reject(new LyraError(reply.code, say`${name} ${reply.problem}`, reply.detail));
      const { value, piped, held } = reply;
      const whole = piped ? { ...(value as object), bytes: await receiveBytes(pipe, piped) } : value;
      if ((needsOwnProcess || held > MOST_HELD) && child === running) stop();
      resolve(whole);
    }
    const onEnd = (cause: unknown): void =>
      reject(
        complaints.includes(OUT_OF_MEMORY)
          ? new LyraError(
              "too_large",
              say`${name} needs over ${formatBytes(limit)} of memory. Try a smaller part or copy.`,
            )
          : new LyraError(
              "unavailable",
              say`${name} was not read: the reader stopped (${clip(String(cause ?? "killed"), 200)}). Try again.`,
            ),
      );
    const onAbort = (): void => reject(signal?.reason);
    const timer = setTimeout(
      () => reject(new LyraError("timeout", say`${name} took over ${seconds} s. Try a smaller part or copy.`)),
      seconds * 1000,
    );
    signal?.addEventListener("abort", onAbort);
    running.stderr?.on("data", onComplaint);
    const { rest, bytes } = splitBytes(input);
    // A failure to send means that the process has ended, which `close` explains better.
    running
      .on("message", onReply)
      .on("close", onEnd)
      .on("error", onEnd)
      .send?.({ job, input: rest, piped: bytes?.length, limit } satisfies Request, () => {});
    if (bytes) pipe?.write(bytes);
    // After a failure a parser's state cannot be trusted, unless it only turned the file down.
    promise.catch((error) => HARMLESS.includes(error?.code) || stop());
    return promise.finally(() => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", onAbort);
      running.stderr?.off("data", onComplaint);
      running.off("message", onReply).off("close", onEnd).off("error", onEnd);
      idle = setTimeout(stop, IDLE_MS).unref();
    });
  }

  return {
    run(job, input, options) {
      const result = queue.then(() => send(job, input, options));
      queue = result.catch(() => {});
      return result as Promise<never>;
    },
  };
}
