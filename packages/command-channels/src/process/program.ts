import { LyraError } from "@lyra/tool-schemas";
import type { Host } from "../host.ts";
import { type Limits, within } from "../runner.ts";
import { sendSignal } from "./stop.ts";

const OUTPUT_LIMIT = 1024 * 1024;

/** Runs one of Android's or Termux's small programs, any of which may hang, and gives what it printed. */
export async function runProgram(
  host: Pick<Host, "env">,
  [file, ...args]: [string, ...string[]],
  limits: Limits,
): Promise<{ ok: boolean; stdout: string; stderr: string }> {
  const { spawn } = await import("node:child_process");
  const child = spawn(file, args, { env: host.env(), detached: true, stdio: ["ignore", "pipe", "pipe"] });
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"] as const) {
    child[stream].setEncoding("utf8").on("data", (text: string) => {
      if (output[stream].length < OUTPUT_LIMIT) output[stream] += text;
    });
  }
  const closed = new Promise<boolean>((resolve) => {
    child.on("close", (code) => resolve(code === 0)).on("error", () => resolve(false));
  });
  const ok = await within(closed, limits);
  if (ok !== undefined) return { ok, ...output };
  if (child.pid) sendSignal(-child.pid, "SIGKILL");
  child.stdout.destroy();
  child.stderr.destroy();
  limits.signal?.throwIfAborted();
  throw new LyraError("timeout", `${file} gave no answer in ${limits.seconds} s.`);
}
