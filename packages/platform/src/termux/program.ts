import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { LyraError, say } from "@lyra/tool-schemas";
import { formatBytes } from "../text.ts";

const OUTPUT_LIMIT = 16 * 1024 * 1024;

export type Command = [program: string, ...args: string[]];

export interface ProgramOptions {
  env: NodeJS.ProcessEnv;
  seconds: number;
  signal?: AbortSignal;
  /** Standard input, which is then closed. Give text this way: as an argument it passes through dash's `echo`. */
  input?: string;
}

export interface Printed {
  /** It exited with 0. */
  ok: boolean;
  stdout: string;
  stderr: string;
}

/** Looks on the `PATH`, then in `folders`, which start from the home folder. */
export function findProgram(env: NodeJS.ProcessEnv, program: string, ...folders: string[]): string | undefined {
  const { PATH = "", HOME = os.homedir() } = env;
  return [...PATH.split(path.delimiter), ...folders.map((folder) => path.resolve(HOME, folder))]
    .filter((folder) => path.isAbsolute(folder))
    .map((folder) => path.join(folder, program))
    .find((file) => fs.existsSync(file) && fs.statSync(file).isFile());
}

/** Runs one of Android's or Termux's small programs, any of which may hang. Past `seconds` it throws `timeout`. */
export async function runProgram([file, ...args]: Command, options: ProgramOptions): Promise<Printed> {
  const { env, seconds, signal, input } = options;
  const { spawn } = await import("node:child_process");
  signal?.throwIfAborted();
  // In a group of its own, since the part that hangs is a child of the script.
  const child = spawn(file, args, { env, detached: true });
  child.stdin.on("error", () => {}).end(input);
  const { promise, resolve, reject } = Promise.withResolvers<boolean>();
  function stop(reason: unknown): void {
    try {
      if (child.pid) process.kill(-child.pid, "SIGKILL");
    } catch {
      // It ended just now.
    }
    for (const stream of child.stdio) stream?.destroy();
    reject(reason);
  }
  const printed = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"] as const) {
    child[stream].setEncoding("utf8").on("data", (text: string) => {
      printed[stream] += text;
      if (printed[stream].length > OUTPUT_LIMIT)
        stop(new LyraError("too_large", say`${file} printed over ${formatBytes(OUTPUT_LIMIT)}. Ask for less.`));
    });
  }
  child.on("close", (code) => resolve(code === 0)).on("error", () => resolve(false));
  const cancel = (): void => stop(signal?.reason);
  const timer = setTimeout(
    stop,
    seconds * 1000,
    new LyraError("timeout", say`${file} gave no answer in ${seconds} s.`),
  );
  signal?.addEventListener("abort", cancel);
  try {
    return { ok: await promise, ...printed };
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", cancel);
  }
}

/** An Android system property, or nothing where it is unset or there is no Android. */
export async function readProperty(env: NodeJS.ProcessEnv, key: string): Promise<string | undefined> {
  const getprop = findProgram(env, "getprop", "/system/bin");
  const answer = getprop ? await runProgram([getprop, key], { env, seconds: 3 }).catch(() => undefined) : undefined;
  return answer?.stdout.trim() || undefined;
}
