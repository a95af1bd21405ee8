import { describe, expect, test } from "vitest";
import { classifyCommand, examine } from "../index.ts";
import { HAZARDS } from "./hazards.ts";
import { READERS } from "./readers.ts";
import { NO_STANDING_RULE } from "./subcommands.ts";
import { EMBEDDED, WRAPPERS } from "./wrappers.ts";
import { WRITERS } from "./writers.ts";

const classify = (script) => classifyCommand(script, { cwd: "/home/ann/work", home: "/home/ann" });

function check(table, holds) {
  for (const row of table) {
    test.each(row.examples)("%s", (script) => expect(holds(classify(script), row)).toBe(true));
    test.each(row.counterexamples ?? [])("not: %s", (script) => expect(holds(classify(script), row)).toBe(false));
  }
}

describe("readers", () => check(READERS, ({ verdict }) => verdict === "read-only"));

describe("hazards", () => check(HAZARDS, ({ verdict }, row) => verdict === (row.verdict ?? "blocked")));

describe("no standing rule", () => check(NO_STANDING_RULE, ({ commands }) => commands.some(({ prefix }) => !prefix)));

describe("writers", () => {
  for (const row of WRITERS) {
    test.each(row.examples)("%s", (script) => {
      const { targets, complete } = examine(script, { cwd: "/w" }).reach;
      const paths = [...targets.values()].filter(({ action }) => action !== "unknown").map(({ path }) => path);
      expect([paths.includes("/w/a"), paths.includes("/w/b"), complete]).toEqual([
        true,
        false,
        row.options !== undefined,
      ]);
    });
  }

  test.each([
    "sed -i 'w b' a",
    "cp --backup a b",
    'mv a "$(cat b)"',
    "rm l/../a",
    "ls | xargs touch",
    "./rm a",
    "make",
  ])("may change more: %s", (script) => expect(examine(script, { cwd: "/w" }).reach.complete).toBe(false));
});

describe("wrappers", () => {
  for (const row of [...WRAPPERS, ...EMBEDDED]) {
    test.each(row.examples)("%s", (example) => {
      const result = classify(example.replace(/%(?!e)/, "rm -rf /"));
      expect(result).toMatchObject({ verdict: "blocked" });
      expect(result.escalates).toBe(row.escalates);
      expect(classify(example.replace(/%(?!e)/, "ls")).commands.some(({ prefix }) => !prefix)).toBe(true);
    });
  }
});
