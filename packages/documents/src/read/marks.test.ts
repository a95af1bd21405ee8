// The same text in each format: samples/terms.py writes the docx and the pptx, and LibreOffice the others from them.
import { expect, test } from "vitest";
import { documentGate, sample, textOf } from "../../test/reading.ts";
import { pieceChange, propertiesOf } from "./doc-file.ts";

const TERMS = [
  "# Terms",
  "10⁵ H₂O rent ~~900~~840 [Hidden: or 5]",
  "[Hidden: secret para]",
  "50 μg ☑ Yes Ω",
  "Pay [here](https://example.org/fees)",
  "Pets ☒ Term year Name Ann",
  "Notice [Deleted by Landlord: 90][Inserted by Landlord: 7] days",
  "1. Rent",
  "- dot",
  "| wide | [merged ←] | c |\n| --- | --- | --- |\n| tall | x | i; j |\n| [merged ↑] |  | y |",
];

test.each(["docx", "doc", "odt"])("a text in %s says what its page shows", async (format) => {
  const text = await textOf(sample(`terms.${format}`));
  for (const line of TERMS) expect(text).toContain(line);
});

test.each(["docx", "odt"])("%s gives prompts and equations, and numbers no deleted clause", async (format) => {
  const text = await textOf(sample(`terms.${format}`));
  for (const line of [
    "[Empty field: Pick one]",
    "x=((a+1)/(√(b²)))",
    "\n[Deleted by Landlord: Pets]\n\n2. Notice",
    "3. Keys",
  ])
    expect(text).toContain(line);
});

test.each(["pptx", "odp"])("slides in %s say what they show", async (format) => {
  const text = await textOf(sample(`terms.${format}`));
  for (const line of [
    "10⁵ was ~~900~~",
    "c) one",
    "d) two",
    "[Hidden: ghost]",
    "## Slide 2 (hidden)",
    "| tall | wide | [merged ←] |",
    "| [merged ↑] | x |",
    "| A | 4.4 |\n| B | 0.3 |",
  ])
    expect(text).toContain(line);
});

const COLOURED = ["plain", "[White text: white]", "banner", "[Hidden: blended]"];

test.each(["docx", "doc", "odt"])("%s marks text that has the colour behind it", async (format) => {
  const text = await textOf(sample(`colours.${format}`));
  for (const line of [COLOURED.join("\n\n"), COLOURED.join(" | "), "[Hidden: blacked out]"])
    expect(text).toContain(line);
});

test.each(["pptx", "odp"])("%s marks text that has the colour behind it", async (format) => {
  const lines = (await textOf(sample(`colours.${format}`))).split(/\n+/).filter((line) => !line.startsWith("##"));
  expect(lines).toEqual([...COLOURED, "[White text: themed]", "stars", "[Hidden: bats]", "caption"]);
});

test.each(["xlsx", "xls", "ods"])(
  "%s marks a cell that has the colour of its fill, and keeps its value",
  async (format) => {
    const file = sample(`colours.${format}`);
    for (const line of [COLOURED.join(" | "), "1 | [White text: 2] | 3 | [Hidden: 4]"])
      expect(await textOf(file)).toContain(line);
    const { content } = await documentGate({ [`a.${format}`]: file }).call("read_table", { path: `a.${format}` });
    expect(JSON.stringify(content)).not.toMatch(/White|Hidden/);
    expect(JSON.stringify(content)).toContain("blended");
  },
);

test("a doc's quick save can strike a piece out by a short code", () => {
  expect(propertiesOf(pieceChange((1 << 8) | (87 << 1), []))).toEqual(new Map([[0x0837, Buffer.of(1)]]));
});

test("a picture is shown by the number in its mark", async () => {
  const numbers = { docx: "2", doc: "3", odt: "2", pptx: "2.1", odp: "2.1" };
  const { call } = documentGate(
    Object.fromEntries(Object.keys(numbers).map((name) => [name, sample(`terms.${name}`)])),
  );
  for (const [path, picture] of Object.entries(numbers)) {
    expect((await call("read_document", { path })).content).toMatchObject({
      text: expect.stringContaining(`[Picture ${picture}`),
      note: expect.stringContaining("To see a picture"),
    });
    expect(await call("read_document", { path, picture })).toMatchObject({
      content: { width: 200, height: 100 },
      media: [{ mime_type: "image/jpeg" }],
    });
  }
  expect((await call("read_document", { path: "docx", picture: "9" })).error_code).toBe("not_found");
});

test("an OpenDocument list counts on, and headings get their numbers", async () => {
  const level = (at: number, more: string) => `<list-level-style-number level="${at}" ${more}/>`;
  const styles = `<list-style name="L">${level(1, 'num-format="I" num-suffix="." start-value="4"')}${level(2, 'num-format="a" display-levels="2"')}</list-style><outline-style><outline-level-style level="1" num-format="1" num-prefix="§"/></outline-style>`;
  const item = (more = "") => `<list-item><p>x</p>${more}</list-item>`;
  const body = `<h outline-level="1">H</h><list style-name="L">${item(`<list>${item()}</list>`)}</list><list style-name="L" continue-numbering="true">${item()}</list>`;
  const text = await textOf(
    `<document mimetype="opendocument"><styles>${styles}</styles><body><text>${body}</text></body></document>`,
  );
  expect(text.split(/\n+/)).toEqual(["# §1 H", "IV. x", "  IV.a x", "V. x"]);
});
