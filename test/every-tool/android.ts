import fs from "node:fs";
import path from "node:path";
import { installStandIns } from "../../packages/phone/test/stand-ins.ts";

const CHANNELS = path.join(import.meta.dirname, "../../packages/command-channels/test/stand-ins");
const SCREEN = `<hierarchy rotation="0"><node package="com.example.mail" bounds="[0,0][1000,2000]" text="Sign in"/></hierarchy>`;

/** Stand-ins for all of Android's programs under `root`, and the variables that lead to them. */
export function android(root: string, screenshot: string) {
  const at = (name: string) => path.join(root, name);
  const program = (name: string, body: string) => fs.writeFileSync(at(name), `#!/bin/sh\n${body}\n`, { mode: 0o755 });
  const { env } = installStandIns(root, { contacts: [{ name: "Mei", number: "5550172" }], overOtherApps: true });
  for (const folder of ["system", "var/lib/proot-distro/containers/debian/rootfs"]) {
    fs.mkdirSync(at(folder), { recursive: true });
  }
  for (const name of ["rish", "su"]) fs.copyFileSync(path.join(CHANNELS, name), at(`bin/${name}`));
  for (const name of ["am", "cmd", "dumpsys", "input", "uiautomator"]) {
    fs.copyFileSync(path.join(CHANNELS, name), at(`system/${name}`));
  }
  program("bin/proot-distro", 'shift 3; exec "$@"');
  program("bin/termux-location", `echo '{"latitude":52.5,"longitude":13.4}'`);
  program("system/id", "echo 0");
  program("bin/pm", "echo package:com.example.mail");
  program("system/screencap", `cat '${screenshot}'`);
  program("system/content", "echo No result found.");
  fs.writeFileSync(at("front"), "com.example.mail");
  fs.writeFileSync(at("screen.xml"), SCREEN);
  return { ...env, PREFIX: root, TERMUX_VERSION: "0.118.3" };
}
