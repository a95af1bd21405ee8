import path from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../../../../../test/scratch.ts";
import { readLogPage } from "./job-log.ts";

test.each([
  ["short lines", Array.from({ length: 20_000 }, (_, at) => `第 ${at} 行\n`).join("")],
  ["one long line", "长😀".repeat(40_000)],
  ["a few bytes", "hi"],
  ["nothing", ""],
])("the pages of %s join to give the log, and it opens at its end", async (_, text) => {
  const file = path.join(scratch({ log: text }), "log");
  const last = await readLogPage(file);
  const all = await Promise.all(Array.from({ length: last.pages }, (_, at) => readLogPage(file, at + 1)));
  expect(all.map(({ text }) => text).join("") === text).toBe(true);
  expect(all.at(-1)).toEqual(last);
});
