import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { workspace } from "../../test/workspace.ts";

const ID = "1798507217584-0000000053-9ca1c428";
const stateOf = (text) => `file:${createHash("sha256").update(text).digest("base64url")}`;

test.each([
  ["a finished change", "json", `${ID}.copy`],
  ["a change that a kill left pending", "pending", `${ID}.copy`],
  ["a change whose migration a kill cut short", "json", `copies/${ID}`],
])("%s of version 1 is rewritten, and undone after newer ones", async (_name, shelf, copy) => {
  const w = workspace({ "notes/a.txt": "two" });
  const steps = [
    { path: path.join(w.root, "notes"), shown: "notes", before: "absent", after: "folder", incidental: true },
    { path: path.join(w.root, "notes/a.txt"), shown: "notes/a.txt", before: stateOf("one"), after: stateOf("two") },
  ];
  const record = path.join(w.history, `${ID}.${shelf}`);
  fs.mkdirSync(path.dirname(path.join(w.history, copy)), { recursive: true });
  fs.writeFileSync(path.join(w.history, copy), "one");
  const time = "2026-12-29T01:20:17.584Z";
  fs.writeFileSync(record, JSON.stringify({ version: 1, time, call: "c", summary: "Edit a.txt", steps }));
  await w.call("write_file", { path: "notes/a.txt", content: "three" });

  expect(w.journal.list()).toMatchObject([{}, { summary: "Edit a.txt", time }]);
  expect(JSON.parse(fs.readFileSync(record, "utf8")).version).toBeGreaterThan(1);
  expect(fs.globSync("*.copy", { cwd: w.history })).toEqual([]);
  await w.call("undo");
  expect(w.text("notes/a.txt")).toBe("two");
  await w.call("undo");
  expect(w.text("notes/a.txt")).toBe("one");
});
