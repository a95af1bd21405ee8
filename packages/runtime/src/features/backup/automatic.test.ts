import fs from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { PASSWORD, rclone, startRclone } from "../../../../remote-services/test/file-servers.ts";
import { phone } from "../../../test/phone.ts";
import { openKernel } from "../../kernel/kernel.ts";
import { FEATURES } from "../index.ts";
import { automaticStatus } from "./automatic.ts";
import { backupFindings } from "./doctor.ts";
import { runDueBackupWork } from "./worker.ts";

/** `round` is one round of the service's worker, at that local time of March 2031. */
function arranged(more: object = {}) {
  const p = phone();
  const [folder, bin] = [path.join(p.storage, "safe"), path.join(p.home, "bin")];
  for (const made of [folder, bin]) fs.mkdirSync(made);
  fs.writeFileSync(path.join(bin, "termux-notification"), `#!/bin/sh\necho "$@" >> ${p.home}/told\n`, { mode: 0o755 });
  const kernel = openKernel({ env: { ...p.env, PATH: `${bin}:${p.env.PATH}` }, features: FEATURES });
  kernel.settings.set("automaticBackup", { every: "day", folder, keep: 2, ...more });
  vi.useFakeTimers({ toFake: ["Date"], shouldAdvanceTime: true });
  onTestFinished(() => kernel.close().finally(() => vi.useRealTimers()));
  async function round(day: number, hour: number) {
    vi.setSystemTime(new Date(2031, 2, day, hour));
    await runDueBackupWork(kernel, new AbortController().signal, true);
  }
  const days = (names = fs.readdirSync(folder)) =>
    names.map((name) => /-03-(\d\d-\d\d)/.exec(name)?.[1] ?? name).sort();
  const finding = async () => (await Array.fromAsync(backupFindings(kernel)))[0];
  return { p, kernel, folder, round, days, finding };
}

test("one a day, a missed one made up once, and only its own old files deleted", async () => {
  const { kernel, folder, round, days, finding } = arranged();
  fs.writeFileSync(path.join(folder, "lyra-automatic-2031-03-01-030000.zip"), "another phone's");
  for (const [day, hour] of [
    [2, 12],
    [2, 23],
    [3, 2],
    [3, 3],
  ] as const)
    await round(day, hour);
  expect(days()).toEqual(["01-03", "02-12", "03-03"]);
  fs.writeFileSync(automaticStatus(kernel).last_success!.path, "now the owner's");
  for (const [day, hour] of [
    [7, 15],
    [7, 16],
    [8, 4],
  ] as const)
    await round(day, hour);
  expect(days()).toEqual(["01-03", "03-03", "07-15", "08-04"]);
  expect(await finding()).toMatchObject({ status: "ok", message: expect.stringContaining("2031-03-08 04:00") });
  expect([...kernel.audit.rows()].at(-1)).toMatchObject({ tool: "backup_automatic", ok: true });
  vi.setSystemTime(new Date(2031, 2, 12));
  expect(await finding()).toMatchObject({ status: "warn", message: expect.stringContaining("overdue") });
});

test("a weekly one waits a week, but not for a clock that had run ahead", async () => {
  const { round, days } = arranged({ every: "week", keep: 5 });
  for (const day of [10, 16, 17, 2]) await round(day, 9);
  expect(days()).toEqual(["02-09", "10-09", "17-09"]);
});

test("a failure is notified once a day, tried again each hour, and deletes nothing", async () => {
  const { p, folder, round, days, finding } = arranged({ keep: 1 });
  await round(1, 9);
  fs.renameSync(folder, `${folder}-out`);
  for (const hour of [4, 6]) await round(2, hour);
  expect(fs.readFileSync(path.join(p.home, "told"), "utf8").match(/automatic backup failed/g)).toHaveLength(1);
  expect(await finding()).toMatchObject({ status: "warn", message: expect.stringMatching(/no folder.*2031-03-01/) });
  fs.renameSync(`${folder}-out`, folder);
  await round(2, 6);
  expect(days()).toEqual(["01-09"]);
  await round(2, 8);
  expect(days()).toEqual(["02-08"]);
  expect(await finding()).toMatchObject({ status: "ok" });
});

test("one that should be encrypted is never written plain", async () => {
  const { kernel, round, days } = arranged({ encrypted: true });
  await round(1, 9);
  expect(days()).toEqual([]);
  expect(automaticStatus(kernel).failure?.message).toMatch(/passphrase is not stored/);
});

test.skipIf(!rclone)("on WebDAV it keeps the last ones too", { timeout: 120_000 }, async () => {
  const server = await startRclone("dav");
  onTestFinished(server.stop);
  const { p, round, days } = arranged({ account: "dav", folder: "my backups" });
  const lyra = p.open();
  await (await lyra.accounts()).add({ id: "dav", url: server.url, password: PASSWORD });
  for (const day of [1, 2, 3]) await round(day, 9);
  const { files } = await (await lyra.backup()).browse("dav", "my backups");
  expect(days(files.map(({ name }) => name))).toEqual(["02-09", "03-09"]);
});

test.skipIf(!rclone)("WebDAV backups are listed newest first, also when the clocks go back", async () => {
  vi.stubEnv("TZ", "Europe/Berlin");
  onTestFinished(() => void vi.unstubAllEnvs());
  const server = await startRclone("dav");
  onTestFinished(server.stop);
  for (const [name, time] of Object.entries({ "old.zip": "2026-10-25T00:45Z", "new.zip": "2026-10-25T01:15Z" })) {
    fs.writeFileSync(`${server.folder}/${name}`, "");
    fs.utimesSync(`${server.folder}/${name}`, new Date(time), new Date(time));
  }
  const lyra = arranged({}).p.open();
  await (await lyra.accounts()).add({ id: "dav", url: server.url, password: PASSWORD });
  const { files } = await (await lyra.backup()).browse("dav");
  expect(files.map(({ name }) => name)).toEqual(["new.zip", "old.zip"]);
});
