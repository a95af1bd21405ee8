import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { projects } from "./projects.ts";

const cwd = path.join(import.meta.dirname, "..");

test.skipIf(!fs.existsSync(path.join(cwd, ".git")))("every test file is in exactly one project", () => {
  const args = ["ls-files", "--cached", "--others", "--exclude-standard", "*.test.*"];
  const listed = execFileSync("git", args, { cwd, encoding: "utf8" }).trimEnd().split("\n");
  const present = listed.filter((file) => fs.existsSync(path.join(cwd, file)));
  const assigned = projects().flatMap(([, files]) => files);
  expect(assigned.sort()).toEqual(present.sort());
});

test("no project is empty", () => {
  expect(projects().filter(([, files]) => files.length === 0)).toEqual([]);
});
