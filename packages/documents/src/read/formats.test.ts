import { expect, test } from "vitest";
import { sample, textOf, zipOf } from "../../test/reading.ts";

const LEASE = `# Lease of the boathouse

押金为两个月租金。The notice period is a month[^1].

1. Pay on time
  - By transfer
2. Keep it dry

| Item | Due | Sum |
| --- | --- | --- |
| Rent |  | 840 |
| Water; Power |  | 60 |

See [the rules](https://example.org/rules).

Mind the step

[^1]: Counted from Monday

Header: Harbour Lettings

Footer: Keep this copy`;

const BUDGET = `## Sheet: 三月

| Day | What | Sum | Code |
| --- | --- | --- | --- |
| 2026-03-08 | 电费 | 0.1 | 0042 |
| 08:30 |  | 0.2 | a\\|b | [row 4]
|  |  | 0.3 |  |

## Sheet: April

| Ferry pass |
| --- |`;

const TALK = `## Slide 1

### Harbour plan

East channel

West quay

Notes: Mention the tides

## Slide 2

| Barges | Two |
| --- | --- |`;

test.each(["docx", "doc", "odt", "fodt"])("a text in %s keeps its shape, notes, boxes and margins", async (format) => {
  const control = "[ActiveX control: value unknown]";
  const field = { docx: control, doc: `[Picture 1]\n\n${control}` }[format] ?? "[Field: Mei Lin]";
  expect(await textOf(sample(`lease.${format}`))).toBe(LEASE.replace("step", `step\n\n${field}`));
});

test.each(["epub", "pdf"])("a text in %s keeps its words", async (format) => {
  const text = await textOf(sample(`lease.${format}`));
  for (const words of ["押金为两个月租金", "By transfer", "Power", "Mind the step", "Counted from Monday"])
    expect(text).toContain(words);
});

test.each(["xlsx", "xls", "ods", "fods"])("a workbook in %s that counts from 1904 gives its values", async (format) => {
  expect(await textOf(sample(`budget.${format}`))).toBe(BUDGET);
  expect(await textOf(sample(`budget.${format}`), { sheet: " april" })).toBe(
    BUDGET.slice(BUDGET.indexOf("## Sheet: April")),
  );
});

test.each(["pptx", "odp", "fodp"])("slides in %s come with their groups and notes", async (format) => {
  expect(await textOf(sample(`talk.${format}`))).toBe(TALK);
  expect(await textOf(sample(`talk.${format}`), { pages: [[2, 9]] })).toBe(TALK.slice(TALK.indexOf("## Slide 2")));
});

test("a page keeps its lists and the columns under a spanning cell, in its own encoding", async () => {
  const page = `<meta charset=gbk><h2>\xc4\xe3\xba\xc3</h2><script>no()</script><p hidden>no<ol start=3><li>a<ul><li>b</ul><li>c</ol>
    <table><tr><th rowspan=2>x<th>y<tr><td>1<br>2</table>`;
  expect(await textOf(Buffer.from(page, "latin1"))).toBe(
    "## 你好\n\n3. a\n   - b\n4. c\n\n| x | y |\n| --- | --- |\n| [merged ↑] | 1<br>2 |",
  );
});

test("the XML that a bank names .xls is a workbook", async () => {
  const row =
    '<Cell><Data ss:Type="DateTime">2026-03-08T00:00:00.000</Data></Cell><Cell ss:Index="3"><Data>9</Data></Cell>';
  const book = `<?xml version="1.0"?><Workbook><Worksheet ss:Name="A"><Table><Row>${row}</Row></Table></Worksheet></Workbook>`;
  expect(await textOf(Buffer.from(`\uFEFF${book}`, "utf16le"))).toContain("| 2026-03-08 |  | 9 |");
});

test("a message comes with its attachments, and says which it could not read", async () => {
  const part = (name: string, bytes: Buffer) =>
    `--b\r\nContent-Disposition: attachment; filename=${name}\r\nContent-Type: application/octet-stream\r\nContent-Transfer-Encoding: base64\r\n\r\n${bytes.toString("base64")}\r\n`;
  const head =
    "From: Ann <ann@example.org>\r\nSubject: =?gbk?B?xOO6ww==?=\r\nMIME-Version: 1.0\r\nContent-Type: multipart/mixed; boundary=b";
  const mail = `${head}\r\n\r\n--b\r\n\r\nSee these.\r\n${part("a.pdf", sample("locked.pdf"))}${part("b.xlsx", sample("budget.xlsx"))}--b--\r\n`;
  expect(await textOf(mail)).toBe(
    `# 你好\n\nFrom: Ann <ann@example.org>\n\nSee these.\n\n## Attachment: a.pdf\n\n[Not read: it is locked with a password.]\n\n## Attachment: b.xlsx\n\n${BUDGET}`,
  );
});

test.each([
  "Subject: notes\nTo: do\n\nmilk",
  "A file starts with %PDF-1.4 and so on",
  `From ${"a".repeat(40)} Mon\nFrom: a\nDate: b\nSubject: c`,
])("a text that only resembles a document stays as it is: %j", async (text) => expect(await textOf(text)).toBe(text));

test("what cannot be read names the way on", async () => {
  const instructionFor = (content) => textOf(content).catch(({ detail }) => detail.instruction);
  await expect(textOf("{\\rtf1 Hi}")).rejects.toThrow(/RTF.*Save it as .docx/);
  expect(await instructionFor("{\\rtf1 Hi}")).toContain("--convert-to docx");
  expect(await instructionFor(Buffer.from("ffd8ffe0", "hex"))).toContain("view_image");
  expect(await instructionFor(await zipOf({ "a.txt": "a" }))).toContain("list_archive");
  expect(await instructionFor(Buffer.from("c4e3bac3", "hex"))).toContain("encoding");
  const locked = { mimetype: "", "content.xml": "x", "META-INF/manifest.xml": "<manifest:encryption-data/>" };
  await expect(textOf(await zipOf(locked))).rejects.toThrow("locked");
});
