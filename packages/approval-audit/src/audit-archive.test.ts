import fs from "node:fs";
import path from "node:path";
import { DatabaseSync } from "node:sqlite";
import { gunzipSync, gzipSync } from "node:zlib";
import { expect, onTestFinished, test, vi } from "vitest";
import { scratch } from "../../../test/scratch.ts";
import { openAuditLog } from "./index.ts";

/** Six rows, one a day, of which the first four are archived in two goes. */
function archived() {
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => void vi.useRealTimers());
  const folder = scratch();
  const log = openAuditLog(path.join(folder, "audit.db"));
  for (let day = 1; day <= 6; day++) {
    vi.setSystemTime(new Date(2026, 0, day, 12));
    log.append({ phase: "outcome", call: `c${day}`, tool: "note", decision: "rejected" });
  }
  const whole = log.verify();
  expect([3, 5, 5].map((day) => log.archive(new Date(2026, 0, day)))).toEqual([2, 2, 0]);
  const files = fs
    .readdirSync(path.join(folder, "audit-archive"))
    .map((name) => path.join(folder, "audit-archive", name));
  return { folder, log, whole, files };
}

test("old rows leave the log, and the chain verifies as before, and as it grows", () => {
  const { folder, log, whole } = archived();
  expect([...log.rows()].map(({ call }) => call)).toEqual(["c5", "c6"]);
  expect(log.verify()).toEqual(whole);
  expect(() => new DatabaseSync(path.join(folder, "audit.db")).exec("DELETE FROM audit")).toThrow(/append-only/);
  expect(log.archive(new Date(2027, 0))).toBe(2);
  log.append({ phase: "outcome", call: "c7", tool: "note", decision: "rejected" });
  expect(log.verify()).toMatchObject({ ok: true, rows: 7 });
});

test("a file that was taken away is owned up to, and one that was changed or cut is found", () => {
  const { log, files } = archived();
  fs.rmSync(files[0]);
  expect(log.verify()).toMatchObject({ ok: true, rows: 6, unchecked: 2 });
  const text = gunzipSync(fs.readFileSync(files[1])).toString();
  fs.writeFileSync(files[1], gzipSync(text.replace(/c4\\/, "c9\\")));
  expect(log.verify()).toMatchObject({ ok: false, seq: 4 });
  expect(() => log.archive(new Date(2027, 0))).toThrow(/Row 4 was changed/);
  fs.writeFileSync(files[1], gzipSync(text.split("\n")[0]));
  expect(log.verify()).toMatchObject({ ok: false, seq: 4, problem: "Row 4 was removed." });
  fs.writeFileSync(files[1], "x");
  expect(log.verify()).toMatchObject({ ok: false, seq: 3 });
});
