import { execFile } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { LyraError } from "@lyra/tool-schemas";
import { hint, shellQuote } from "@lyra/tool-schemas/internal";
import type { Core } from "../kernel/core.ts";

const JOB = ["--job-id", "5972"];
// 15 minutes is Android's shortest period. By default a job would also wait for a network and a charged battery.
const EVERY_QUARTER_HOUR = [
  "--period-ms",
  "900000",
  "--persisted",
  "true",
  "--network",
  "none",
  "--battery-not-low",
  "false",
];

const scriptPath = (core: Core): string => path.join(core.places().home, ".termux/boot/lyra-service");

/** Without the Termux:API app, its programs hang for ever. */
function jobScheduler(core: Core, args: string[]): Promise<boolean> {
  const run = promisify(execFile)("termux-job-scheduler", args, {
    env: core.agentEnv(),
    timeout: 10_000,
    killSignal: "SIGKILL",
  });
  run.child.stdin?.end();
  return run.then(
    () => true,
    () => false,
  );
}

export const isInstalled = (core: Core): boolean => fs.existsSync(scriptPath(core));

/** `start` is the command that starts the service, with absolute paths. Gives what was done and what is left to do. */
export async function install(core: Core, start: string[]): Promise<string[]> {
  core.requireOwner("install the background service");
  if (!core.places().termux) {
    throw new LyraError(
      "unavailable",
      `This is for Termux. Here, have cron (@reboot), systemd or launchd start the service.${hint("start-service")}`,
    );
  }
  const script = scriptPath(core);
  const shell = path.join(core.env.PREFIX ?? "/data/data/com.termux/files/usr", "bin/sh");
  fs.mkdirSync(path.dirname(script), { recursive: true });
  fs.writeFileSync(
    script,
    `#!${shell}\nLYRA_HOME=${shellQuote(core.dataPath())} exec ${start.map(shellQuote).join(" ")}\n`,
    { mode: 0o700 },
  );
  const scheduled = await jobScheduler(core, ["--script", script, ...JOB, ...EVERY_QUARTER_HOUR]);
  return [
    `Wrote ${script}. For it to run after a restart, install the Termux:Boot app and open it once.`,
    scheduled
      ? "Android will bring the service back within about 15 minutes of killing it."
      : "The job scheduler did not answer, so a killed service stays down. Install the Termux:API app, run pkg install termux-api, then run this again.",
  ];
}

export async function uninstall(core: Core): Promise<void> {
  core.requireOwner("uninstall the background service");
  fs.rmSync(scriptPath(core), { force: true });
  await jobScheduler(core, ["--cancel", ...JOB]);
}
