import { askTermuxApi, type Command } from "@lyra/platform/termux";
import { LyraError } from "@lyra/tool-schemas";
import type { CommandHost } from "../host.ts";

// The network answers indoors and at once, GPS may take long, and an old fix is better than none.
const LOCATION_TRIES = [
  { provider: "network", request: "once", seconds: 10 },
  { provider: "gps", request: "once", seconds: 15 },
  { provider: "passive", request: "last", seconds: 3 },
];

export async function readLocation(host: CommandHost, signal: AbortSignal): Promise<object> {
  let failure: LyraError | undefined;
  for (const { provider, request, seconds } of LOCATION_TRIES) {
    try {
      const command: Command = ["termux-location", "-p", provider, "-r", request];
      const { elapsedMs, ...fix }: { elapsedMs?: number } = await askTermuxApi(command, {
        env: host.env(),
        seconds,
        signal,
      });
      return { ...fix, age_seconds: Math.round(Number(elapsedMs ?? 0) / 1000) };
    } catch (error) {
      if (!(error instanceof LyraError) || error.code === "unavailable") throw error;
      failure = error;
    }
  }
  throw new LyraError(failure?.code ?? "failed", `No location. Check that Location is on. ${failure?.message}`);
}
