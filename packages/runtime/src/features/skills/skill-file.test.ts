import * as fc from "fast-check";
import { expect, test } from "vitest";
import { parseSkillFile } from "./skill-file.ts";

test.each([
  '---\nname: tides\ndescription: Use when: it\'s "low"\n---\nBody',
  '\r\n--- \r\nName : tides \r\nDESCRIPTION:\tUse when: it\'s "low"\r\n---',
  "---\nname: 'tides' # short\ndescription: 'Use when: it''s \"low\"'\n---\n",
  '---\n"name": "tides"\ndescription: "Use when:\\n it\\u0027s\n  \\"low\\""\n---\n',
  '---\ndescription: >-\n  Use when:\n\n  it\'s "low"\nmetadata:\n  name: other\nname: tides\n---\n',
  '---\nname: tides # short\n# a comment\ndescription:\n  Use when: it\'s\n  "low"\nallowed-tools:\n- a\n---\n',
  '---\n  name：tides\n  description: |\n    Use when: it\'s "low"\n',
  '---\nname: tides\n---\n# Tides\n\nUse when: it\'s "low"\n',
])("reads %j", (text) => {
  expect(parseSkillFile(text)).toMatchObject({ name: "tides", description: 'Use when: it\'s "low"' });
});

test("with no front matter, the first prose describes it", () => {
  expect(parseSkillFile("# Tides\nReads tables.\n---\nname: no\n---")).toMatchObject({
    name: undefined,
    description: "Reads tables.",
  });
});

test.each(["<!-- MIT -->\n", "\n<!-- a\r\nb -->\n<!-- c -->\n\n", "# SPDX-License-Identifier: MIT\n"])(
  "a comment above the header: %j",
  (comment) => {
    expect(parseSkillFile(`${comment}---\nname: tides\ndescription: Reads tides.\n---\nBody`)).toMatchObject({
      name: "tides",
      description: "Reads tides.",
    });
  },
);

test("the body is the end of the file from the end of a line, and a quoted description comes back", async () => {
  const pieces = fc.constantFrom("---", "\n", "\n", " ", "x", "name: a", "# c", "'", '"', ":", "...", "\\", "|");
  const text = fc.array(pieces, { size: "medium", maxLength: 14 }).map((all) => all.join(""));
  const property = fc.property(text, (content) => {
    const { body } = parseSkillFile(content);
    expect(content.endsWith(body)).toBe(true);
    if (body !== content) expect(body).toMatch(/^(\n|$)/);
    const { description } = parseSkillFile(`---\ndescription: ${JSON.stringify(content)}\n---`);
    expect(description).toBe(content.trim().replace(/\s+/g, " "));
  });
  await fc.assert(property, { seed: 1, numRuns: 2000 });
});

test("a rule further down is no header, however many blank lines lead to it", () => {
  for (const end of ["---\nname: other\n---\n", "Text"]) {
    const content = `--- Notes ---${"\n".repeat(300_000)}${end}`;
    expect(parseSkillFile(content)).toEqual({ description: "--- Notes ---", body: content });
  }
});
