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
