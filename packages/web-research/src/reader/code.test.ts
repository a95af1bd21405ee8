import { expect, test } from "vitest";
import { extractPage } from "./extract-page.ts";

const LINES = ["def tide():", "    return 6", "", "tide()"];
const CODE = LINES.join("\n");
const each = (make: (line: string, number: number) => string, gap = "") =>
  LINES.map((line, at) => make(line, at + 1)).join(gap);
const read = async (html: string) => (await extractPage(html, "https://site.example/")).markdown;

test.each([
  `<pre><code>${each((line, n) => `<div><span class="x">${n}</span><span>${line}</span></div>`)}</code></pre>`,
  `<pre>${each((line, n) => `<div><div>${n + 8}</div><div>${line}</div></div>`)}</pre>`,
  `<pre>${each((line, n) => `<span> ${n} </span>${line}`, "\n")}\n</pre>`,
  `<pre>${each((line, n) => `<a href="#L${n}">${n}</a>${line}`, "\n")}\n</pre>`,
  `<pre><table>${each((line, n) => `<tr><td>${n}</td><td>${line}</td></tr>`)}</table></pre>`,
  `<table><tr><td><pre>${each((_, n) => `<span>${n}</span>`, "\n")}</pre></td> <td><pre>${CODE}</pre></td></tr></table>`,
  `<div><div>${each((_, n) => `<div>${n}</div>`)}</div><pre><code>${CODE}</code></pre></div>`,
  `<pre><span>${each((_, n) => `<span>${n}</span>`, "\n")}</span><code>${CODE}</code></pre>`,
])("line numbers stay out of code: %s", async (html) => {
  expect(await read(html)).toBe(`\`\`\`\n${CODE}\n\`\`\``);
});

test.each([
  ["1 one\n2 two", "1 one\n2 two"],
  ['<span class="mi">1</span> one\n<span class="mi">2</span> two', "1 one\n2 two"],
  ["<span>10</span> PRINT\n<span>20</span> GOTO", "10 PRINT\n20 GOTO"],
  ["<span>1</span>\n<span>2</span>", "1\n2"],
  ["<div>1</div><div>2</div>", "1\n2"],
])("numbers that are the code stay: %s", async (html, code) => {
  expect(await read(`<pre>${html}</pre>`)).toBe(`\`\`\`\n${code}\n\`\`\``);
});
