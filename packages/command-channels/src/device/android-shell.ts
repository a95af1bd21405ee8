import type { AndroidShell } from "@lyra/tool-schemas";
import { shizukuChannel, shizukuMissing } from "../channels/shizuku.ts";
import { type CommandOptions, createHost } from "../host.ts";
import { collect } from "../runner.ts";

/** Shizuku as a port, for another package's own scripts. They do not pass the guard. */
export function createAndroidShell(options: CommandOptions): AndroidShell {
  const host = createHost(options);
  return {
    unavailable: () => shizukuMissing(host),
    run: (script, limits) => collect(host, shizukuChannel(host), script, limits),
  };
}
