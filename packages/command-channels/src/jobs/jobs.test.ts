import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { identify, listProcesses, listWithPs } from "@lyra/platform/process";
import { expect, it, onTestFinished } from "vitest";
import { PATIENTLY, phone } from "../../test/phone.ts";

const jobs = async (p) => (await p.call("list_jobs")).content.jobs;

/** Starts a call in a process of its own. */
function callElsewhere(p, args) {
  const code = `
    import { createGate } from "@lyra/approval-audit";
    import { createCommandTools } from "./index.ts";
    const [options, args] = JSON.parse(process.argv[1]);
    await createGate({ tools: createCommandTools(options), approve: () => true }).call("run_command", args);`;
  const flags = ["--conditions=lyra-source", "--input-type=module", "-e", code, JSON.stringify([p.options, args])];
  return spawn(process.execPath, flags, { cwd: `${import.meta.dirname}/..` });
}

it("outlives its starter, shows an unfinished line, and reports its exit code", async () => {
  const p = phone();
  const command = "printf '\\033[32mready'; until [ -e go ]; do sleep 0.1; done; echo ' done'; exit 4";
  await once(callElsewhere(p, { command, background: true }), "close");
  const [{ job_id }] = await jobs(p);
  const read = async () => (await p.call("read_job_output", { job_id })).content;
  await expect.poll(read, PATIENTLY).toMatchObject({ status: "running", output: "ready" });
  p.write("storage/Lyra/go", "");
  await expect.poll(read, PATIENTLY).toMatchObject({ status: "exited", exit_code: 4, output: "ready done\n" });
  expect((await p.call("stop_job", { job_id })).content).toContain("already ended, with exit code 4");
});

it("bounds a flood, with its true end there while it still runs", async () => {
  const p = phone();
  const { job_id, pid, output_file } = (await p.run("seq 5000000; sleep 99", { background: true })).content;
  const read = async (args) => (await p.call("read_job_output", { job_id, ...args })).content.output;
  await expect.poll(() => read({ line_count: 2 }), { ...PATIENTLY, interval: 500 }).toBe("4999999\n5000000\n");
  expect(await read({ start_line: 2, line_count: 2 })).toBe("2\n3\n");
  expect(fs.statSync(output_file).size).toBeLessThanOrEqual(16 * 1024 * 1024);
  await p.call("stop_job", { job_id });
  expect(identify(pid)).toBeUndefined();
  await expect.poll(() => jobs(p), PATIENTLY).toMatchObject([{ status: "exited", exit_code: 143 }]);
});

it("goes on logging for a server that its script left behind", async () => {
  const p = phone();
  const { output_file } = (await p.run("(sleep 1; echo late; sleep 99) &", { background: true })).content;
  await expect.poll(() => fs.readFileSync(output_file, "utf8"), PATIENTLY).toBe("late\n");
  expect(await jobs(p)).toMatchObject([{ status: "running", exit_code: 0 }]);
});

it("lists and stops a command whose Lyra was killed", async () => {
  const p = phone();
  const lyra = callElsewhere(p, { command: "echo $$ > ../../pid; sleep 99" });
  await expect.poll(() => p.read("pid"), PATIENTLY).toMatch(/\d\n/);
  lyra.kill("SIGKILL");
  await once(lyra, "exit");
  const [job] = await jobs(p);
  expect(job).toMatchObject({ status: "orphaned", command: expect.stringContaining("sleep 99") });
  await p.call("stop_job", { job_id: job.job_id });
  expect(identify(Number(p.read("pid")))).toBeUndefined();
});

it("never signals a pid that was given out again", async () => {
  const p = phone();
  const stranger = spawn("sleep", ["99"], { detached: true });
  onTestFinished(() => void stranger.kill());
  const old = { pid: stranger.pid, start: "long ago" };
  fs.mkdirSync(p.at("data/jobs/job-0000000a"), { recursive: true });
  const record = { command: "sleep 99", channel: "local", started: "2020", owner: old, leader: old };
  p.write("data/jobs/job-0000000a/job.json", JSON.stringify({ version: 1, ...record }));
  expect(await jobs(p)).toMatchObject([{ status: "lost" }]);
  await p.call("stop_job", { job_id: "job-0000000a" });
  expect(identify(stranger.pid)).toBeDefined();

  p.write("data/jobs/job-0000000a/job.json", JSON.stringify({ version: 2, ...record }));
  expect((await p.call("stop_job", { job_id: "job-0000000a" })).error).toContain("newer Lyra");
  expect((await p.call("read_job_output", { job_id: "../.." })).error_code).toBe("not_found");
});

it("finds a job's process through ps as through /proc", async () => {
  const { job_id, pid } = (await phone().run("sleep 99", { background: true })).content;
  const [{ parent }] = listProcesses({ pid });
  expect(listWithPs({ variable: "LYRA_JOB" })).toContainEqual({
    ...listWithPs({ pid })[0],
    pid,
    parent,
    group: pid,
    variable: job_id,
  });
});
