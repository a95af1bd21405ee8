import fs from "node:fs";
import path from "node:path";
import { spell } from "@lyra/tool-schemas";
import { expect, onTestFinished, test, vi } from "vitest";
import { scriptedModel } from "../../../../../test/scripted-model.ts";
import { PASSWORD, rclone, startRclone } from "../../../../remote-services/test/file-servers.ts";
import { collect, outcomes, phone } from "../../../test/phone.ts";
import { patched, unzip, zipOf } from "../../../test/zips.ts";
import type { ApprovalRequest, Lyra } from "../../index.ts";

const yes = { approveUpTo: "destructive" } as const;
const KEY = "sk-0123456789abcdef";
// Written by the first release, and never to be written again.
const VERSION_1 = path.join(import.meta.dirname, "../../../test/backup-v1.zip");

/** A phone with the version 1 backup in its workspace, after `edit` has changed its files. */
async function withBackup(edit: (files: Record<string, string>) => object = () => ({}), env = {}) {
  const files = await unzip(VERSION_1);
  const p = phone({ "b.zip": await zipOf({ ...files, ...edit(files) }) });
  const lyra = p.open(env);
  const restore = (args = {}, options: object = yes) =>
    lyra.call("import_backup", { local_path: "b.zip", ...args }, options);
  return { p, lyra, restore, backup: await lyra.backup() };
}

const stateOf = async (lyra: Lyra) => ({
  chats: lyra.history.list().map(({ id }) => lyra.history.messages(id)),
  memories: lyra.memories.list(),
  tasks: (await lyra.call("manage_scheduled_tasks", { action: "list" })).content,
  skills: (await lyra.skills()).list(),
  settings: lyra.settings.read(),
  rules: lyra.rules.list().map(({ scope }) => scope),
});

test("a version 1 backup opens, shows its changes, and adds nothing the second time", async () => {
  const { lyra, backup } = await withBackup();
  const previews: unknown[] = [];
  const approve = ({ preview }: ApprovalRequest) => previews.push(preview?.text) > 0;
  await backup.import({ path: VERSION_1, passphrase: "correct horse" }, { approve });
  const state = await stateOf(lyra);
  expect(state).toMatchObject({
    chats: [
      [{ message: { content: "almond marzipan" } }, { message: { calls: [{ tool: "list_directory" }] } }, {}, {}],
    ],
    memories: [{ content: "prefers metric units" }],
    tasks: { tasks: [{ title: "Rent" }] },
    skills: [{ id: "tides" }],
    settings: { model: "work", tools: { execute_root_command: true }, blocklist: ["ads.example"] },
    rules: ["/notes"],
  });
  expect(lyra.history.search("marzipan")).toHaveLength(1);
  await backup.import({ path: VERSION_1, passphrase: "correct horse" }, { approve });
  expect(await stateOf(lyra)).toEqual(state);
  expect(previews).toEqual([
    expect.stringMatching(
      /Add 1 conversation \(4 messages\).*pay the rent.*standing rule.*execute_root_command to: on.*key or password of the model work/s,
    ),
    expect.stringMatching(/^Nothing would change/),
  ]);
});

test.each(["merge", "replace"])("the tool's %s widens no rights", async (mode) => {
  const { p, lyra, restore } = await withBackup((files) => ({
    "schedules.json": files["schedules.json"]!.replace(/"workspace": ".*"/, '"workspace": "/"'),
  }));
  lyra.blocklist.add(["mine.example"]);
  lyra.settings.set("tools", { write_file: false });
  const before = lyra.settings.read();
  let preview: string | undefined;
  await restore({ mode }, { approve: (request: ApprovalRequest) => !!(preview = request.preview?.text) });
  expect(lyra.settings.read()).toEqual({
    ...before,
    blocklist: ["mine.example", "*.mine.example", "ads.example"],
    accounts: { nas: { url: "ssh://me@nas.example", unverified: true } },
  });
  expect(lyra.rules.list()).toEqual([]);
  expect(preview).toContain(`in ${p.workspace},`);
  expect(preview).toMatch(/Left out:.*1 standing rule.*only the owner's own import restores: .*the model work/s);
});

test("an imported schedule makes up for no missed run", async () => {
  const timing = { schedule_type: "once", run_at: "2020-01-01T00:00:00.000Z" };
  const task = {
    id: "a",
    title: "t",
    prompt: "p",
    timing,
    enabled: true,
    workspace: "/gone",
    since: "2019-01-01T00:00:00.000Z",
  };
  const { lyra, restore } = await withBackup(() => ({
    "schedules.json": [{ ...task, lastRun: { status: "running" } }],
  }));
  expect(await restore()).toMatchObject({ ok: true });
  expect(await (await lyra.service()).status()).toMatchObject({ needed: false });
});

test("secrets leave only under a passphrase, and go only to the address that they were saved with", async () => {
  const p = phone();
  const lyra = p.open((await scriptedModel()).env);
  await collect(lyra.session().run(`my key is ${KEY}`));
  lyra.models.save("work", { api: "anthropic", baseUrl: "https://me:typed-in@a.example", model: "m", apiKey: KEY });
  lyra.settings.set("models.work.headers", { "X-Gate": "typed-in-header" });
  lyra.settings.set("mcpServers", { hand: { command: "x", env: { TOKEN: "typed-in" } } });
  const plain = await lyra.call("export_backup", {}, yes);
  expect(plain.file_changes[0]?.path).toMatch(/^lyra-backup-[\d-]+\.zip$/);
  await (await lyra.backup()).export({ path: "sealed.zip", passphrase: "correct horse" }, yes);
  const sealed = await unzip(p.at("sealed.zip"));
  expect(JSON.stringify([sealed, await unzip(p.at(plain.file_changes[0]!.path))])).not.toMatch(/sk-0123|typed-in/);

  const settings = sealed["settings.json"]!.replace("a.example", "b.example");
  const other = phone({ "edited.zip": await zipOf({ ...sealed, "settings.json": settings }) });
  const there = other.open();
  const restore = async (file: string, passphrase?: string, mode?: "replace") =>
    (await there.backup()).import({ path: file, passphrase, mode }, yes);
  const secrets = () => fs.readFileSync(path.join(other.data, "secrets.json"), "utf8");
  expect((await restore(p.at("sealed.zip"), "wrong horse")).error).toMatch(/passphrase is wrong/);
  expect((await restore("edited.zip", "correct horse")).error).toMatch(/were edited/);
  await restore(p.at("sealed.zip"), "correct horse");
  expect(secrets()).toContain(KEY);
  expect(secrets()).toContain("typed-in-header");
  await restore("edited.zip", undefined, "replace");
  expect(secrets()).not.toContain(KEY);
  expect(secrets()).not.toContain("typed-in-header");
});

test("replace saves the old state, which brings everything back", async () => {
  const { p, lyra, backup } = await withBackup(undefined, (await scriptedModel()).env);
  await collect(lyra.session().run("mine"));
  lyra.memories.save({ content: "mine" });
  p.putData("skills/mine/SKILL.md", "Mine");
  const before = await stateOf(lyra);
  const { content } = await backup.import({ path: "b.zip", mode: "replace" }, yes);
  expect(JSON.stringify(await stateOf(lyra))).not.toMatch(/mine/i);
  await backup.import({ path: (content as any).old_state_saved_in, mode: "replace" }, yes);
  expect(await stateOf(lyra)).toEqual(before);
});

test("the conversation that asks for a replace goes on", async () => {
  const model = await scriptedModel([[["import_backup", { local_path: "b.zip", mode: "replace" }]]]);
  const { lyra } = await withBackup(undefined, model.env);
  expect(outcomes(await collect(lyra.session(yes).run("restore")))).toEqual(["ok"]);
  expect(lyra.history.list().map(({ length }) => length)).toEqual([4, 4]);
});

test("a conversation that went on is extended, and one that forked is kept twice", async () => {
  const { env } = await scriptedModel();
  const [a, b] = [await withBackup(undefined, env), await withBackup(undefined, env)];
  for (const side of [a, b]) await side.restore();
  const conversation = a.lyra.history.list()[0]!.id;
  async function carry(prompt: string) {
    await collect(a.lyra.session({ conversation }).run(prompt));
    await a.backup.export({ path: b.p.at("b.zip") }, yes);
    for (const _ of [1, 2]) await b.restore();
    return b.lyra.history.list().map(({ length }) => length);
  }
  expect(await carry("more")).toEqual([6]);
  await collect(b.lyra.session({ conversation }).run("here"));
  expect(await carry("there")).toEqual([8, 8]);
});

test("a bad archive is refused before anyone is asked", async () => {
  const files = await unzip(VERSION_1);
  const whole = await zipOf({ ...files, "skills/XX/XX/x": "x" }, { compress: false });
  const cases: [Buffer, RegExp][] = [
    [whole.subarray(0, -30), /cut short/],
    [patched(whole, "marzipan", "marzipam"), /wrong checksum/],
    [patched(whole, "XX/XX", "../.."), /leads outside/],
    [await zipOf(files, { mode: 0o120777 }), /a link/],
    [await zipOf({ ...files, "skills/tides/zeros": Buffer.alloc(65 << 20) }), /over the limit/],
    [await zipOf({ ...files, "manifest.json": { format: "lyra-backup", version: 2 } }), /version 2 backup/],
    [
      await zipOf({ ...files, "conversations.jsonl": `${files["conversations.jsonl"]}{"time":1}` }),
      /line 6 .* message/,
    ],
    [await zipOf({ "a.txt": "a" }), /not a backup/],
  ];
  const { p, lyra, restore } = await withBackup();
  const before = await stateOf(lyra);
  for (const [zip, error] of cases) {
    fs.writeFileSync(p.at("b.zip"), zip);
    expect((await restore({ mode: "replace" }, {})).error).toMatch(error);
  }
  expect(await stateOf(lyra)).toEqual(before);
  expect(fs.readdirSync(path.join(p.data, "tmp"))).toEqual([]);
});

test("a change to the archive or the data after the preview is a conflict", async () => {
  const { p, lyra, restore } = await withBackup();
  const remember = () => !!lyra.memories.save({ content: "new" });
  expect(await restore({ mode: "replace" }, { approve: remember })).toMatchObject({ error_code: "conflict" });
  const swap = () => !void fs.copyFileSync(VERSION_1, p.at("b.zip"));
  expect(await restore({}, { approve: swap })).toMatchObject({ error_code: "conflict" });
  expect(lyra.history.list()).toEqual([]);
});

test("a failure at the last step takes back the database, the skills and the settings", async () => {
  const { p, lyra, backup } = await withBackup();
  lyra.settings.set("maxSteps", 5);
  p.putData("skills/tides/SKILL.md", "Mine");
  const before = await stateOf(lyra);
  const { renameSync } = fs;
  const rename = vi.spyOn(fs, "renameSync").mockImplementationOnce(function failing(from, to) {
    if (String(to).endsWith("config.json")) throw new Error("EIO");
    rename.mockImplementationOnce(failing);
    renameSync(from, to);
  });
  expect(await backup.import({ path: "b.zip", mode: "replace" }, yes)).toMatchObject({
    error: expect.stringContaining("EIO"),
  });
  rename.mockRestore();
  expect(await stateOf(lyra)).toEqual(before);
});

test("an export holds one moment while another Lyra writes, and can be undone", async () => {
  const { p, lyra, restore } = await withBackup();
  await restore();
  const other = p.open();
  let count = 0;
  const writer = setInterval(() => {
    other.memories.save({ content: `count ${++count}` });
    other.history.rename(other.history.list()[0]!.id, `count ${count}`);
  });
  await expect.poll(() => count).toBeGreaterThan(0);
  await lyra.call("export_backup", { local_path: "new/out.zip" }, yes).finally(() => clearInterval(writer));
  const files = await unzip(p.at("new/out.zip"));
  expect(files["conversations.jsonl"]).toContain(`"${JSON.parse(files["memories.json"]!).at(-1).content}"`);
  await lyra.undo({}, yes);
  expect(p.text("new/out.zip")).toBeUndefined();
});

test("the owner exports through a link to a folder", async () => {
  const p = phone();
  fs.symlinkSync(p.storage, path.join(p.home, "downloads"));
  const { content } = await (await p.open().backup()).export({ path: path.join(p.home, "downloads") }, yes);
  expect(path.dirname((content as any).path)).toBe(p.storage);
});

test.skipIf(!rclone)("a backup makes the round trip over WebDAV", { timeout: 60_000 }, async () => {
  const server = await startRclone("dav");
  onTestFinished(server.stop);
  const [from, to] = [phone().open(), phone().open()];
  for (const lyra of [from, to]) await (await lyra.accounts()).add({ id: "dav", url: server.url, password: PASSWORD });
  from.memories.save({ content: "by WebDAV" });
  const place = { server_id: "dav", remote_path: "new/phone.bak" };
  expect(await from.call("export_backup", { destination: "webdav", ...place }, yes)).toMatchObject({ ok: true });
  expect((await from.call("export_backup", place, { approveUpTo: "changes" })).error_code).toBe("rejected");
  await to.call("import_backup", { source: "webdav", ...place }, yes);
  expect(to.memories.list()).toEqual(from.memories.list());
});

test("the rules and weekdays of an old backup are migrated, and a rule that is dropped is named", async () => {
  const timing = { schedule_type: "weekly", day_of_week: 3, hour: 9, minute: 0 };
  const { p, lyra, backup } = await withBackup(() => ({
    "rules.json": JSON.stringify(
      ["local rm a", "local wc"].map((scope) => ({ action: "run", scope, risk: "changes" })),
    ),
    "schedules.json": JSON.stringify([
      { id: "a", title: "Bins", prompt: "Go", timing, enabled: false, workspace: "/w" },
    ]),
  }));
  const { content } = await backup.import({ path: p.at("b.zip") }, yes);
  expect(content.left_out.map((text) => spell(text)).join()).toContain("names no folder: local rm a");
  const { rules, tasks } = await stateOf(lyra);
  expect(rules).toEqual(["local wc"]);
  expect(JSON.stringify(tasks)).toContain('"days_of_week":[3]');
});
