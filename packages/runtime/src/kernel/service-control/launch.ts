import type { ChildProcess } from "node:child_process";
import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { currentHints, LyraError, say } from "@lyra/tool-schemas";
import { COMMAND_HINTS } from "../../command-hints.ts";
import type { Core, ServiceModule } from "../core.ts";
import { ownCommand } from "../own-command.ts";
import { type ServiceReport, sendCommand } from "./control.ts";

const PATIENCE_MS = 30_000;
const POLL_MS = 50;

// There from the owner's stop until the service next starts.
export const stopMark = (core: Pick<Core, "dataPath">): string => core.dataPath("service.stopped");
export const wasStopped = (core: Pick<Core, "dataPath">): boolean => fs.existsSync(stopMark(core));

export async function serviceModule(core: Pick<Core, "serviceModule">): Promise<ServiceModule> {
  if (core.serviceModule) return core.serviceModule();
  throw new LyraError("unavailable", say`This program has no background service to start.`);
}

async function spawnService(core: Core): Promise<ChildProcess> {
  const [{ spawn }, { moduleUrl }] = await Promise.all([import("node:child_process"), serviceModule(core)]);
  const fromSource = moduleUrl.endsWith(".ts") ? ["--conditions=lyra-source"] : [];
  // The service has no host of its own. It may name the command if the program that starts it does.
  const commandHints = currentHints()["start-service"] === COMMAND_HINTS["start-service"];
  const options = JSON.stringify({ commandHints, command: ownCommand() });
  const script = `import(process.argv[1]).then((service) => service.serve(${options})).then(() => process.exit())`;
  const log = fs.openSync(core.dataPath("service.log"), "w", 0o600);
  try {
    // Its own session and none of this process's streams, so that it outlives the terminal and holds no pipe open.
    const child = spawn(process.execPath, [...fromSource, "-e", script, moduleUrl], {
      cwd: core.dataPath(),
      env: {
        ...core.env,
        LYRA_HOME: core.dataPath(),
        LYRA_STORAGE_ROOT: core.env.LYRA_STORAGE_ROOT && core.places().storage,
      },
      detached: true,
      stdio: ["ignore", log, log],
    });
    child.on("error", () => {}).unref();
    return child;
  } finally {
    fs.closeSync(log);
  }
}

/** Has the service act on what is stored now, starting it if it is not running. */
export async function wakeService(core: Core): Promise<ServiceReport> {
  let child: ChildProcess | undefined;
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline && !child?.exitCode; await sleep(POLL_MS)) {
    const report = await sendCommand(core, "wake");
    if (report) return report;
    core.requireOwner("start the background service");
    // One that ends at once, and well, found another that was still winding down.
    if (!child || child.exitCode === 0) child = await spawnService(core);
  }
  throw new LyraError("failed", say`Lyra's background service did not start. See ${core.dataPath("service.log")}.`, {
    next: { topic: "start-service" },
  });
}

/** Ends the service and cancels its runs. Gives whether it was running. */
export async function stopService(core: Core): Promise<boolean> {
  core.requireOwner("stop the background service");
  const report = await sendCommand(core, "stop");
  if (report) fs.writeFileSync(stopMark(core), "");
  for (
    const deadline = Date.now() + PATIENCE_MS;
    report && (await sendCommand(core, "status"))?.pid === report.pid;
    await sleep(POLL_MS)
  ) {
    if (Date.now() > deadline)
      throw new LyraError(
        "timeout",
        say`The service is still winding down. End process ${report.pid} to stop it at once.`,
      );
  }
  return report !== undefined;
}
