import fs from "node:fs";
import { describe, expect, it } from "vitest";
import { requireProgram } from "../../../../test/requires.ts";
import { PATIENTLY, phone } from "../../test/phone.ts";
import { tryChannels } from "../device/index.ts";
import { processTable } from "../process/table.ts";

const busybox = requireProgram("busybox", "Install busybox-static.");
const proot = requireProgram("proot", "Install proot.");

function equipped(variables?: Record<string, string>) {
  const p = phone(variables);
  p.install("usr/bin", "rish", "su", "proot-distro");
  p.program("system/id", "echo 0");
  for (const root of busybox ? ["containers/new/rootfs", "installed-rootfs/old"] : []) {
    const inside = (name) => p.at("usr/var/lib/proot-distro", root, name);
    for (const folder of ["bin", "root"]) fs.mkdirSync(inside(folder), { recursive: true });
    fs.copyFileSync(busybox!, inside("bin/busybox"));
    for (const name of ["sh", "env", "cat", "sleep", "seq", "id", "wc"])
      fs.symlinkSync("busybox", inside(`bin/${name}`));
  }
  return p;
}

describe.for([
  { name: "local", tool: "run_command", args: {} },
  { name: "proot-distro 5", tool: "proot_command", args: { linux_id: "new" } },
  { name: "proot-distro 4", tool: "proot_command", args: { linux_id: "old" } },
  { name: "Shizuku", tool: "execute_shell_command", args: {} },
  { name: "root", tool: "execute_root_command", args: {} },
])("$name", ({ tool, args }) => {
  const test = it.skipIf(tool === "proot_command" && !(proot && busybox));

  test("passes on the script, both streams, the exit code and the marker", async () => {
    const text = `it's "quoted" \`x\` $HOME \\n 你好 %s\n\n  indented`;
    const command_lines = ["cat <<'END'", text, "END", "cat; pwd", 'echo "$INSIDE_AGENT" >&2', "exit 1"];
    const p = equipped();
    const { content } = await p.call(tool, { ...args, command_lines, workDir: "/dev" });
    expect(content).toEqual({ exit_code: 1, stdout: `${text}\n/dev\n`, stderr: "1\n" });
    expect(fs.readdirSync(p.at("storage"))).toEqual(["Lyra"]);
  });

  test("takes a script too long for an argument, and keeps long output in order", async () => {
    const command = `# ${"'é".repeat(100_000)}\nseq 1000000`;
    const { content } = await equipped().call(tool, { ...args, command });
    const expected = Array.from({ length: 1_000_000 }, (_, index) => `${index + 1}\n`).join("");
    expect(fs.readFileSync(content.output_file, "utf8") === expected).toBe(true);
  });

  test("runs nothing if workDir is missing", async () => {
    const result = await equipped().call(tool, { ...args, command: "echo ran", workDir: "/no/such" });
    expect(JSON.stringify(result)).toContain("/no/such");
    expect(result.content.stdout ?? "").toBe("");
  });

  test("ends a cancelled script, and a job when told", async () => {
    const p = equipped();
    const doubted = tool.startsWith("execute");
    const cancel = new AbortController();
    const progress = ({ output }) => output && cancel.abort();
    const command = "echo $LYRA_JOB; sleep 99";
    const result = await p.call(tool, { ...args, command }, { signal: cancel.signal, progress });
    expect([result.error_code, result.error.includes("may still be running")]).toEqual(["cancelled", doubted]);

    const { job_id, output_file } = (await p.call(tool, { ...args, command, background: true })).content;
    await expect.poll(() => fs.readFileSync(output_file, "utf8"), PATIENTLY).toBe(`${job_id}\n`);
    await p.call("stop_job", { job_id });
    const ids = [job_id, result.content.stdout.trim()];
    await expect.poll(() => processTable().filter(({ variable }) => ids.includes(variable)), PATIENTLY).toEqual([]);
  });
});

describe("a channel that fails", () => {
  it.each([
    ["execute_shell_command", { RISH_FAULT: "Server is not running" }, /Open the Shizuku app/],
    [
      "execute_shell_command",
      { RISH_FAULT: "Permission denied" },
      /revoke.*start Shizuku again.*grant.*restart Termux/,
    ],
    ["execute_shell_command", { RISH_FAULT: "Request timeout." }, /Allow Termux there and try again/],
    ["execute_shell_command", { RISH_FAULT: "hang" }, /no answer.*revoke/],
    ["execute_root_command", { SU_FAULT: "unrooted" }, /not rooted/],
    ["execute_root_command", { SU_FAULT: "denied" }, /not granted.*Permission denied/],
    ["execute_root_command", { SU_FAULT: "unanswered" }, /answer its prompt/],
  ])("%s with %j gives the cure", async (tool, fault, cure) => {
    const p = equipped(fault);
    const timeout_seconds = /hang|unanswered/.test(JSON.stringify(fault)) ? 0.5 : 60;
    for (const background of [false, true]) {
      const result = await p.call(tool, { command: "true", timeout_seconds, background });
      expect(result).toMatchObject({ error_code: "unavailable", error: expect.stringMatching(cure) });
    }
    expect((await p.call("list_jobs")).content.jobs).toEqual([]);
  });

  it("is told apart from a script that prints the same words", async () => {
    const result = await equipped().call("execute_shell_command", { command: "echo Permission denied >&2; exit 1" });
    expect(result).toMatchObject({ ok: true, content: { exit_code: 1, stderr: "Permission denied\n" } });
  });

  it.skipIf(!busybox)("lists the real Linuxes for a wrong one", async () => {
    const result = await equipped().call("proot_command", { command: "true", linux_id: "../x" });
    expect(result).toMatchObject({ error_code: "not_found", error: expect.stringContaining("Installed: new, old.") });
  });
});

it("returns from Shizuku while a child holds the streams", async () => {
  const p = equipped();
  // The child lasts until the test's folder is removed, so a call that waited for it would never return.
  p.write("hold", "");
  const command = `while [ -e ${p.at("hold")} ]; do sleep 0.1; done & echo left`;
  const { content } = await p.call("execute_shell_command", { command, timeout_seconds: 600 });
  expect(content).toEqual({ exit_code: 0, stdout: "left\n", stderr: "" });
});

it("never runs su unless a root call was approved", async () => {
  const p = equipped();
  const risks: string[] = [];
  await p.newGate().tools("root");
  await p.call("device_get_capabilities");
  await p.call("execute_root_command", { command: "ls" }, { approve: ({ risk }) => risks.push(risk) < 0 });
  expect((await p.call("execute_shell_command", { command: "su -c id" })).error_code).toBe("blocked");
  expect([risks, p.read("root-prompts")]).toEqual([["destructive"], undefined]);
});

it.skipIf(!(proot && busybox))("tries each channel for real", async () => {
  const p = equipped();
  p.program("usr/bin/getprop", '[ "$1" != ro.build.version.sdk ] || echo 34');
  p.program("system/settings", "echo null");
  const checks = await Array.fromAsync(tryChannels({ ...p.options, root: true }));
  expect(Object.fromEntries(checks.map(({ name, state }) => [name, state]))).toEqual({
    Shell: "works",
    "PRoot new": "works",
    "PRoot old": "works",
    Shizuku: "works",
    Root: "works",
    "Termux:API": "absent",
    "Phantom process killer": "broken",
  });
  expect(checks.at(-1)?.message).toContain("Disable child process restrictions");
});
