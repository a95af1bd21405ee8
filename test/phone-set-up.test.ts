import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { scratch } from "./scratch.ts";

const read = (name: string) => fs.readFileSync(path.join(import.meta.dirname, "..", name), "utf8");
const LINE = /```sh\n(.*)\n```/.exec(read("docs/phone.md"))![1];
const SCRIPT = "scripts/phone-set-up.sh";

// A fresh Termux: the grant comes some time after it is asked for, and Node cannot link until there was an upgrade.
const STAND_INS = {
  "bin/termux-setup-storage": `[ ! -e ~/storage ] || exit 1
    (sleep 0.3; mkdir ~/storage; ln -s ~/Download ~/storage/downloads) >/dev/null 2>&1 &`,
  "bin/dpkg": "rm -f ~/interrupted",
  "bin/pkg": `[ ! -e ~/offline ] && [ ! -e ~/interrupted ] || exit 100
    case "$*" in *" -y "*--force-confold*) ;; *) echo "Abort."; exit 1 ;; esac
    case "$1 $2" in
      upgrade*) [ -e ~/stale-mirror ] || touch ~/upgraded ;;
      "install nodejs-lts") cp ~/repo/node ~/bin ;;
      "install npm") cp ~/repo/npm ~/bin ;;
    esac`,
  "repo/node": `[ -e ~/upgraded ] || { echo 'CANNOT LINK EXECUTABLE "node"' >&2; exit 1; }`,
  "repo/npm": 'for last; do :; done; tar -tzf "$last" >/dev/null && cp ~/repo/lyra ~/bin',
  "repo/lyra": "echo 0.2.0",
};

function termux(files: Record<string, string> = {}, tarballs = ["lyra-agent-0.2.0.tgz"]) {
  const home = scratch({
    "bin/.keep": "",
    "repo/.keep": "",
    "Download/.keep": "",
    log: "",
    [`package/${SCRIPT}`]: read(SCRIPT),
    ...files,
  });
  const at = (name: string) => path.join(home, name);
  for (const [name, body] of Object.entries(STAND_INS)) {
    fs.writeFileSync(at(name), `#!/bin/sh\necho "${path.basename(name)} $*" >>~/log\n${body}\n`, { mode: 0o755 });
  }
  // Only these of this machine's programs, so that its own node, npm and dpkg are out of reach.
  for (const name of "sh bash ls head tar gzip sleep mkdir ln cp rm touch".split(" ")) {
    fs.symlinkSync(execFileSync("sh", ["-c", `command -v ${name}`], { encoding: "utf8" }).trim(), at(`bin/${name}`));
  }
  for (const [age, name] of tarballs.entries()) {
    execFileSync("tar", ["-czf", `Download/${name}`, "package"], { cwd: home });
    fs.utimesSync(at(`Download/${name}`), 1e9 - age, 1e9 - age);
  }
  function paste() {
    fs.writeFileSync(at("log"), "");
    const env = { HOME: home, PATH: at("bin") };
    const { status, stdout, stderr } = spawnSync("bash", ["-c", LINE], { env, encoding: "utf8", timeout: 40_000 });
    const log = fs.readFileSync(at("log"), "utf8").replaceAll(home, "~");
    return {
      status,
      stdout,
      stderr,
      steps: log
        .replace(/ (-y|-o \S+|--(force|no)-\S+)/g, "")
        .split(/ ?\n/)
        .filter(Boolean),
    };
  }
  return { at, paste };
}

test("the line of the docs sets up a fresh Termux, and can be pasted again", () => {
  const p = termux({}, ["lyra-agent-0.2.0 (1).tgz", "lyra-agent-0.9.0.tgz"]);
  const install = [
    "node --version",
    "npm install --global ~/storage/downloads/lyra-agent-0.2.0 (1).tgz",
    "lyra --version",
  ];
  const upgrade = ["dpkg --configure -a", "pkg upgrade"];
  expect(p.paste()).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("Lyra 0.2.0 is ready"),
    steps: [
      "termux-setup-storage",
      ...upgrade,
      "pkg install nodejs-lts",
      "pkg install npm",
      "pkg install termux-api",
      ...install,
      "lyra service start",
    ],
  });
  fs.mkdirSync(p.at(".termux/boot/lyra-service"), { recursive: true });
  fs.writeFileSync(p.at("interrupted"), "");
  expect(p.paste()).toMatchObject({
    status: 0,
    steps: [...upgrade, "pkg install termux-api", ...install, "lyra service install", "lyra service start"],
  });
});

test.each([
  ["offline", /"pkg upgrade" failed.*termux-change-repo/],
  ["stale-mirror", /CANNOT LINK EXECUTABLE "node".*mirror/],
])("it stops when %s, and goes through once that is mended", (fault, message) => {
  const p = termux({ [fault]: "" });
  expect(p.paste()).toMatchObject({ status: 1, stderr: expect.stringMatching(message) });
  expect(fs.existsSync(p.at("bin/lyra"))).toBe(false);
  fs.rmSync(p.at(fault));
  expect(p.paste().status).toBe(0);
});

test("with no tarball, or a broken one, it installs nothing", () => {
  const p = termux({}, []);
  expect(p.paste()).toMatchObject({
    stderr: expect.stringContaining("copy the tarball"),
    steps: ["termux-setup-storage"],
  });
  fs.writeFileSync(p.at("Download/lyra-agent-1.tgz"), "cut short");
  const { status, steps } = p.paste();
  expect([status === 0, steps]).toEqual([false, []]);
});

test("the script is in the tarball", () => {
  expect(JSON.parse(read("package.json")).files).toContain(SCRIPT);
});
