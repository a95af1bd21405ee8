import fs from "node:fs";
import path from "node:path";

const TERMUX_API = `battery-status location sms-list sms-send contact-list call-log telephony-call notification
  notification-list clipboard-get clipboard-set camera-photo microphone-record tts-speak share volume torch media-scan
  dialog`;

/** Installs the stand-ins under `root`. `state` is what the phone holds, and `faults` how each program fails. */
export function installStandIns(root: string, state: object = {}) {
  const at = (name: string) => path.join(root, name);
  for (const folder of ["bin", "tmp"]) fs.mkdirSync(at(folder), { recursive: true });
  // A copy, since through a link it would not know the name that it was called under.
  for (const name of ["am", "content", ...TERMUX_API.split(/\s+/).map((name) => `termux-${name}`)]) {
    fs.copyFileSync(path.join(import.meta.dirname, "stand-in.cjs"), at(`bin/${name}`));
  }
  fs.writeFileSync(at("state.json"), JSON.stringify(state));
  fs.writeFileSync(at("calls"), "");
  return {
    env: { PATH: `${at("bin")}:${path.dirname(process.execPath)}:/usr/bin:/bin`, PHONE: root, TMPDIR: at("tmp") },
    state: () => JSON.parse(fs.readFileSync(at("state.json"), "utf8")),
    /** The calls of one program, named without `termux-`. */
    asked: (program: string) =>
      fs
        .readFileSync(at("calls"), "utf8")
        .split("\n")
        .flatMap((line) => (line ? [JSON.parse(line)] : []))
        .filter(({ name }) => name === program),
  };
}
