import { expect, test } from "vitest";
import { extractPage } from "./extract-page.ts";

const table = (count: number, row: (index: number) => string) =>
  `<table><tr><th>Port<th>Tide</tr>${Array.from({ length: count }, (_, index) => row(index)).join("\n")}</table>`;

test("a long table's last rows are read as its first are", async () => {
  const rows = table(
    1000,
    (i) =>
      `<tr><td><a href="/${i}">潮 &lt;${i}&gt; &amp;amp;</a><i class="x">SECRET</i><td>6 <button>Edit</button><tr hidden><td>SECRET<td>1`,
  );
  const { markdown, text } = await extractPage(
    `${rows}<p>The end.</p><style>.x { display: none }</style>`,
    "https://a.example/",
  );
  const wanted = Array.from({ length: 1000 }, (_, i) => `| [潮 <${i}> &amp;](https://a.example/${i}) | 6 |`);
  expect(markdown.split("\n")).toEqual(["| Port | Tide |", "| --- | --- |", ...wanted, "", "The end."]);
  expect(text).toContain("潮 <999> &amp;\t6");
});

test("a table may have more cells than a page may have elements", { timeout: 120_000 }, async () => {
  const { markdown } = await extractPage(
    table(21_000, (i) => `<tr>${"<td>1".repeat(9)}<td>${i}`),
    "https://a.example/",
  );
  expect(markdown).toMatch(/\| 20999 \|$/);
});
