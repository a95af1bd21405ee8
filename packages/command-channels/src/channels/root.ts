import { say, spell } from "@lyra/tool-schemas";
import { type CommandHost, statOf } from "../host.ts";
import { type Channel, quoteLauncher, remoteLaunch } from "./channel.ts";

export const NOT_ROOTED = say`This device is not rooted, or root is hidden from Termux. Allow Termux in Magisk or KernelSU, or do without root.`;

// Termux has a su on every phone, which only looks for a real one in these places.
const REAL_SU = [
  "/debug_ramdisk",
  "/sbin",
  "/system/sbin",
  "/system/bin",
  "/system/xbin",
  "/su/bin",
  "/magisk/.core/bin",
];

/** Only looks at files: running su could raise a root prompt. */
export function rootMissing(host: CommandHost): string | undefined {
  const real = process.platform !== "android" || REAL_SU.some((folder) => statOf(`${folder}/su`));
  return real && host.find("su") ? undefined : spell(NOT_ROOTED);
}

export function rootChannel(host: CommandHost): Channel {
  return {
    id: "root",
    place: say`as root`,
    foreign: true,
    launch(script, job) {
      const { line, ...launch } = remoteLaunch(host, job, script);
      return { ...launch, file: host.find("su") ?? "su", args: ["-c", line] };
    },
    explain: (notices) =>
      notices.includes("No su program found")
        ? NOT_ROOTED
        : say`Root was not granted. ${quoteLauncher("su", notices)} Allow Termux in Magisk or KernelSU, and answer its prompt.`,
  };
}
