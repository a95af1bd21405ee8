import { say } from "@lyra/tool-schemas";
import type { CommandHost } from "../host.ts";
import { baseLaunch, type Channel, quoteLauncher, RUN_INPUT } from "./channel.ts";

/** Termux, or the local shell elsewhere. */
export function localChannel(host: CommandHost): Channel {
  return {
    id: "local",
    place: say`locally`,
    launch({ text, cwd }, job) {
      const base = baseLaunch(host, job);
      const file = host.find("bash") ?? host.find("sh") ?? "/bin/sh";
      // As input, a script may have any length, and its own `pkill -f` does not match the shell that runs it.
      return { ...base, file, args: ["-c", RUN_INPUT, "sh"], cwd: cwd ?? base.cwd, input: text };
    },
    explain: (notices) =>
      say`The shell did not start. ${quoteLauncher("sh", notices)} Check that bash or sh is on the PATH.`,
  };
}
