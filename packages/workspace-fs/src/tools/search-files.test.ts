import { expect, test } from "vitest";
import { workspace } from "../../test/workspace.ts";

test.each([
  ["readme", ["docs/README.md"]],
  [".MD", ["a.mdx", "docs/README.md"]],
  ["*.md", ["docs/README.md"]],
  ["docs/re", ["docs/README.md"]],
  ["doc", ["docs/", "docs/README.md"]],
  ["café", ["Cafe\u0301.txt"]],
])("finds %s", async (query, matches) => {
  const w = workspace({ "docs/README.md": "", "a.mdx": "readme", "Cafe\u0301.txt": "" });
  expect((await w.call("search_files", { query, path: "." })).content).toEqual({ matches });
});

test("says when it cuts", async () => {
  const w = workspace(Object.fromEntries(Array.from({ length: 210 }, (_, index) => [`f${index}`, ""])));
  const { matches, note } = (await w.call("search_files", { query: "f", path: "." })).content;
  expect([matches.length, note]).toEqual([200, expect.stringContaining("Narrow")]);
});
