import fs from "node:fs";
import path from "node:path";
import { clip, messageOf, shellQuote } from "@lyra/platform";
import { callTermuxApi } from "@lyra/platform/termux";
import { LyraError } from "@lyra/tool-schemas";
import type { Core } from "../kernel/core.ts";
import { ownCommand } from "../kernel/own-command.ts";
import { throughLogin, writeShellScript } from "../kernel/termux-launch.ts";
import { awakeFromFile } from "../kernel/wake-lock.ts";

const JOB = "5972";
// 15 minutes is Android's shortest period. `--network none` would spare the wait for a network, but Termux:API then
// throws whenever it describes the job, which it does before it cancels one.
const TERMS = "--period-ms 900000 --persisted true --network any --battery-not-low false".split(" ");
const SCHEDULED = new RegExp(`response 1\\b|Pending Job ${JOB}:`);

const scriptPath = (core: Core): string => path.join(core.places().home, ".termux/boot/lyra-service");
const writeScript = (core: Core, body: string): void => writeShellScript(core, scriptPath(core), body);

const jobScheduler = (core: Core, ...args: string[]): Promise<string> =>
  callTermuxApi(["termux-job-scheduler", ...args], { env: core.agentEnv(), seconds: 15 });

/** Replaces any job with the same id. */
const schedule = (core: Core): Promise<string> =>
  jobScheduler(core, "--script", scriptPath(core), "--job-id", JOB, ...TERMS);

const quoted = (answer: string): string => clip(answer.trim(), 200) || "nothing";

export const isInstalled = (core: Core): boolean => fs.existsSync(scriptPath(core));

/**
 * The script of 0.1 starts the service in the background and without `login`, where Android freezes it. What it runs
 * is `lyra service start`, which replaces it through this.
 */
export async function migrateScript(core: Core): Promise<void> {
  const lyra = ownCommand();
  if (!lyra || !isInstalled(core)) return;
  const script = fs.readFileSync(scriptPath(core), "utf8");
  // It may be for another data folder, or have been rewritten by hand.
  if (
    !script.includes(`
LYRA_HOME=${shellQuote(core.dataPath())} exec `)
  )
    return;
  await install(core, [process.execPath, fs.realpathSync(lyra), "service", "start", "--foreground"]);
}

/** `start` is the command that runs the service, with absolute paths. Gives what was done and what is left to do. */
export async function install(core: Core, start: string[]): Promise<string[]> {
  core.requireOwner("install the background service");
  if (!core.places().termux) {
    throw new LyraError(
      "unavailable",
      `This is for Termux. Here, have cron (@reboot), systemd or launchd start the service.`,
      { next: { topic: "start-service" } },
    );
  }
  fs.mkdirSync(core.dataPath(), { recursive: true, mode: 0o700 });
  const [data, log, awakeFrom] = [core.dataPath(), core.dataPath("service.log"), awakeFromFile(core)].map(shellQuote);
  const serve = `${throughLogin(core, start)} 2>>${log}`;
  writeScript(
    core,
    `export LYRA_HOME=${data}
[ -d "$LYRA_HOME" ] || exit 0
# Android's own lock has ended by now, and the phone could sleep again before Node has started.
if read -r from 2>/dev/null <${awakeFrom} && [ "$(date +%s)" -ge "$from" ]; then
  termux-wake-lock
  LYRA_AWAKE=1 ${serve} || termux-wake-unlock
  exit
fi
exec ${serve}`,
  );
  const problem = await schedule(core).then(
    (answer) => (SCHEDULED.test(answer) ? undefined : `The job scheduler said ${quoted(answer)}.`),
    messageOf,
  );
  return [
    `Wrote ${scriptPath(core)}. For it to run after a restart, install the Termux:Boot app and open it once.`,
    problem
      ? `Android did not confirm the job, so a killed service may stay down. ${problem} Then run this again.`
      : "While it has a network, Android will bring the service back within about 15 minutes of killing it.",
    "For tasks to run on time, set the battery use of Termux and Termux:API to Unrestricted.",
  ];
}

export async function uninstall(core: Core): Promise<void> {
  core.requireOwner("uninstall the background service");
  // A job that asks for no network can be cancelled only once it is replaced. That needs a script, and may run it at once.
  if (core.places().termux) writeScript(core, "exit 0");
  const answer = await schedule(core)
    .then(() => jobScheduler(core, "--cancel", "--job-id", JOB))
    // Without Termux:API there is no job.
    .catch(() => undefined)
    .finally(() => fs.rmSync(scriptPath(core), { force: true }));
  if (answer === undefined || /Cancelling|No job/.test(answer)) return;
  throw new LyraError(
    "failed",
    `The script is removed, but Android did not confirm that its job is cancelled (it said ${quoted(answer)}). Try again.`,
  );
}
