import fs from "node:fs";
import { joined, LyraError, say, spell, type Words } from "@lyra/tool-schemas";
import type { CommandHost } from "../host.ts";
import { spooled } from "../process/spool.ts";
import { type Channel, quoteLauncher, remoteLaunch } from "./channel.ts";

const EXPORT_RISH = say`Under "Use Shizuku in terminal apps", export the two files. Move them to $PREFIX/bin, and run: chmod +x $PREFIX/bin/rish`;
const REGRANT = say`If Shizuku looks granted but fails, as after a restart or long disuse: revoke Termux (Lyra's terminal) in Shizuku, start Shizuku again, grant it again, and restart Termux.`;

const REMEDIES: [said: RegExp, remedy: Words][] = [
  [/Server is not running/, say`Open the Shizuku app and start it. ${REGRANT}`],
  [/Cannot find|Cannot remove the write|Class not found|requires server|EACCES/, say`Update Shizuku. ${EXPORT_RISH}`],
  [
    /Request timeout/,
    say`rish waits only 5 s, even while Shizuku's prompt is open. Allow Termux there and try again. If no prompt came, open Shizuku and set its battery use to Unrestricted.`,
  ],
  [/RISH_APPLICATION_ID/, say`Replace PKG with com.termux in the rish file.`],
  [/\bcd: /, say`Shizuku hands back output through shared storage. Check that Lyra's storage setting names it.`],
];

function findRish(host: CommandHost): string | undefined {
  return host.find("rish", ".", "bin");
}

export const NO_RISH = joined([say`rish is missing. Install and start the Shizuku app.`, EXPORT_RISH], " ");

export function shizukuMissing(host: CommandHost): string | undefined {
  return findRish(host) ? undefined : spell(NO_RISH);
}

export function shizukuChannel(host: CommandHost): Channel {
  return {
    id: "shizuku",
    place: say`through Shizuku`,
    foreign: true,
    launch(script, job) {
      try {
        fs.mkdirSync(job.spool);
      } catch (cause) {
        const message = say`Shizuku hands back output through ${host.storage}, which cannot be written. Run termux-setup-storage.`;
        throw new LyraError("unavailable", message, { cause });
      }
      const { line, env, ...launch } = remoteLaunch(host, job, script);
      return {
        ...launch,
        file: findRish(host) ?? "rish",
        args: ["-c", spooled(job.spool, line)],
        // Termux's PATH and LD_PRELOAD would break the far shell.
        env: { RISH_APPLICATION_ID: "com.termux", ...env, RISH_PRESERVE_ENV: "0" },
        spool: job.spool,
      };
    },
    explain(notices) {
      const remedy =
        REMEDIES.find(([pattern]) => pattern.test(notices))?.[1] ?? say`Allow Termux in Shizuku. ${REGRANT}`;
      return say`Shizuku did not run the command. ${quoteLauncher("rish", notices)} ${remedy}`;
    },
  };
}
