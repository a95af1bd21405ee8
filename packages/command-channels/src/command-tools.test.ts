import fs from "node:fs";
import { identify } from "@lyra/platform/process";
import { inputJsonSchema } from "@lyra/tool-schemas";
import { describe, expect, it } from "vitest";
import { phone } from "../test/phone.ts";
import { createCommandTools } from "./index.ts";

describe("run_command", () => {
  it("gives a failing command's code and both streams, and leaves no job", async () => {
    const p = phone();
    const result = await p.run("echo out >/dev/stdout; echo err >/dev/stderr; exit 3");
    expect(result).toMatchObject({ ok: true, content: { exit_code: 3, stdout: "out\n", stderr: "err\n" } });
    expect(fs.readdirSync(p.at("data/jobs"))).toEqual([]);
    expect((await p.run("kill -9 $$")).content.exit_code).toBe(137);
  });

  it("starts in workDir, and reads Windows line ends as line ends", async () => {
    const p = phone();
    fs.mkdirSync(p.at("storage/Lyra/it's here"));
    const { content } = await p.run("\uFEFFpwd\r\necho two\r\n", { workDir: "it's here" });
    expect(content.stdout).toBe(`${p.at("storage/Lyra/it's here")}\ntwo\n`);
    expect((await p.run("wc -c <<END\na\r\nEND")).content.stdout.trim()).toBe("3");
    expect((await p.run("pwd", { workDir: "~" })).content.stdout).toBe(`${p.at()}\n`);
  });

  it.each([
    [{}, "bad_arguments"],
    [{ command: "true", command_lines: ["true"] }, "bad_arguments"],
    [{ command: "echo \0" }, "bad_arguments"],
    [{ command: "true", workDir: "nowhere" }, "not_found"],
    [{ command: "true", workDir: "../../data" }, "blocked"],
  ])("refuses %j before asking", async (args, code) => {
    const p = phone({}, { approve: () => false });
    fs.mkdirSync(p.at("data"));
    expect((await p.call("run_command", args)).error_code).toBe(code);
  });

  it("drains both streams at once and gives no input", async () => {
    const { content } = await phone().run("cat; read x; seq 50000 >&2; seq 50000");
    expect([content.stdout, content.stderr]).toEqual(
      Array(2).fill(expect.stringMatching(/^1\n2\n.*left out.*\n50000\n$/s)),
    );
  });

  it("needs no temporary folder, nor mkfifo", async () => {
    const p = phone({ TMPDIR: "/no/such/folder" });
    p.program("usr/bin/mkfifo", "exit 1");
    expect((await p.run("echo fine")).content).toEqual({ exit_code: 0, stdout: "fine\n", stderr: "" });
  });

  it("ends every descendant at a timeout, and keeps the output", async () => {
    const p = phone();
    const child = (name) => `sh -c 'trap "" TERM; echo $$ >../../${name}; sleep 99'`;
    const script = `echo begun; ${child("a")} & (setsid ${child("b")} &); env -i setsid ${child("c")} & (env -i ${child("d")} &); sleep 99`;
    const result = await p.run(script, { timeout_seconds: 3 });
    expect(result).toMatchObject({ error_code: "timeout", content: { stdout: "begun\n" } });
    const pids = ["a", "b", "c", "d"].map((name) => Number(p.read(name)));
    expect(pids.every((pid) => pid > 0)).toBe(true);
    expect(pids.filter(identify)).toEqual([]);
  });

  it("shows output live, and ends on a cancel while another command runs on", async () => {
    const p = phone();
    const cancel = new AbortController();
    const other = p.run("until [ -e go ]; do sleep 0.1; done; echo other");
    const progress = ({ output }) => output && cancel.abort();
    const result = await p.run("echo $$; sleep 99", {}, { signal: cancel.signal, progress });
    expect(result.error_code).toBe("cancelled");
    expect(identify(Number(result.content.stdout))).toBeUndefined();
    p.write("storage/Lyra/go", "");
    expect((await other).content.stdout).toBe("other\n");
  });

  it.each(["sleep 99 &", "setsid sleep 99 &"])("returns despite `%s`, which stop_job can end", async (child) => {
    const p = phone();
    const { content } = await p.run(`${child} echo $!`);
    expect(content).toMatchObject({ exit_code: 0, note: expect.stringMatching(/still running.*background: true/) });
    await p.call("stop_job", { job_id: content.job_id });
    expect(identify(Number(content.stdout))).toBeUndefined();
  });

  it("returns while a child keeps printing", async () => {
    expect((await phone().run("setsid yes & echo left >&2")).content).toMatchObject({ exit_code: 0, stderr: "left\n" });
  });

  it("stops a full-screen program, but not one that has left the screen", async () => {
    const p = phone();
    const [stuck, passing] = await Promise.all([
      p.run("printf '\\033[?1049h'; sleep 99"),
      p.run("printf '\\033[?1049hx\\033[?1049l'; sleep 2"),
    ]);
    expect(stuck).toMatchObject({ error_code: "failed", error: expect.stringContaining("full-screen") });
    expect(passing.ok).toBe(true);
  });

  it("keeps the start and the true end of a flood, in at most 16 MiB", async () => {
    const { content } = await phone().run("echo first; yes 你好世界 | head -n 4000000; echo last");
    expect(content.stdout).toMatch(/^first\n(你好世界\n)+\[about .* left out.*\]\n(你好世界\n)+last\n$/);
    expect(Buffer.byteLength(content.stdout)).toBeLessThan(33 * 1024);
    const log = fs.readFileSync(content.output_file);
    expect(log.length).toBeLessThanOrEqual(16 * 1024 * 1024);
    expect(log.toString().replaceAll("你好世界\n", "")).toMatch(
      /^first\n\n\[\d+ bytes left out.*\]\n[你好世界\n]*last\n$/,
    );
  });

  it("defines its family in little space", () => {
    const tools = createCommandTools(phone().options).filter((tool) => tool.family === "commands");
    const json = JSON.stringify(tools.map((tool) => [tool.name, tool.description, inputJsonSchema(tool)]));
    expect(json.length).toBeLessThan(1600);
  });
});

describe("approval", () => {
  function asking(remember?: "always") {
    const requests: any[] = [];
    const p = phone({}, { approve: (request) => ({ approved: requests.push(request) > 0, remember }) });
    const gate = p.newGate();
    return { p, requests, run: (command) => gate.call("run_command", { command }) };
  }

  it("takes the risk from the guard, and shows the whole script", async () => {
    const { requests, run } = asking();
    for (const command of ["ls", "mkdir a\ntouch a/b", "rm -r a"]) await run(command);
    expect(requests.map(({ risk }) => risk)).toEqual(["sensitive", "changes", "destructive"]);
    expect(requests[1].preview).toEqual({ kind: "command", text: "mkdir a\ntouch a/b" });
    expect(requests[2].grants).toEqual([]);
  });

  it("does not stretch a standing rule to a redirection or another command", async () => {
    const { requests, run } = asking("always");
    const asks = async (command) => {
      const before = requests.length;
      await run(command);
      return requests.length > before;
    };
    expect([await asks("wc .keep"), await asks("wc .keep")]).toEqual([true, false]);
    expect([await asks("wc .keep > ../out"), await asks("wc .keep > ../other")]).toEqual([true, true]);
    expect([await asks("git --version"), await asks("git init -q"), await asks("wc .keep; touch a")]).toEqual([
      true,
      true,
      true,
    ]);
  });

  it("does not let a rule for one file follow a link to another", async () => {
    const { p, requests, run } = asking("always");
    await run("echo a > out");
    fs.rmSync(p.at("storage/Lyra/out"));
    fs.symlinkSync(p.at("front"), p.at("storage/Lyra/out"));
    await run("echo a > out");
    expect(requests[1].effects).toContainEqual(expect.objectContaining({ action: "write", resource: p.at("front") }));
  });

  it("blocks emptying shared storage, and changing channel, without asking", async () => {
    const p = phone({}, { approve: () => false });
    expect((await p.run(`rm -rf ${p.at("storage")}`)).error_code).toBe("blocked");
    expect((await p.run("rm -rf *", { workDir: ".." })).error_code).toBe("blocked");
    expect((await p.run("sudo true")).error).toContain("execute_root_command");
    expect((await p.run("rish -c id")).error).toContain("execute_shell_command");
  });
});
