import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { shellQuote } from "@lyra/platform";
import { expect, onTestFinished, test } from "vitest";
import { scratch } from "../../../../test/scratch.ts";
import { phone } from "../../test/phone.ts";

const PATIENTLY = { timeout: 40_000, interval: 200 };

// It exits with 0 whatever happens, and throws, printing nothing, on a job that asks for no network.
const JOB_SCHEDULER = `job=$PREFIX/job
[ ! -e "$PREFIX/broken" ] || exit 0
case "$*" in
  *--cancel*) grep -qs 'network none' "$job" || { rm -f "$job"; echo "Cancelling Job 5972"; } ;;
  *) [ -x "$2" ] || { echo "No such file: $2"; exit 0; }
     echo "$*" >"$job"
     grep -q 'network none' "$job" || echo "Scheduling Job 5972: $2 - response 1" ;;
esac`;

function termux() {
  const prefix = scratch({ "bin/.keep": "" });
  const at = (name: string) => path.join(prefix, name);
  const program = (name: string, body: string) =>
    fs.writeFileSync(at(`bin/${name}`), `#!/bin/sh\n${body}\n`, { mode: 0o755 });
  fs.symlinkSync("/bin/sh", at("bin/sh"));
  program("login", 'touch "$PREFIX/logged-in"; echo login >>"$PREFIX/log"; exec /bin/sh "$@"');
  program("termux-job-scheduler", JOB_SCHEDULER);
  for (const name of ["lock", "unlock"]) program(`termux-wake-${name}`, `echo ${name} >>"$PREFIX/log"`);
  const env = { PATH: `${at("bin")}:${process.env.PATH}`, TERMUX_VERSION: "0.118", PREFIX: prefix };
  const p = phone({}, env);
  const script = path.join(p.root, ".termux/boot/lyra-service");
  onTestFinished(async () => void (await p.lyra(["service", "stop"])));
  function task(file = script, args: string[] = []) {
    const child = spawn(file, args, { env: { ...env, HOME: p.root }, stdio: "ignore" });
    onTestFinished(() => void child.kill());
    return { child, ended: once(child, "exit") };
  }
  const status = async () => JSON.parse((await p.lyra(["service", "status", "--json"])).stdout);
  const log = () => fs.readFileSync(at("log"), "utf8").trim().split("\n");
  return { ...p, at, script, task, status, log, program };
}

const DAILY = {
  action: "create",
  title: "Digest",
  prompt: "Write it",
  schedule_type: "once",
  run_at: "2099-01-01 09:00",
};

test("install asks for a job that can be cancelled, and believes only its answer", async () => {
  const p = termux();
  expect((await p.lyra(["service", "install"])).stdout).toMatch(/Termux:Boot.*will bring the service back/s);
  expect(fs.readFileSync(p.at("job"), "utf8")).toContain("--period-ms 900000 --persisted true --network any");
  expect([await p.task().ended, fs.existsSync(p.at("logged-in"))]).toEqual([[0, null], true]);
  fs.writeFileSync(p.at("broken"), "");
  expect((await p.lyra(["service", "install"])).stdout).toContain("did not confirm the job");
  expect((await p.lyra(["service", "uninstall"])).stderr).toContain("did not confirm");
});

function firstRelease() {
  const p = termux();
  fs.mkdirSync(path.dirname(p.script), { recursive: true });
  fs.writeFileSync(p.script, `#!/bin/sh\nLYRA_HOME=${shellQuote(p.data)} exec lyra service start\n`, { mode: 0o700 });
  fs.writeFileSync(p.at("job"), "--network none");
  return p;
}

test("the command in the first release's boot script replaces that script and its job", async () => {
  const p = firstRelease();
  expect((await p.lyra(["service", "start"])).code).toBe(0);
  expect(fs.readFileSync(p.at("job"), "utf8")).toContain("--network any");
  expect([await p.task().ended, fs.existsSync(p.at("logged-in"))]).toEqual([[0, null], true]);
});

test("what the first release installed can be removed", async () => {
  const p = firstRelease();
  expect((await p.lyra(["service", "uninstall"])).code).toBe(0);
  expect([p.script, p.at("job")].filter(fs.existsSync)).toEqual([]);
});

test("Termux's task stays for as long as the service runs, and tasks do not pile up", async () => {
  const p = termux();
  await p.lyra(["service", "install"]);
  expect((await p.tool("manage_scheduled_tasks", DAILY)).ok).toBe(true);
  const company = p.task();
  await expect.poll(() => fs.readdirSync(path.join(p.data, "foreground")), PATIENTLY).toHaveLength(1);
  await p.task().ended;
  expect(company.child.exitCode).toBeNull();
  await p.lyra(["service", "stop"]);
  expect(await company.ended).toEqual([0, null]);

  const boot = p.task();
  await expect.poll(p.status, PATIENTLY).toMatchObject({ running: true, pid: boot.child.pid });
  await p.task().ended;
  await p.lyra(["service", "stop"]);
  expect(await boot.ended).toEqual([0, null]);
}, 180_000);

test("with work to do, the job takes the wake lock before anything slow, and it is let go once that is done", async () => {
  const p = termux();
  await p.lyra(["service", "install"]);
  await p.tool("manage_scheduled_tasks", { action: "create", prompt: "Look", when: { folder: "." } });
  await p.lyra(["service", "stop"]);
  fs.writeFileSync(p.at("log"), "");
  p.task();
  await expect.poll(() => p.log().at(-1), PATIENTLY).toBe("unlock");
  expect([p.log().slice(0, 2), (await p.status()).running]).toEqual([["lock", "login"], true]);

  p.program("login", "exit 1");
  fs.writeFileSync(p.at("log"), "");
  await p.task().ended;
  expect(p.log()).toEqual(["lock", "unlock"]);
}, 180_000);

test("a script's shortcuts give it no rights, pass Tasker's input as it is, and go with it", async () => {
  const p = termux();
  const code = 'await tools.write_file({ path: "note.txt", content: input.text })';
  await p.tool("manage_scripts", { action: "save", name: "note", code });
  const [widget, tasker] = [".shortcuts/note", ".termux/tasker/note"].map((name) => path.join(p.root, name));
  fs.mkdirSync(path.dirname(widget));
  fs.writeFileSync(widget, "mine");
  expect((await p.lyra(["scripts", "shortcut", "note"])).stderr).toContain("is not Lyra's");
  fs.rmSync(widget);
  await p.lyra(["scripts", "shortcut", "note"]);
  await p.lyra(["scripts", "shortcut", "note", "--tasker"]);
  const text = `it's "$(id)"`;
  const { ended } = p.task(tasker, [JSON.stringify({ text })]);
  const waiting = async () => (await p.lyra(["approvals", "--json"])).stdout;
  await expect.poll(waiting, PATIENTLY).toContain("note.txt");
  await p.lyra(["approvals", "approve", JSON.parse(await waiting()).id]);
  expect([await ended, p.text("note.txt")]).toEqual([[0, null], text]);
  expect(fs.readFileSync(widget, "utf8")).toMatch(/login.*scripts run --workspace/);
  await p.lyra(["scripts", "remove", "note"]);
  expect([widget, tasker].filter(fs.existsSync)).toEqual([]);
}, 180_000);
