import { expect, test } from "vitest";
import { textOf } from "../../test/reading.ts";
import { writeDocx } from "./docx.ts";

const readBack = async (markdown: string) => (await textOf(await writeDocx(markdown))).replaceAll("\n\n", "\n");

test.each([
  "3*4*5 and 5*x + 3*y and (a+b)*c*(d)",
  "2**8 + 2**4",
  "138****1234 or 139****5678",
  "长*宽*高",
  "SELECT *, COUNT(*) FROM a",
  "*.txt,*.md",
  "/tmp/*/a/* and __init__.py",
  "[1]: https://example.org/unused",
  "A fee[^1].\n[^1]: 840",
  "7. a\n8. b\n12. c\n12. d\n0. e",
  "1) a\n2) b",
  "09. a\n10. b\n007. c\n008. d\n123456. e",
])("%j is written as it stands", async (text) => expect(await readBack(text)).toBe(text));

test.each([
  ["*a* **b** ***c*** (*d*) 是**重点**的 **注意：**五", "a b c (d) 是重点的 注意：五"],
  ["[a][R]\n\n[r]: https://a.example/x\n\n[s]: https://b.example", "[a](https://a.example/x)\n[s]: https://b.example"],
  ["| a | b |\n|-|-|\n| x\\|y | 2 | |", "| a | b |\n| --- | --- |\n| x\\|y | 2 |"],
])("%j is still Markdown", async (markdown, text) => expect(await readBack(markdown)).toBe(text));

test.each(["| Rope | 20 m | 17.40 |", "`a|b` | 2"])("a row with more cells than its header is refused: %s", (row) =>
  expect(writeDocx(`| Item | Price |\n| - | - |\n${row}`)).rejects.toMatchObject({
    code: "bad_arguments",
    message: expect.stringContaining(row),
  }),
);
