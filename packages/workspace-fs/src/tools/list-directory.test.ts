import fs from "node:fs";
import { expect, test } from "vitest";
import { workspace } from "../../test/workspace.ts";

test.each([
  [{}, ["a.txt", "b.JPG", "d"]],
  [{ sort: "size" }, ["b.JPG", "a.txt", "d"]],
  [{ sort: "modified" }, ["d", "a.txt", "b.JPG"]],
  [{ glob: "*.jpg" }, ["b.JPG"]],
  [{ glob: "*.jpg", depth: 2 }, ["b.JPG", "d/c.jpg"]],
  [{ glob: "d/**/*.jpg" }, ["d/c.jpg", "d/e/f.jpg"]],
])("a listing with %j", async (args, names) => {
  const w = workspace({ "a.txt": "a", "b.JPG": "bbb", "d/c.jpg": "", "d/e/f.jpg": "" });
  fs.utimesSync(w.at("a.txt"), 0, new Date(2020, 2, 8, 9, 30));
  fs.utimesSync(w.at("b.JPG"), 0, 0);
  const { entries } = (await w.call("list_directory", { path: ".", ...args })).content;
  expect(entries.map(({ name }: any) => name)).toEqual(names);
  if (names[0] === "a.txt") expect(entries[0].modified).toBe("2020-03-08 09:30");
});

test.each([
  ["list_directory", { path: "." }, "entries"],
  ["search_files", { query: "f" }, "matches"],
])("%s pages through everything", async (tool, args, field) => {
  const w = workspace(Object.fromEntries(Array.from({ length: 520 }, (_, index) => [`f${index}`, ""])));
  const all = [];
  for (let offset = 0; offset !== undefined; ) {
    const { content } = await w.call(tool, { ...args, offset });
    all.push(...content[field].map(JSON.stringify));
    offset = content.next_offset;
  }
  expect([all.length, new Set(all).size]).toEqual([520, 520]);
});

test.each([
  ["账单 2026 年.txt", "账单2026年.txt"],
  ["my_notes.txt", "My notes.txt"],
  ["report.doc", "report.docx"],
  ["reprot.docx", "report.docx"],
  ["Phots/a", "Photos"],
])("%s is answered with %s", async (path, meant) => {
  const w = workspace({ "账单2026年.txt": "", "My notes.txt": "", "report.docx": "", "Photos/a": "" });
  expect((await w.call("read_file", { path })).error).toContain(`"${meant}"`);
});

test("a name in another Unicode form is the same name", async () => {
  const stored = "Café/résumé".normalize("NFD");
  const w = workspace({ [stored]: "one" });
  await w.call("append_file", { path: stored.normalize("NFC"), content: "two" });
  expect(Object.values(w.tree())).toEqual(["", "onetwo"]);
});

test("an edit whose result is too large is refused", async () => {
  const w = workspace({ f: "a\n".repeat(5000) });
  const edit = { path: "f", old_content: "a", new_content: "b".repeat(20_000), expected_replacements: 5000 };
  expect(await w.outcome("edit_file", edit)).toBe("too_large");
});
