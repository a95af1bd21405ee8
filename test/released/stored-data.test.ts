import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { DatabaseSync } from "node:sqlite";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import type { Lyra } from "../../packages/runtime/src/index.ts";
import { collect, phone } from "../../packages/runtime/test/phone.ts";
import { scriptedModel } from "../scripted-model.ts";

const releases = fs.readdirSync(import.meta.dirname).filter((name) => /^\d/.test(name));
const yes = { approve: () => true };

/** Unpacks a release's home, as a minute after it was stored, with its workspace where this phone has it. */
function storedBy(release: string) {
  const p = phone();
  execFileSync("tar", ["-xzf", path.join(import.meta.dirname, release, "home.tar.gz"), "-C", p.home]);
  fs.renameSync(path.join(p.home, "Lyra"), p.workspace);
  vi.setSystemTime(fs.statSync(path.join(p.data, "config.json")).mtimeMs + 60_000);
  onTestFinished(() => void vi.useRealTimers());
  for (const name of fs.globSync("undo/*.json", { cwd: p.data })) {
    p.putData(name, fs.readFileSync(path.join(p.data, name), "utf8").replaceAll("/tmp/phone/Lyra", p.workspace));
  }
  const database = new DatabaseSync(path.join(p.data, "lyra.db"));
  database.prepare("UPDATE conversations SET workspace = ?, runner_pid = NULL").run(p.workspace);
  database.close();
  return p;
}

const shown = async (lyra: Lyra, tool: string, args = {}) => JSON.stringify(await lyra.call(tool, args, yes));

/** All that a backup carries too. */
async function expectWhole(lyra: Lyra, data: string) {
  expect(lyra.memories.list()).toMatchObject([{ content: "Likes oat milk" }]);
  expect((await lyra.skills()).list()).toMatchObject([{ id: "plants", description: "Water the ferns" }]);
  expect(lyra.blocklist.list()).toEqual(["ads.example"]);
  expect(lyra.rules.list()).toHaveLength(1);
  expect((await lyra.tools.list()).find(({ name }) => name === "web_search")?.enabled).toBe(false);
  expect((await lyra.accounts()).list()).toMatchObject([{ id: "cloud" }]);
  expect((await lyra.mcpServers()).list()).toMatchObject([{ name: "notes" }]);
  expect(await shown(lyra, "manage_scheduled_tasks", { action: "list" })).toMatch(/Rent.*2099-01-0/);
  const secrets = fs.readFileSync(path.join(data, "secrets.json"), "utf8");
  for (const secret of ["stored-model-key", "stored-password", "stored-mcp-key"]) expect(secrets).toContain(secret);
  expect(lyra.models.list()).toMatchObject([{ name: "home", model: "scripted" }]);
}

async function expectToCarryOn(p: ReturnType<typeof phone>) {
  const model = await scriptedModel();
  onTestFinished(model.close);
  const lyra = p.open(model.env);
  const [hit] = lyra.history.search("修改");
  await collect(lyra.session({ conversation: hit!.conversation_id }).run("and now?"));
  expect(JSON.stringify(model.requests[0].messages)).toMatch(/修改文件.*edit_file.*改好了 walrus.*and now\?/);
}

describe.each(releases)("what %s stored", (release) => {
  test("settings, secrets, memories, skills, rules, schedules and conversations open", async () => {
    const p = storedBy(release);
    await expectWhole(p.open(), p.data);
    await expectToCarryOn(p);
  });

  test("tokens, jobs, device sessions, outside tools and the mini server open", async () => {
    const p = storedBy(release);
    const lyra = p.open();
    expect((await lyra.appTokens()).accepted()).toContain("stored-app-token-0123456789abcdefghijklmnop");
    const [job] = lyra.jobs();
    expect(job).toMatchObject({ status: "exited", exit_code: 3 });
    expect(await shown(lyra, "read_job_output", { job_id: job!.job_id })).toContain("from the job");
    expect((await lyra.catalogue()).map(({ tool }) => tool.name)).toContain("mcp__notes__jot");
    expect(await shown(lyra, "manage_mini_server", { action: "status" })).toContain("18443");
    expect(await shown(lyra, "read_mini_server_logs")).toContain("18443");
    const { findSession } = await import("../../packages/command-channels/src/device/sessions.ts");
    const [id] = fs.readdirSync(path.join(p.data, "device-sessions"));
    expect(findSession({ dataFolder: p.data } as never, id!).id).toBe(id);
  });

  test("every change can be undone, and the audit log goes on from its rows", async () => {
    const p = storedBy(release);
    const lyra = p.open();
    const tools = [...lyra.audit.rows({ limit: 100 })].map(({ tool }) => tool);
    expect(tools).toEqual(expect.arrayContaining(["edit_file", "run_command", "save_memory", "backup_export"]));
    expect(lyra.changes()).toHaveLength(4);
    for (let left = 4; left > 0; left--) expect((await lyra.undo({}, yes)).error).toBe("");
    expect(["a.txt", "old.txt", "notes/b.txt"].map(p.text)).toEqual(["one\n", "kept\n", undefined]);
    expect(lyra.audit.verify()).toMatchObject({ ok: true });
  });

  test("a request still waits, and can be answered", async () => {
    const { approvals } = storedBy(release).open();
    expect(approvals.list()).toMatchObject([{ request: { tool: "run_command" } }]);
    await approvals.answer(approvals.list()[0]!.id, { approved: true });
    expect(approvals.list()).toEqual([]);
  });

  test("the backup restores whole", async () => {
    const p = phone();
    const lyra = p.open();
    onTestFinished(async () => void (await (await lyra.service()).stop()));
    const from = { path: path.join(import.meta.dirname, release, "backup.zip"), passphrase: "a long passphrase" };
    expect((await (await lyra.backup()).import(from, yes)).error).toBe("");
    await expectWhole(lyra, p.data);
    await expectToCarryOn(p);
  });
});
