import fs from "node:fs";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { phone } from "../../../test/phone.ts";
import { parseCommented, rewriteCommented } from "./commented-json.ts";

const BEFORE = `// mine, keep
{
  "version": 1,
  "maxSteps": /* few */ 5, // for now
  "approvalMinutes": 9,
  "blocklist": [
    "a.example", // ads
    "b.example", // tracking
  ], // 网站
}
`;
const AFTER = `// mine, keep
{
  "version": 1,
  "maxSteps": /* few */ 7, // for now
  "blocklist": [
    "a.example", // ads
    "b.example", // tracking
    "c.example",
    "*.c.example"
  ], // 网站
  "tools": {
    "web_search": false
  }
}
`;

test.each(["\n", "\r\n"])("settings with comments are read, and a change keeps them (%j)", (lineEnd) => {
  const p = phone();
  p.putData("config.json", `\uFEFF${BEFORE.replaceAll("\n", lineEnd)}`);
  const { settings, blocklist } = p.open();
  expect(settings.read().maxSteps).toBe(5);
  settings.set("maxSteps", 7);
  settings.set("approvalMinutes", undefined);
  settings.set("tools.web_search", false);
  blocklist.add(["c.example"]);
  expect(fs.readFileSync(settings.file, "utf8").trim()).toBe(AFTER.replaceAll("\n", lineEnd).trim());
});

test("whatever changes, the text holds the new value and the comments around its fields", async () => {
  const keys = fc.constantFrom("a", "b", "c,", "//");
  const object = fc.dictionary(keys, fc.oneof(fc.array(keys), fc.dictionary(keys, fc.array(fc.nat(2))), keys));
  const property = fc.property(object, object, (before, after) => {
    const fields = Object.entries(before).map(([key, value]) => `"${key}": ${JSON.stringify(value)}, // note, here\n`);
    const text = rewriteCommented(`{ // note, here\n${fields.join("")}}`, after);
    expect(parseCommented(text)).toEqual(after);
    expect(text.match(/note, here/g)).toHaveLength(fields.length + 1);
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});

test("a change keeps every other value, whatever stands between the tokens", async () => {
  const value = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constantFrom("😀", "/* , */", "\0", "\u2028", 1e21));
  const object = fc.dictionary(fc.constantFrom("a", "b", "😀", "constructor", ""), value);
  const gaps = fc.array(fc.constantFrom("", "", " ", "\r\n", "\t", "/*😀,*/", '// "},\n'), { minLength: 1 });
  const property = fc.property(object, object, gaps, (before, change, between) => {
    const lines = JSON.stringify(before, null, 1).split("\n");
    const text = lines.map((line, at) => line.trim() + between[at % between.length]).join("");
    const after = JSON.stringify({ ...before, b: undefined, ...change });
    expect(parseCommented(rewriteCommented(text, JSON.parse(after)))).toEqual(JSON.parse(after));
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});
