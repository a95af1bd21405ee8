import fs from "node:fs";
import { expect, test } from "vitest";
import { phone } from "../../../test/phone.ts";

test.each([
  ["newer", (journal: object) => JSON.stringify({ ...journal, version: 2 }), /newer Lyra/],
  ["damaged", (journal: object) => JSON.stringify(journal).slice(0, -3), /damaged.*Move its folder/],
])("a %s journal is refused each time, and nothing is rolled back by it", (_, written, problem) => {
  const p = phone({ "kept.txt": "kept" });
  const file = `${p.data}/unsettled/journal.json`;
  const journal = { version: 1, id: "killed", places: [{ place: p.at("kept.txt"), existed: false }] };
  fs.mkdirSync(`${p.data}/unsettled`, { recursive: true });
  fs.writeFileSync(file, written(journal));
  const lyra = p.open();
  for (const use of [lyra.settings.read, lyra.settings.read, lyra.history.list]) expect(() => use()).toThrow(problem);
  expect([file, p.at("kept.txt")].map(fs.existsSync)).toEqual([true, true]);
  fs.writeFileSync(file, JSON.stringify(journal));
  lyra.history.list();
  expect([file, p.at("kept.txt")].map(fs.existsSync)).toEqual([false, false]);
});
