import { LyraError } from "@lyra/tool-schemas";
import { clip } from "@lyra/tool-schemas/internal";
import type { Host } from "../host.ts";
import { runProgram } from "../process/program.ts";
import type { Limits } from "../runner.ts";

const USE_TERMUX_API =
  "Install the Termux:API app from the same source as Termux, open it once, and let it run in the background.";

export function termuxApiMissing(host: Host, program: string): string | undefined {
  return host.find(program) ? undefined : `This needs Termux:API. In Termux: pkg install termux-api. ${USE_TERMUX_API}`;
}

/** Calls a Termux:API program that answers in JSON. Without its app, such a program hangs for ever. */
async function callTermuxApi(
  host: Host,
  command: [string, ...string[]],
  limits: Limits,
): Promise<Record<string, unknown>> {
  const [program] = command;
  const missing = termuxApiMissing(host, program);
  if (missing) throw new LyraError("unavailable", missing);
  if (await appIsAbsent(host, limits.signal)) {
    throw new LyraError("unavailable", `The Termux:API app is not installed. ${USE_TERMUX_API}`);
  }
  const { stdout, stderr } = await runProgram(host, command, limits).catch((error: unknown) => {
    throw error instanceof LyraError ? new LyraError("timeout", `${error.message} ${USE_TERMUX_API}`) : error;
  });
  let answer: Record<string, unknown>;
  try {
    answer = { ...JSON.parse(stdout) };
  } catch {
    const printed = clip(`${stdout}${stderr}`.trim(), 300) || "nothing";
    throw new LyraError("failed", `${program} printed ${printed}. ${USE_TERMUX_API}`);
  }
  if (answer.error) {
    throw new LyraError("unavailable", `${program}: ${answer.error}. Grant it to Termux:API in Android's settings.`);
  }
  if (answer.API_ERROR) throw new LyraError("failed", `${program}: ${answer.API_ERROR}.`);
  return answer;
}

/** From Termux `pm` often fails with a message, which proves nothing. For an absent app it fails in silence. */
async function appIsAbsent(host: Host, signal?: AbortSignal): Promise<boolean> {
  if (!host.find("pm")) return false;
  const answer = await runProgram(host, ["pm", "path", "com.termux.api"], { seconds: 3, signal }).catch(
    () => undefined,
  );
  return !!answer && !answer.ok && !answer.stdout && !answer.stderr;
}

export function readBattery(host: Host, signal?: AbortSignal): Promise<Record<string, unknown>> {
  return callTermuxApi(host, ["termux-battery-status"], { seconds: 5, signal });
}

// The network answers indoors and at once, GPS may take long, and an old fix is better than none.
const LOCATION_TRIES = [
  { provider: "network", request: "once", seconds: 10 },
  { provider: "gps", request: "once", seconds: 15 },
  { provider: "passive", request: "last", seconds: 3 },
];

export async function readLocation(host: Host, signal: AbortSignal): Promise<object> {
  let failure: LyraError | undefined;
  for (const { provider, request, seconds } of LOCATION_TRIES) {
    try {
      const command: [string, ...string[]] = ["termux-location", "-p", provider, "-r", request];
      const { elapsedMs, ...fix } = await callTermuxApi(host, command, { seconds, signal });
      return { ...fix, age_seconds: Math.round(Number(elapsedMs ?? 0) / 1000) };
    } catch (error) {
      if (!(error instanceof LyraError) || error.code === "unavailable") throw error;
      failure = error;
    }
  }
  throw new LyraError(failure?.code ?? "failed", `No location. Check that Location is on. ${failure?.message}`);
}
