import * as fc from "fast-check";
import { expect, test } from "vitest";
import { widthOf } from "../terminal/layout.ts";
import { createMarkdownStream, markdownRows } from "./markdown-stream.ts";

const SOURCE = `# Title

Some **bold** text, and [a link](https://example.com).

1. one

1. two
   - inner
1. three

\`\`\`sh
# no heading

echo "a line that is too long"
\`\`\`
| 名称 | What it is for |
|---|---|
| 笔记 | notes, and then some more |

> quoted
`;

const ROWS = [
  "Title",
  "",
  "Some bold text, and a link",
  "(https://example.com).",
  "",
  "1. one",
  "2. two",
  "   • inner",
  "3. three",
  "",
  "  # no heading",
  "  ",
  '  echo "a line that is too lon',
  '↪ g"',
  "• 名称: 笔记",
  "  What it is for: notes, and",
  "  then some more",
  "",
  "▎ quoted",
];

test.for(["\n", "\r\n"])("shows the same rows however the text is split, with %j line ends", (lineEnd) => {
  const source = SOURCE.replaceAll("\n", lineEnd);
  for (const size of [1, 2, 3, 5, 8, 13, 1000]) {
    const stream = createMarkdownStream();
    const rows = source.match(new RegExp(`.{1,${size}}`, "gs"))!.flatMap((piece) => stream.add(piece, 30));
    expect([...rows, ...stream.open(30)]).toEqual(ROWS);
  }
});

test("lines of code and items of a list are final before their block ends", () => {
  expect(createMarkdownStream().add("```\na\nb\nc", 30)).toEqual(["  a", "  b"]);
  expect(createMarkdownStream().add("- a\n- b\n- c", 30)).toEqual(["• a"]);
});

test("no text gives a control character or too wide a row", async () => {
  const marks = [
    "\x1b[2J",
    "&#27;",
    "&#x9b;",
    "\u202e",
    "\r",
    "\n",
    "\n\n",
    "\t",
    "`",
    "```",
    "[",
    "](",
    ")",
    "<",
    "> ",
    "- ",
    "|",
    "**",
    "http://a.b/",
    "字 ",
  ];
  const property = fc.property(fc.string({ unit: fc.constantFrom(...marks), maxLength: 40, size: "max" }), (text) => {
    for (const row of markdownRows(text, 30)) {
      expect(row).not.toMatch(/[\p{Cc}\u202e]/u);
      expect(widthOf(row)).toBeLessThanOrEqual(30);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});

test.for([">", "- ", "*a ", "[", "字"])("a long run of %j is shown to its end", (unit) => {
  expect(markdownRows(`${unit.repeat(8000)} !`, 44).at(-1)).toMatch(/!$/);
});

test.for([
  ["3~5天，7~10天，~~不要~~了", ["3~5天，7~10天，不要了"]],
  ["**注意：**删除，*「斜」*体，**`a`**的", ["注意：删除，「斜」体，a的"]],
  ["见https://a.cn/x。**然后**看https://a.cn/y了解**更多**", ["见https://a.cn/x。然后看https://a.cn/y了解更多"]],
  ["甲<br>乙<BR />丙 &rarr; &#20013; &nope; `&lt;<br>`", ["甲", "乙", "丙 → 中 &nope; &lt;<br>"]],
  ["| 项 | 值 |\n|-|-|\n| 甲 | 一<br>二 |", ["• 项: 甲", "  值: 一", "  二"]],
] as const)("Chinese is drawn as it was meant: %s", ([text, rows]) => {
  expect(markdownRows(text, 60)).toEqual(rows);
});
