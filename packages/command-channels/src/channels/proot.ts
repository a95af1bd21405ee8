import path from "node:path";
import { say, spell } from "@lyra/tool-schemas";
import { type CommandHost, namesIn, statOf } from "../host.ts";
import { type Channel, quoteLauncher, remoteLaunch } from "./channel.ts";

export const NO_PROOT = say`proot-distro is not installed. In Termux: pkg install proot-distro && proot-distro install debian`;
export const INSTALL_LINUX = say`Install one in Termux: proot-distro install debian`;

export function prootMissing(host: CommandHost): string | undefined {
  return host.find("proot-distro") ? undefined : spell(NO_PROOT);
}

/** The installed Linuxes, in the layouts of both proot-distro 5 and 4. */
export function listLinuxes(host: CommandHost): string[] {
  const prefix = host.env().PREFIX ?? path.resolve(host.find("proot-distro") ?? "/", "../..");
  const base = path.join(prefix, "var/lib/proot-distro");
  const scan = (folder: string, root: string): string[] =>
    namesIn(path.join(base, folder)).filter(
      (name) => /^[a-z\d][\w.-]*$/i.test(name) && statOf(path.join(base, folder, name, root))?.isDirectory(),
    );
  return [...new Set([...scan("containers", "rootfs"), ...scan("installed-rootfs", ".")])].sort();
}

export function prootChannel(host: CommandHost, linux: string): Channel {
  return {
    id: `proot:${linux}`,
    place: say`in ${linux} (PRoot)`,
    launch(script, job) {
      const { line, ...launch } = remoteLaunch(host, job, script, '"$(command -v bash || echo sh)"');
      const file = host.find("proot-distro") ?? "proot-distro";
      return { ...launch, file, args: ["login", linux, "--", "/bin/sh", "-c", line] };
    },
    explain: (notices) =>
      say`${linux} did not start. ${quoteLauncher("proot-distro", notices)} Try it in Termux: proot-distro login ${linux}`,
  };
}
