import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { DatabaseSync } from "node:sqlite";
import { gzipSync } from "node:zlib";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import type { Lyra } from "../../packages/runtime/src/index.ts";
import { collect, phone } from "../../packages/runtime/test/phone.ts";
import { scriptedModel } from "../scripted-model.ts";

const releases = fs.readdirSync(import.meta.dirname).filter((name) => /^\d/.test(name));
/** The first release had none of the formats that the last tests are about. */
const laterReleases = releases.filter((release) => release !== "0.1.0");
const yes = { approve: () => true };

/** Unpacks a release's home, as a minute after it was stored, with its workspace where this phone has it. */
function storedBy(release: string) {
  const p = phone();
  execFileSync("tar", ["-xzf", path.join(import.meta.dirname, release, "home.tar.gz"), "-C", p.home]);
  fs.renameSync(path.join(p.home, "Lyra"), p.workspace);
  vi.setSystemTime(fs.statSync(path.join(p.data, "config.json")).mtimeMs + 60_000);
  onTestFinished(() => void vi.useRealTimers());
  for (const name of fs.globSync("undo/*.{json,undone}", { cwd: p.data })) {
    p.putData(name, fs.readFileSync(path.join(p.data, name), "utf8").replaceAll("/tmp/phone/Lyra", p.workspace));
  }
  const database = new DatabaseSync(path.join(p.data, "lyra.db"));
  database.prepare("UPDATE conversations SET workspace = ?, runner_pid = NULL").run(p.workspace);
  database.prepare("UPDATE rules SET scope = replace(scope, '/tmp/phone/Lyra', ?)").run(p.workspace);
  database.close();
  p.putData("config.json", fs.readFileSync(path.join(p.data, "config.json"), "utf8").replaceAll("/tmp/phone", p.home));
  return p;
}

const shown = async (lyra: Lyra, tool: string, args = {}) => JSON.stringify(await lyra.call(tool, args, yes));

/** All that a backup carries too. */
async function expectWhole(lyra: Lyra, data: string) {
  expect(lyra.memories.list()).toMatchObject([{ content: "Likes oat milk" }]);
  expect((await lyra.skills()).list()).toMatchObject([{ id: "plants", description: "Water the ferns" }]);
  expect(lyra.blocklist.list()).toContain("ads.example");
  expect(lyra.rules.list()[0]).toMatchObject({ action: "write", scope: expect.stringMatching(/Lyra.notes$/) });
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
    for (let left = lyra.changes().length; left > 0; left--) expect((await lyra.undo({}, yes)).error).toBe("");
    expect(["a.txt", "old.txt", "notes/b.txt", "all.zip"].map(p.text)).toEqual([
      "one\n",
      "kept\n",
      undefined,
      undefined,
    ]);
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

/** What a backup carries of the formats that came after the first release. */
async function expectLaterFormats(lyra: Lyra) {
  expect((await lyra.schedules.list()).slice(0, 3)).toMatchObject([
    { title: "Rent" },
    { title: "Bins", days_of_week: [3] },
    { title: "Gym", days_of_week: [1, 5] },
  ]);
  expect(lyra.rules.list()[1]).toMatchObject({ action: "run-exactly", scope: expect.stringContaining("cp a.txt") });
  const transcripts = lyra.history.list().map(({ id }) => lyra.transcript(id));
  expect(transcripts.filter((text) => text.includes("改好了 walrus"))).toHaveLength(2);
  expect(transcripts.filter((text) => text.includes("a turn to rewind"))).toHaveLength(1);
  expect(transcripts.join()).toMatch(/a run that fails.*out of marzipan/s);
  expect((await lyra.usage()).total.input).toBeGreaterThanOrEqual(300);
}

describe.each(laterReleases)("what else %s stored", (release) => {
  test("branches, endings, token counts, weekly schedules and exact rules open, also from the backup", async () => {
    await expectLaterFormats(storedBy(release).open());
    const lyra = phone().open();
    onTestFinished(async () => void (await (await lyra.service()).stop()));
    const from = { path: path.join(import.meta.dirname, release, "backup.zip"), passphrase: "a long passphrase" };
    expect((await (await lyra.backup()).import(from, yes)).error).toBe("");
    await expectLaterFormats(lyra);
  });

  test("sign-ins, notes on models, the document index and the state of automatic backup open", async () => {
    const p = storedBy(release);
    const lyra = p.open();
    expect((await lyra.signIns()).list()).toEqual(["shop.example"]);
    const { openNotes } = await import("../../packages/runtime/src/kernel/models/notes.ts");
    const notes = openNotes({ dataPath: (...names) => path.join(p.data, ...names) });
    expect(notes.factsOf({ baseUrl: "https://models.example/v1", model: "noted" })).toEqual({ contextWindow: 12_345 });
    expect(await shown(lyra, "search_documents", { query: "second" })).toContain("album/2.txt");
    expect(JSON.stringify((await lyra.backup()).automatic.status())).toMatch(/week.*lyra-automatic-/);
  });

  test("an undo can be redone, and a bulk move, a command and a large deletion undone", async () => {
    const p = storedBy(release);
    const lyra = p.open();
    expect((await lyra.redo({}, yes)).error).toBe("");
    expect(p.text("copy.txt")).toBe("two\n");
    for (let left = lyra.changes().length; left > 0; left--) expect((await lyra.undo({}, yes)).error).toBe("");
    const names = ["copy.txt", "album/1.txt", "photos/1.txt", "photos/2.txt", "by-command.txt"];
    expect(names.map(p.text)).toEqual([undefined, undefined, "first\n", "second\n", "before the command\n"]);
    expect(fs.statSync(p.at("large.bin")).size).toBe(17 * 2 ** 20);
  });

  test("the archived rows of the audit log are verified with the rest", () => {
    const p = storedBy(release);
    expect(p.open().audit.verify()).toMatchObject({ ok: true });
    const [archive] = fs.globSync("audit-archive/*", { cwd: p.data });
    p.putData(archive!, gzipSync(""));
    expect(p.open().audit.verify()).toMatchObject({ ok: false });
  });

  test("a question still waits, and its answer and a message sent meanwhile reach the model", async () => {
    const model = await scriptedModel();
    onTestFinished(model.close);
    const lyra = storedBy(release).open(model.env);
    const [question] = lyra.questions.list();
    lyra.questions.answer(question!.id, "the top one");
    await collect(lyra.session({ conversation: question!.conversation }).resume());
    expect(JSON.stringify(model.requests.at(-1).messages)).toMatch(/Which shelf.*the top one.*sent meanwhile/);
  });
});
