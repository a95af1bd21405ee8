import fs from "node:fs";
import { clip, escapeLine, plural } from "@lyra/platform";
import type { ScheduleRow, ServiceStatus } from "@lyra/runtime";
import { defineCommand } from "../command.ts";
import { jsonFlag } from "../flags.ts";
import { localTime, print, printJson } from "../output.ts";

function show(status: ServiceStatus, json?: boolean): void {
  if (json) printJson(status);
  else describe(status);
}

function describe(status: ServiceStatus): void {
  const { running, needed, pid, schedules, next_run, watching, server, server_error } = status;
  const stopped = needed ? "Stopped. Start it with: lyra service start" : "Stopped, with nothing to serve.";
  print(running ? `Running as process ${pid}.` : stopped);
  if (next_run) print(`${plural(schedules, "schedule")}, the next at ${localTime(next_run)}.`);
  if (watching) print(`${plural(watching, "task")} waiting for an event.`);
  if (server || server_error) print(server_error ?? `Mini server: ${server}`);
}

/** What the owner should know of a task. Nothing, if all is well. */
function troublesOf({ last_run: last, enabled, problem, script_changed }: ScheduleRow): string[] {
  return [
    last?.status === "waiting" && `waits for your answer, in lyra approvals: ${last.waiting_for}`,
    last?.error && last.status !== "cancelled" && `did not finish its last run: ${last.error}`,
    problem && `is not ${enabled ? "watching" : "running"}: ${problem}`,
    script_changed && "asks before it acts, since its script has changed.",
  ].filter((line) => typeof line === "string");
}

export const command = defineCommand({
  flags: { ...jsonFlag, foreground: { about: "With start: stay until the service ends" } },
  actions: [
    {
      usage: "[status]",
      about: "Say whether it runs, and what for",
      async run({ lyra, flags }) {
        show(await (await lyra.service()).status(), flags.json);
        for (const task of flags.json ? [] : await lyra.schedules.list())
          for (const trouble of troublesOf(task)) print(escapeLine(`"${clip(task.title, 40)}" ${clip(trouble, 300)}`));
      },
    },
    {
      usage: "start",
      about: "Start it, if anything needs it",
      async run({ lyra, flags }) {
        const service = await lyra.service();
        if (flags.foreground) await service.run();
        show(await (flags.foreground ? service.status() : service.start()), flags.json);
      },
    },
    {
      usage: "stop",
      about: "Stop it, and cancel its runs",
      async run({ lyra, flags }) {
        const service = await lyra.service();
        await service.stop();
        show(await service.status(), flags.json);
      },
    },
    {
      usage: "password",
      about: "Show the mini server's user name and password",
      async run({ lyra, flags }) {
        const login = await lyra.miniServer.login();
        if (flags.json) printJson(login ?? {});
        else print(login ? `User: ${login.username}\nPassword: ${login.password}` : "The mini server has no password.");
      },
    },
    {
      usage: "install",
      about: "Have Termux bring it back by itself",
      async run({ lyra }) {
        const start = [process.execPath, fs.realpathSync(process.argv[1] ?? ""), "service", "start", "--foreground"];
        print((await (await lyra.service()).install(start)).join("\n"));
      },
    },
    {
      usage: "uninstall",
      about: "Undo install",
      async run({ lyra }) {
        await (await lyra.service()).uninstall();
        print("Termux will no longer start the service.");
      },
    },
  ],
  notes: "One background process runs schedules and the mini server. It starts when first needed, and ends when idle.",
});
