// What Word, Excel and export scripts write, and LibreOffice does not.
import { expect, test } from "vitest";
import { relations, textOf, zipOf } from "../../test/reading.ts";

const word = async (body: string, parts: Record<string, string> = {}) =>
  textOf(
    await zipOf({
      "_rels/.rels": relations(["a", "officeDocument", "/Word/main.xml"]),
      "word/main.xml": `<n0:document><n0:body>${body.replace(/<(\/?)/g, "<$1n0:")}</n0:body></n0:document>`,
      "word/_rels/main.xml.rels": relations(
        ...Object.keys(parts).map((type): [string, string, string] => [type, type, `${type}.xml`]),
      ),
      ...Object.fromEntries(Object.entries(parts).map(([type, xml]) => [`word/${type}.xml`, xml])),
    }),
  );
const run = (text: string) => `<r><t>${text}</t></r>`;

async function cells(row: string, format = "General") {
  const text = await textOf(
    await zipOf({
      "xl/workbook.xml": '<x:workbook><x:sheets><x:sheet name="A" sheetId="7" rel:id="s"/></x:sheets></x:workbook>',
      "xl/_rels/workbook.xml.rels": relations(["s", "worksheet", "/xl/one.xml"]),
      "xl/styles.xml": `<styleSheet><numFmts><numFmt numFmtId="164" formatCode='${format}'/></numFmts><cellXfs><xf numFmtId="164"/><xf numFmtId="31"/></cellXfs></styleSheet>`,
      "xl/one.xml": `<x:worksheet><x:dimension ref="A1"/><x:sheetData><x:row>${row.replace(/<(\/?)/g, "<$1x:")}</x:row></x:sheetData></x:worksheet>`,
    }),
  );
  return text.split("\n")[2];
}

test("Word's tracked changes are marked, and a field gives its result", async () => {
  const body = `<sdt><sdtContent><p>${run("Pay ")}<del><r><delText>800</delText></r></del><moveFrom>${run("x")}</moveFrom><ins>${run("840")}</ins><r><instrText>PAGE</instrText></r></p></sdtContent></sdt>`;
  expect(await word(body)).toBe("Pay [Deleted: 800x][Inserted: 840]");
});

test("a text box that is saved twice is read once", async () => {
  const box = `<txbxContent><p>${run("Boxed")}</p></txbxContent>`;
  expect(
    await word(`<p><r><AlternateContent><Choice>${box}</Choice><Fallback>${box}</Fallback></AlternateContent></r></p>`),
  ).toBe("Boxed");
});

test("headings are found by a style's name or its parent's level, and clauses get their numbers", async () => {
  const styles = `<styles><style styleId="1"><name val="heading 1"/><pPr><outlineLvl val="0"/><numPr><numId val="1"/></numPr></pPr></style><style styleId="mine"><basedOn val="1"/></style></styles>`;
  const level = (at: number, format: string, text: string) =>
    `<lvl ilvl="${at}"><start val="1"/><numFmt val="${format}"/><lvlText val="${text}"/></lvl>`;
  const numbering = `<numbering><abstractNum abstractNumId="0">${level(0, "chineseCounting", "第%1条")}${level(1, "lowerRoman", "(%2)")}</abstractNum><num numId="1"><abstractNumId val="0"/></num></numbering>`;
  const styled = (id: string) => `<p><pPr><pStyle val="${id}"/></pPr>${run("H")}</p>`;
  const clause = `<p><pPr><numPr><ilvl val="1"/><numId val="1"/></numPr></pPr>${run("c")}</p>`;
  const text = await word(styled("1") + clause + clause + styled("mine") + clause, { styles, numbering });
  expect(text.split(/\n+/)).toEqual(["# 第一条 H", "  (i) c", "  (ii) c", "# 第二条 H", "  (i) c"]);
});

const field = (code: string, result = "", data = "") =>
  `<r><fldChar fldCharType="begin">${data}</fldChar></r><r><instrText>${code}</instrText></r><r><fldChar fldCharType="separate"/></r>${result}<r><fldChar fldCharType="end"/></r>`;

test.each([
  [field('HYPERLINK \\o "tip" "https://a.example/x" \\l "top"', run("x")), "[x](https://a.example/x#top)"],
  [`<fldSimple instr='HYPERLINK "https://a.example/"'>${run("site")}</fldSimple>`, "[site](https://a.example/)"],
  [
    `<r><fldChar fldCharType="begin"/></r>${field("REF a", run("1"))}<r><fldChar fldCharType="separate"/></r>${run("yes")}<r><fldChar fldCharType="end"/></r>`,
    "yes",
  ],
  [`<r><fldChar fldCharType="begin"/></r></p><p>${run("after")}`, "after"],
  [field("FORMTEXT", run("\u2002\u2002")), "[Empty field]"],
  [field('SYMBOL 109 \\f "Symbol"'), "μ"],
  ['<r><sym font="Signs" char="F041"/></r>', "[Symbol f041 of Signs]"],
  [`<sdt><sdtPr><checkbox><checked val="1"/></checkbox></sdtPr><sdtContent>${run("x")}</sdtContent></sdt>`, "☒"],
  ['<r><rPr><dstrike/><strike val="0"/></rPr><t>9</t></r><r><rPr><strike/></rPr><t>0</t></r>', "~~90~~"],
  [
    `<oMath><nary><naryPr><chr val="∑"/></naryPr><sub>${run("i")}</sub><sup/><e><d><e>${run("a")}</e></d></e></nary></oMath>`,
    "∑_(i)((a))",
  ],
  ['<r><drawing><inline><docPr descr="An arrow"/></inline></drawing></r>', "[Drawing: An arrow]"],
])("%s reads as %s", async (content, text) => expect(await word(`<p>${content}</p>`)).toBe(text));

test("numbers come through a list style, and start anew under a bullet", async () => {
  const levels = `<lvl ilvl="0"><numFmt val="bullet"/></lvl><lvl ilvl="1"><start val="4"/><numFmt val="ordinal"/><lvlText val="%2"/></lvl>`;
  const numbering = `<numbering><abstractNum abstractNumId="0"><styleLink val="S"/>${levels}</abstractNum><abstractNum abstractNumId="1"><numStyleLink val="S"/></abstractNum><num numId="2"><abstractNumId val="1"/></num></numbering>`;
  const items = [0, 1, 1, 0, 1].map(
    (level) => `<p><pPr><numPr><ilvl val="${level}"/><numId val="2"/></numPr></pPr>${run("c")}</p>`,
  );
  expect((await word(items.join(""), { numbering })).split(/\n+/)).toEqual([
    "- c",
    "  4th c",
    "  5th c",
    "- c",
    "  4th c",
  ]);
});

test("a chart's dates and units come as a sheet's do", async () => {
  const data = (format: string, value: number) =>
    `<numCache><formatCode>${format}</formatCode><pt idx="0"><v>${value}</v></pt></numCache>`;
  const chart = `<chartSpace><ser><cat>${data("d/m/yy", 46089)}</cat><val>${data('0 "kg"', 4)}</val></ser></chartSpace>`;
  expect(await word('<p><chart r:id="chart"/></p>', { chart })).toContain("| 2026-03-08 | 4 kg |");
});

test("a merged cell keeps the columns after it, and inserted HTML is read", async () => {
  const row = `<tr><tc><tcPr><gridSpan val="2"/></tcPr><p>${run("a")}</p></tc><tc><p>${run("b")}</p></tc></tr>`;
  expect(await word(`<tbl>${row}</tbl><altChunk r:id="page"/>`, { page: "<h1>Inner</h1>" })).toBe(
    "| a | [merged ←] | b |\n| --- | --- | --- |\n\n# Inner",
  );
});

test("cells without references, inline strings and formulas without values", async () => {
  const row = `<c t="inlineStr"><is><r><t>東</t></r><r><t>京_x000D_x</t></r><rPh><t>トウ</t></rPh></is></c><c/><c><f>E1*2</f></c><c r="E1" t="b"><v>1</v></c><c t="d"><v>2026-03-08T00:00:00Z</v></c><c s="1"><v>46089</v></c><c><v>110101199003078888</v></c>`;
  expect(await cells(row)).toBe("| 東京<br>x |  | 2 |  | TRUE | 2026-03-08 | 2026-03-08 | 110101199003078888 |");
});

test.each([
  ['yyyy"年"m"月"d"日"', 46089, "2026-03-08"],
  ["[$-F800]dddd\\, mmmm dd", 46089.5, "2026-03-08 12:00"],
  ["h:mm:ss.000", 0.25, "06:00"],
  ["[h]:mm", 1.5, "36:00"],
  ["d/m/yy", 59, "1900-02-28"],
  ["d/m/yy", 1e9, "1000000000"],
  ['0.0 "days"', 3, "3.0 days"],
  ["[Red]#,##0.00\\ [$CHF]", 41.3, "41.30 CHF"],
  ["#,##0.00;[Red](#,##0.00)", -1234.567, "-1234.567"],
  ["$0;[Red]$0", -5, "$5 [-5]"],
  ['0.0,,"M"', 1_250_000, "1.3M [1250000]"],
  [";;;", 7, "[Hidden: 7]"],
  ["h:mm", 1.5, "12:00 [36:00]"],
  ["yyyy-mm-dd hh:mm:ss.0", 46089 + 1.5 / 86400, "2026-03-08 00:00:01.5"],
  ["0.00E+00", 5, "5"],
  ["00000", 42, "00042"],
])("the format %s shows %d as %s", async (format, value, shown) => {
  expect(await cells(`<c><v>${value}</v></c>`, format)).toBe(`| ${shown} |`);
});

test("a part that unpacks far past its size is refused unread", async () => {
  await expect(word(" ".repeat(40 << 20))).rejects.toMatchObject({ code: "too_large" });
});

test("white text is marked unless something shades it", async () => {
  const white = (text: string) => `<r><rPr><color val="FFFFFF"/></rPr><t>${text}</t></r>`;
  const shade = '<shd val="clear" fill="1F3864"/>';
  const cell = (properties: string, text: string) => `<tc><tcPr>${properties}</tcPr><p>${white(text)}</p></tc>`;
  const body = `<p>${run("Pay 5")}${white("00")}</p><p><pPr>${shade}</pPr>${white("a")}</p>
    <tbl><tr>${cell(shade, "b")}${cell("", "c")}</tr></tbl>
    <tbl><tblPr><tblStyle val="T"/></tblPr><tr>${cell("", "d")}</tr></tbl>`;
  const styles = `<styles><style styleId="T"><tblStylePr type="firstRow"><tcPr>${shade}</tcPr></tblStylePr></style></styles>`;
  expect(await word(body, { styles })).toBe(
    "Pay 5[White text: 00]\n\na\n\n| b | [White text: c] |\n| --- | --- |\n\n| d |\n| --- |",
  );
});

test("a table's style strikes out and hides the parts that the table switches on", async () => {
  const part = (type: string, mark: string) => `<tblStylePr type="${type}"><rPr><${mark}/></rPr></tblStylePr>`;
  const styles = `<styles><style styleId="B">${part("lastRow", "strike")}</style>
    <style styleId="T"><basedOn val="B"/>${part("firstCol", "vanish")}</style></styles>`;
  const row = (...runs: string[]) => `<tr>${runs.map((each) => `<tc><p>${each}</p></tc>`).join("")}</tr>`;
  const rows =
    row(run("a"), run("b"), run("c")) + row(run("d"), run("e"), '<r><rPr><strike val="0"/></rPr><t>f</t></r>');
  const table = (look: string) =>
    word(`<tbl><tblPr><tblStyle val="T"/><tblLook ${look}/></tblPr>${rows}</tbl>`, { styles });
  expect(await table('val="00C0"')).toBe(
    "| [Hidden: a] | b | c |\n| --- | --- | --- |\n| [Hidden: ~~d~~] | ~~e~~ | f |",
  );
  expect(await table('firstColumn="0" lastRow="0"')).toBe("| a | b | c |\n| --- | --- | --- |\n| d | e | f |");
});

test("a slide has its master's numbers and words, and marks for what it embeds", async () => {
  const shape = (mark: string, text: string) =>
    `<sp><nvSpPr><nvPr>${mark}</nvPr></nvSpPr><txBody><p>${run(text)}</p></txBody></sp>`;
  const embedded = '<pic><nvPicPr><nvPr><videoFile/></nvPr></nvPicPr></pic><oleObj progId="Excel.Sheet.12"/>';
  const levels = '<txStyles><bodyStyle><lvl1pPr><buAutoNum type="alphaLcParenR"/></lvl1pPr></bodyStyle></txStyles>';
  const file = await zipOf({
    "ppt/presentation.xml": '<presentation><sldIdLst><sldId r:id="s"/></sldIdLst></presentation>',
    "ppt/_rels/presentation.xml.rels": relations(["s", "slide", "s.xml"]),
    "ppt/s.xml": `<sld><cSld>${shape('<ph idx="1"/>', "Rent")}${embedded}</cSld></sld>`,
    "ppt/_rels/s.xml.rels": relations(["l", "slideLayout", "l.xml"]),
    "ppt/l.xml": `<sldLayout>${shape('<ph idx="1"/>', "Click to add text")}</sldLayout>`,
    "ppt/_rels/l.xml.rels": relations(["m", "slideMaster", "m.xml"]),
    "ppt/m.xml": `<sldMaster>${shape("", "Draft")}${levels}</sldMaster>`,
  });
  expect(await textOf(file)).toBe("## Slide 1\n\na) Rent\n\n[Video]\n\n[Object: Excel.Sheet.12]\n\nLayout: Draft");
});
