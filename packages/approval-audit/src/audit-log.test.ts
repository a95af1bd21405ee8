import { execFile } from "node:child_process";
import path from "node:path";
import { DatabaseSync } from "node:sqlite";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { scratch } from "../../../test/scratch.ts";
import { openAuditLog } from "./index.ts";

function filled(rows: number) {
  const file = path.join(scratch(), "audit.db");
  const log = openAuditLog(file);
  for (let n = 1; n <= rows; n++) log.append({ phase: "outcome", call: `c${n}`, tool: "note", decision: "rejected" });
  return { file, log };
}

test("rows come back in order, whole or a page at a time", () => {
  const { log } = filled(5);
  const calls = (range?: object) => [...log.rows(range)].map(({ call }) => call).join();
  expect([calls(), calls({ last: 2 }), calls({ last: 2, before: 4 })]).toEqual(["c1,c2,c3,c4,c5", "c4,c5", "c2,c3"]);
  expect(log.verify()).toEqual({ ok: true, rows: 5, head: [...log.rows()].at(-1)?.hash });
});

test("an empty log verifies", () => {
  expect(filled(0).log.verify()).toEqual({ ok: true, rows: 0, head: "" });
});

test("the file itself refuses changes", () => {
  expect(() => new DatabaseSync(filled(1).file).exec("DELETE FROM audit")).toThrow(/append-only/);
});

test.each([
  ["UPDATE audit SET entry = replace(entry, 'rejected', 'approved') WHERE seq = 2", "Row 2 was changed."],
  ["UPDATE audit SET hash = '' WHERE seq = 3", "Row 3 was changed."],
  ["DELETE FROM audit WHERE seq = 1", "Row 1 was removed."],
  ["DELETE FROM audit WHERE seq = 2; UPDATE audit SET seq = 2 WHERE seq = 3", "Row 2 was changed."],
  ["DELETE FROM audit WHERE seq = 3", "Row 3 was removed."],
  ["DELETE FROM audit", "Row 1 was removed."],
  ["DELETE FROM head", "Row 4 may be missing, since the log's end mark was removed."],
])("%s is found", (sql, problem) => {
  const { file, log } = filled(3);
  new DatabaseSync(file).exec(`DROP TRIGGER no_update; DROP TRIGGER no_delete; ${sql}`);
  expect(log.verify()).toMatchObject({ ok: false, problem });
});

test("later rows do not cover up a removed last row", () => {
  const { file, log } = filled(3);
  new DatabaseSync(file).exec("DROP TRIGGER no_delete; DELETE FROM audit WHERE seq = 3");
  log.append({ phase: "outcome", call: "c4", tool: "note", decision: "safe" });
  expect(log.verify()).toMatchObject({ ok: false, seq: 3 });
});

test("several processes make and share one chain, and print nothing", async () => {
  const file = path.join(scratch(), "new/audit.db");
  const script = `
    import { openAuditLog } from ${JSON.stringify(new URL("./index.ts", import.meta.url).href)};
    const log = openAuditLog(process.argv[1]);
    for (let n = 0; n < 50; n++) log.append({ phase: "outcome", call: "c", tool: "note", decision: "safe" });`;
  const args = ["--conditions=lyra-source", "--input-type=module", "-e", script, file];
  const runs = await Promise.all([1, 2, 3, 4].map(() => promisify(execFile)(process.execPath, args)));
  expect(runs.map(({ stderr }) => stderr).join("")).toBe("");
  expect(openAuditLog(file).verify()).toMatchObject({ ok: true, rows: 200 });
});

test("a newer format is refused by name", () => {
  const { file } = filled(1);
  new DatabaseSync(file).exec("PRAGMA user_version = 99");
  expect(() => openAuditLog(file).verify()).toThrow(/newer Lyra/);
});
