import path from "node:path";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { workspace } from "../../test/workspace.ts";
import { compileGlob } from "./glob.ts";

const joined = (pieces, maxLength) =>
  fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength }).map((all) => all.join(""));

test("a glob picks what Node's does, and enters every folder above what it picks", async () => {
  const part = joined(["a", "b", "*", "?", "[ab]", "[!a]", "{a,bb}", "{a,{b,c}}"], 3).filter(
    (one) => !/\*\*/.test(one),
  );
  const pattern = fc.tuple(fc.constantFrom("", "**/", "*/", "a/**/"), part).map((both) => both.join(""));
  const names = fc.array(joined(["a", "b", "c"], 3), { minLength: 1, maxLength: 3 });
  const property = fc.property(pattern, names, (typed, file) => {
    const glob = compileGlob(typed);
    expect(glob.picks(file)).toBe(path.matchesGlob(file.join("/"), typed));
    if (glob.picks(file))
      for (let end = 1; end < file.length; end++) expect(glob.enters(file.slice(0, end))).toBe(true);
  });
  await fc.assert(property, { seed: 1, numRuns: 1500 });
});

test("braces are spelt out in full, or refused", () => {
  const choices = (count) => `{${Array.from({ length: count }, (_, at) => at + 1).join(",")}}`;
  expect(compileGlob(`202${choices(7)}-${choices(12)}-*.{jpg,png}`).picks(["2027-12-a.png"])).toBe(true);
  expect(() => compileGlob("{a,b}".repeat(40))).toThrow(/over 256 patterns/);
});

test("whatever the pattern of places, no file is lost, and undo is exact", async () => {
  const to = joined(["{name}", "{stem}", "{ext}", "{n}", "{year}", "/", "/", ".", "in", "A", "{", "}", " "], 5);
  const glob = fc.constantFrom("*", "**", "**/*.txt", ".*", "{a,b}*");
  const files = { "in/a.txt": "1", "in/A": "2", "in/b.": "3", "in/.c": "4", "in/d/a.txt": "5", "in/...txt": "6" };
  const w = workspace(files);
  const before = w.tree();
  const property = fc.asyncProperty(glob, to, async (glob, to) => {
    const result = await w.call("change_files", { changes: [{ action: "move", from: "in", glob, to }] });
    expect(Object.values(w.tree()).sort().join("")).toBe("123456");
    if (!result.ok) expect(["bad_arguments", "invalid_path", "exists"]).toContain(result.error_code);
    else if (result.file_changes?.length) expect(await w.call("undo")).toMatchObject({ ok: true });
    expect(w.tree()).toEqual(before);
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
}, 60_000);

test("a name that lies too deep is refused", async () => {
  const w = workspace({ a: "" });
  const copy = (depth) => ({
    changes: [{ action: "copy", from: ".", glob: "a", to: `{n}/${"d/".repeat(depth - 2)}` }],
  });
  expect([await w.outcome("change_files", copy(65)), await w.outcome("change_files", copy(64))]).toEqual([
    "too_large",
    "ok",
  ]);
});
