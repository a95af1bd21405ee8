import fs from "node:fs";
import path from "node:path";
import { DatabaseSync } from "node:sqlite";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { scratch } from "../../../test/scratch.ts";
import { version2Log } from "../test/version-2-log.ts";
import { openAuditLog } from "./index.ts";

const call = (conversation, padding = 0) => ({
  tool: "run_command",
  conversation,
  summary: `Run text-of-${conversation}`,
  arguments: { command: `text-of-${conversation} ${"x".repeat(padding)} text-of-${conversation}` },
  error: `text-of-${conversation}`,
  effects: [
    { action: "run", resource: `text-of-${conversation}` },
    { action: "write", resource: "/letter.txt" },
  ],
  files: [{ path: "letter.txt", added: 1, removed: 0 }],
});
const wordsOf = ({ conversation }) => ({ phrase: "Run {}", values: [`text-of-${conversation}`] });
const of = (id) => (row) => row.conversation === id;

/** Rows of version 2, half of them archived, and then as many of today's. */
function upgraded(conversations = ["a", "b", "a", "b"]) {
  const folder = scratch();
  const file = path.join(folder, "audit.db");
  const calls = conversations.map((id, at) => call(id, (at * 613) % 5000));
  const hashes = version2Log(file, calls, calls.length / 2);
  const log = openAuditLog(file);
  for (const each of calls)
    log.append({ ...each, words: wordsOf(each), phase: "outcome", call: "c", decision: "approved" });
  const stored = () =>
    fs
      .readdirSync(folder, { recursive: true })
      .filter((name) => /audit\.db|\.gz$/.test(name))
      .map((name) => (name.endsWith(".gz") ? gunzipSync : Buffer.from)(fs.readFileSync(path.join(folder, name))))
      .join();
  const tamper = (sql) => new DatabaseSync(file).exec(`DROP TRIGGER no_update; ${sql}`);
  return { folder, log, hashes, stored, tamper };
}

test("erased text is in no file, of old rows or new, archived or not, and every hash stays", () => {
  const { log, hashes, stored } = upgraded(Array.from({ length: 200 }, (_, at) => "abc"[(at * at + (at >> 2)) % 3]));
  const before = [...log.rows()].map(({ hash }) => hash);
  const first = log.erase(of("a"));
  expect([stored().includes("text-of-a"), stored().includes("text-of-b")]).toEqual([false, true]);
  expect([...log.rows()].slice(0, -1).map(({ hash }) => hash)).toEqual(before);
  expect(before).toContain(hashes.at(-1));
  expect(log.verify()).toMatchObject({ ok: true, rows: 401, erased: first });
  log.archive(new Date(Date.now() + 1000));
  const second = log.erase(of("b"));
  expect([stored().includes("text-of-b"), stored().includes("text-of-c")]).toEqual([false, true]);
  expect(log.verify()).toMatchObject({ ok: true, rows: 402, erased: first + second });
  expect(log.erase(of("b"))).toBe(0);
});

test("an erased row keeps when, which tool, which files and who approved", () => {
  const { log } = upgraded();
  log.erase(of("a"));
  for (const row of [...log.rows()].filter(of("a"))) {
    expect(row).toMatchObject({ tool: "run_command", decision: "approved", erased: true, time: expect.any(String) });
    expect(row).toMatchObject({ files: [{ path: "letter.txt" }], effects: [{ resource: "/letter.txt" }] });
  }
});

test.each([
  ["UPDATE audit SET text = NULL WHERE seq = 6", 6],
  ["UPDATE audit SET text = replace(text, 'Run', 'Ran') WHERE seq = 6", 6],
  ["UPDATE audit SET entry = replace(entry, 'approved', 'rule') WHERE seq = 5", 5],
  ["UPDATE audit SET entry = replace(entry, 'approved', 'rule') WHERE seq = 3", 3],
  [`UPDATE audit SET entry = '{"erased":true}' WHERE seq = 4`, 4],
  [`UPDATE audit SET entry = '{"erased":true}', text = NULL WHERE seq = 6`, 6],
])("after an erasure, %s is still found", (sql, seq) => {
  const { log, tamper } = upgraded();
  log.erase(of("a"));
  tamper(sql);
  expect(log.verify()).toMatchObject({ ok: false, seq });
});

test.each([
  ["UPDATE audit SET entry = replace(entry, 'approved', 'rule') WHERE seq = 3", 3],
  ["UPDATE audit SET text = replace(text, 'Run', 'Ran') WHERE seq = 5", 5],
])("an erasure does not cover up %s", (sql, seq) => {
  const { log, tamper, stored } = upgraded();
  tamper(sql);
  log.erase(of("a"));
  expect(stored()).not.toContain("text-of-a");
  expect(log.verify()).toMatchObject({ ok: false, seq });
});

test("an archive that was away during an erasure verifies when it is back, and can be erased then", () => {
  const { folder, log, stored } = upgraded();
  const away = path.join(scratch(), "away");
  fs.renameSync(path.join(folder, "audit-archive"), away);
  log.erase(of("a"));
  expect(log.verify()).toMatchObject({ ok: true, unchecked: 2 });
  fs.renameSync(away, path.join(folder, "audit-archive"));
  expect(log.verify()).toMatchObject({ ok: true, erased: 3 });
  expect(log.erase(of("a"))).toBe(1);
  expect(stored()).not.toContain("text-of-a");
});
