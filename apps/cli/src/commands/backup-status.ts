import { setTimeout as sleep } from "node:timers/promises";
import { formatBytes, formatLocalTime } from "@lyra/platform";
import type { AutomaticBackup, AutomaticBackupStatus } from "@lyra/runtime";
import { EXIT } from "../command.ts";
import type { CliHost } from "../host.ts";
import { print, printJson } from "../output.ts";

const LOOK_EVERY_MS = 300;

const at = (time: string): string => formatLocalTime(new Date(time));

function linesOf({ settings, next, due, last_success: last, failure }: AutomaticBackupStatus): string[] {
  if (!settings) return ["Automatic backup is off. Set it with: lyra backup auto daily FOLDER"];
  const { every, account, folder, keep, encrypted } = settings;
  const form = encrypted ? "encrypted, with keys" : "unencrypted, without keys";
  return [
    `Every ${every} at ${settings.at} to ${account ? `${account}:` : ""}${folder}, keeping ${keep}; ${form}.`,
    last ? `Last success: ${at(last.time)}, ${last.path} (${formatBytes(last.bytes)})` : "None has been made yet.",
    ...(failure ? [`Failed at ${at(failure.time)}: ${failure.message}`] : []),
    `Next: ${due || !next ? "now" : at(next)}`,
  ];
}

/** With `wait`, it first sees out the backup that the service is making. Ctrl-C ends only the waiting. */
export async function showAutomatic(
  cli: CliHost & { flags: { json?: boolean } },
  automatic: AutomaticBackup,
  wait: boolean,
): Promise<number> {
  const [service, stop] = [await cli.lyra.service(), cli.stopSignal()];
  while (wait && !stop.aborted && automatic.status().due && (await service.status()).running)
    await sleep(LOOK_EVERY_MS);
  const status = automatic.status();
  if (cli.flags.json) printJson(status);
  else for (const line of linesOf(status)) print(line);
  if (stop.aborted) return EXIT.interrupted;
  return wait && (status.failure || status.due) ? EXIT.failed : EXIT.done;
}
