import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../../../test/scratch.ts";
import { temporaryIn, writeAtomic, writeAtomicSync } from "./atomic-write.ts";

test("a write that fails leaves the old file, and nothing else", async () => {
  const file = `${scratch()}/a`;
  writeAtomicSync(file, "old");
  const failing = writeAtomic(file, async (temporary) => {
    fs.writeFileSync(temporary, "half");
    throw new Error("full");
  });
  await expect(failing).rejects.toThrow("full");
  expect([fs.readdirSync(path.dirname(file)), fs.readFileSync(file, "utf8")]).toEqual([["a"], "old"]);
  expect(fs.statSync(file).mode & 0o777).toBe(0o600);
});

test("a write clears what an ended process left, but not a living one's", () => {
  const folder = scratch();
  const living = temporaryIn(folder);
  for (const file of [living, `${folder}/.lyra-${process.pid}.longago-0123abcd.tmp`]) fs.writeFileSync(file, "");
  writeAtomicSync(`${folder}/a`, "");
  expect(fs.readdirSync(folder).sort()).toEqual([path.basename(living), "a"]);
});
