import fs from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { freePort } from "../../../../../test/serve.ts";
import { phone } from "../../../test/phone.ts";
import { unzip } from "../../../test/zips.ts";
import { openKernel } from "../../kernel/kernel.ts";
import { FEATURES } from "../index.ts";
import { storeWantedServer, wantedServer } from "../server/store.ts";
import { miniServerWorker } from "../server/worker.ts";
import { runAutomatic } from "./automatic-run.ts";

const yes = { approveUpTo: "destructive" } as const;
const TERMUX = { TERMUX_VERSION: "1" };
const KEY = "sk-0123456789abcdef";
const typing =
  (...answers) =>
  async () =>
    answers.shift();

function kernelOn(p, env = TERMUX) {
  const kernel = openKernel({ env: { ...p.env, ...env }, features: FEATURES });
  onTestFinished(() => kernel.close());
  return kernel;
}

test("on a phone, the model's backup is under a passphrase that the owner types, and opens on another phone", async () => {
  const p = phone();
  const lyra = p.open(TERMUX);
  lyra.memories.save({ content: "Likes oat milk" });
  const make = (ask?) => lyra.call("export_backup", { local_path: "b.zip" }, { ...yes, ask });
  expect((await make()).error).toMatch(/needs a passphrase/);
  expect((await make(typing(""))).error_code).toBe("rejected");
  expect((await make(typing("correct horse", "correct house"))).error).toMatch(/differ/);
  expect(fs.readdirSync(p.workspace)).toEqual([]);
  const made = await make(typing("correct horse ", "correct horse"));
  expect(made.content).toMatchObject({ path: "b.zip.age", encrypted: true });

  const next = phone({ "b.zip.age": fs.readFileSync(p.at("b.zip.age")) }).open(TERMUX);
  const restored = await next.call(
    "import_backup",
    { local_path: "b.zip.age" },
    { ...yes, ask: typing("correct horse") },
  );
  expect([restored.error, next.memories.list().length]).toEqual(["", 1]);
  expect(JSON.stringify([...lyra.audit.rows(), ...next.audit.rows()])).not.toContain("horse");
}, 120_000);

test("the owner's backup is readable only on request, or outside shared storage", async () => {
  const p = phone();
  const backup = await p.open(TERMUX).backup();
  fs.symlinkSync(p.storage, path.join(p.home, "shared"));
  for (const to of [{}, { path: path.join(p.home, "shared") }])
    expect((await backup.export(to, yes)).error).toMatch(/needs a passphrase/);
  for (const to of [{ encrypt: false }, { path: p.home }])
    expect((await backup.export(to, yes)).content).toMatchObject({ encrypted: false });
  expect((await backup.export({ passphrase: "correct horse" }, yes)).content.path).toMatch(/\.zip\.age$/);
}, 120_000);

test("an automatic backup to shared storage needs a passphrase or a wish for none, also one set before", async () => {
  const p = phone();
  const kernel = kernelOn(p);
  const { automatic } = await p.open(TERMUX).backup();
  const folder = p.at("safe");
  await expect(automatic.set({ every: "day", folder })).rejects.toThrow(/needs a passphrase/);
  const run = async (more) => {
    kernel.settings.set("automaticBackup", { every: "day", folder, ...more });
    await runAutomatic(kernel, new AbortController().signal);
    return [automatic.status().failure?.message, fs.readdirSync(folder).length];
  };
  expect(await run({})).toEqual([expect.stringMatching(/needs a passphrase/), 0]);
  expect(await run({ encrypted: false })).toEqual([undefined, 1]);
});

test("no file of a backup without keys holds one, and restoring it leaves the real key in place", async () => {
  const p = phone();
  const lyra = p.open({ OPENAI_API_KEY: KEY });
  p.putData("skills/api/SKILL.md", `Calls the API with ${KEY}`);
  p.putData("skills/api/tool.bin", Buffer.concat([Buffer.from([0xff, 0]), Buffer.from(KEY)]));
  lyra.settings.set("searxngUrl", `http://nas.example/?key=${KEY}`);
  const backup = await lyra.backup();
  const { content } = await backup.export({ path: "b.zip" }, yes);
  expect(content.masked).toEqual(["settings.json", "skills/api/SKILL.md", "skills/api/tool.bin"]);
  expect(JSON.stringify(await unzip(p.at("b.zip")))).not.toContain(KEY);
  expect((await backup.import({ path: "b.zip", mode: "replace" }, yes)).content.changes).toBe(0);
});

test("the model's import brings in no skill", async () => {
  const p = phone();
  p.putData("skills/tides/SKILL.md", "Reads tides");
  await p.open().call("export_backup", { local_path: "b.zip" }, yes);
  const lyra = phone({ "b.zip": fs.readFileSync(p.at("b.zip")) }).open();
  expect((await lyra.call("import_backup", { local_path: "b.zip" }, yes)).content.left_out.join()).toMatch(/tides/);
  expect((await lyra.skills()).list()).toEqual([]);
});

test("the mini server serves no backup under any name, and on a phone gets a password", async () => {
  const p = phone({ "notes.txt": "hello" });
  await p.open().call("export_backup", { local_path: "photos.jpg" }, yes);
  fs.writeFileSync(p.at("cut"), fs.readFileSync(p.at("photos.jpg")).subarray(0, 300));
  await p.open().call("extract_archive", { path: "photos.jpg", to: "opened" }, yes);
  await p.open().call("create_archive", { paths: ["notes.txt"], to: "notes.zip" }, yes);
  const kernel = kernelOn(p);
  const config = { root: p.workspace, host: "127.0.0.1", port: await freePort(), protocol: "http", username: "lyra" };
  storeWantedServer(kernel, { config, running: true });
  const keeper = miniServerWorker(kernel);
  onTestFinished(() => keeper.end());
  await keeper.round();
  const url = await vi.waitUntil(() => keeper.report().server, 20_000);
  expect((await fetch(`${url}notes.txt`)).status).toBe(401);
  const headers = { authorization: `Basic ${btoa(`lyra:${wantedServer(kernel).config.password}`)}` };
  const names = ["notes.txt", "notes.zip", "photos.jpg", "cut", "opened/conversations.jsonl"];
  expect(names.filter((name) => !fs.existsSync(p.at(name)))).toEqual([]);
  const statuses = await Promise.all(names.map(async (name) => (await fetch(url + name, { headers })).status));
  expect(statuses).toEqual([200, 200, 404, 404, 404]);
});
