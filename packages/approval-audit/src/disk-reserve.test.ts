import fs from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { scratch } from "../../../test/scratch.ts";
import { openDatabase } from "./database.ts";
import { openAuditLog } from "./index.ts";

test("room is held back for the log, and given up when the disk is full", () => {
  const folder = scratch({});
  const log = openAuditLog(`${folder}/audit.db`);
  onTestFinished(() => log.close());
  const append = () => log.append({ phase: "intent", call: "c", tool: "t", decision: "approved", risk: "changes" });
  append();
  expect(fs.statSync(`${folder}/spare`).size).toBeGreaterThan(1_000_000);
  const full = vi.spyOn(fs, "statfsSync").mockReturnValue({ bavail: 0, bsize: 4096 } as any);
  onTestFinished(() => full.mockRestore());
  append();
  expect(fs.existsSync(`${folder}/spare`)).toBe(false);
});

test("a lone statement gets the room too, and where that is not enough the error says what to do", () => {
  const folder = scratch({ spare: "room" });
  const database = openDatabase(`${folder}/a.db`, ["CREATE TABLE notes (text)"]);
  onTestFinished(() => database.close());
  database.get("PRAGMA max_page_count = 2");
  const full = vi.spyOn(fs, "statfsSync").mockReturnValue({ bavail: 0, bsize: 4096 } as any);
  onTestFinished(() => full.mockRestore());
  const insert = () => database.run("INSERT INTO notes VALUES (zeroblob(100000))");
  expect(insert).toThrow(/disk is full.*a\.db.*Free some space/);
  expect(fs.existsSync(`${folder}/spare`)).toBe(false);
  expect(() => database.transaction(insert)).toThrow(/Free some space/);
});
