import { expect, test } from "vitest";
import { documentGate, relations, sample, textOf } from "../../test/reading.ts";
import { sheetData, workbookOf } from "../../test/workbooks.ts";
import { findPicture } from "./find-picture.ts";

const TRIP = `## Sheet: Trip

| Item | Paid | Cost [hidden column] |
| --- | --- | --- |
| Hotel | €120.00 | 80 |
| Ferry | £120.46 [120.456] |  |
| Paint | 300 |  | [row 4, hidden]
| Crew | 38:30 |  | [row 6]
| Lap | 00:01:02.37 |  |
| Share | 15% |  |
| Rent ~~900~~ 840 | ~~900~~ |  |
| 10⁵ of CO₂ | Window |  |
| Bo | [merged ↑] |  |
| [Pay](https://example.org/pay) |  |  |
`;

test.each(["xlsx", "xls", "ods", "fods"])("a workbook in %s reads as a person sees it", async (format) => {
  const bytes = sample(`trip.${format}`);
  const text = await textOf(bytes);
  expect(text.slice(0, TRIP.length)).toBe(TRIP);
  for (const line of [
    "- Comment on A11: Ask first",
    "At B12: [Picture 1.1]",
    "At A13: [Chart: Spending]",
    "## Sheet: Old (hidden)",
  ])
    expect(text.split("\n")).toContain(line);
  expect(Buffer.from(await findPicture({ bytes, number: "1.1" })).toString("latin1", 1, 4)).toBe("PNG");
});

const conditionsOf = async (bytes) =>
  (await textOf(bytes))
    .split("\n")
    .flatMap((line) => line.split("- Conditional format, not applied to the rows: ")[1] ?? []);

test.each([
  ["xlsx", '"£"0.00'],
  ["ods", "£0.00"],
])("conditional formats in %s are named, but for those that only colour", async (format, pounds) => {
  expect(await conditionsOf(sample(`conditions.${format}`))).toEqual([
    'A2:A4 is struck out where $C2="cancelled"',
    `B2:B3 is shown as ${pounds} where $C2="UK"`,
    "B4 is in white text where the value is between 0 and 5",
  ]);
});

test("conditional formats in xls are named without their conditions", async () => {
  expect(await conditionsOf(sample("conditions.xls"))).toEqual([
    "A2:A4 is struck out where a condition holds that cannot be read in an xls file",
    "B4 is in white text where a condition holds that cannot be read in an xls file",
  ]);
});

test("a conditional format that looks at another sheet is named, and is in a table's note", async () => {
  const rule = `<x14:cfRule type="expression"><xm:f>Done!A1</xm:f><x14:dxf><font><strike/></font></x14:dxf></x14:cfRule>`;
  const extension = `<extLst><ext><x14:conditionalFormatting>${rule}<xm:sqref>A2 A4:A9</xm:sqref></x14:conditionalFormatting></ext></extLst>`;
  const bytes = await workbookOf({ A: sheetData(["Cost"], [5]) + extension });
  expect(await conditionsOf(bytes)).toEqual(["A2, A4:A9 is struck out where Done!A1"]);
  const { call } = documentGate({ "a.xlsx": bytes });
  expect(JSON.stringify(await call("read_table", { path: "a.xlsx" }))).toContain(
    "A2, A4:A9 is struck out where Done!A1",
  );
});

test("a damaged conditional format in xls leaves the rest readable", async () => {
  const bytes = sample("conditions.xls");
  // The rule of 23 bytes now claims to hold a font.
  bytes[bytes.indexOf("b1011700", 0, "hex") + 13] |= 4;
  expect(await textOf(bytes)).toBe(await textOf(sample("conditions.xls")));
});

const struckWhere = (cells, rule) =>
  `<conditionalFormatting sqref="${cells}"><cfRule ${rule}><formula>0</formula><dxf><font><strike/></font></dxf></cfRule></conditionalFormatting>`;

test.each([
  ['type="top10" rank="3"', "in the top 3"],
  ['type="top10" rank="10" bottom="1" percent="1"', "in the bottom 10%"],
  ['type="aboveAverage" stdDev="2"', "2 standard deviation(s) above the average"],
  ['type="aboveAverage" aboveAverage="0" equalAverage="1"', "at or below the average"],
])("the conditional format %s is not taken for its opposite", async (rule, words) => {
  const bytes = await workbookOf({ A: sheetData([5]) + struckWhere("A1", rule) });
  expect(await conditionsOf(bytes)).toEqual([`A1 is struck out where the value is ${words}`]);
});

test("thousands of conditional formats or ranges are counted, not listed", async () => {
  const cells = Array.from({ length: 3000 }, (_, at) => `A${at + 1}`);
  const rules = [cells.join(" "), ...cells].map((each) => struckWhere(each, 'type="expression"'));
  const lines = await conditionsOf(await workbookOf({ A: sheetData([5]) + rules.join("") }));
  expect(lines[0]).toContain("A9, A10 and 2990 more is struck out");
  expect(lines.slice(40)).toEqual(["2961 more, which are not listed"]);
});

test("an ods conditional format keeps its operands, its dates and every section of its number format", async () => {
  const styles = `<number:number-style style:name="P"><number:number number:display-factor="1000"/><number:text>K</number:text></number:number-style>
    <number:number-style style:name="N"><number:text/><style:map style:apply-style-name="P"/></number:number-style>
    <style:style style:name="Short" style:data-style-name="N"/>`;
  const rules = `<conditional-formats><conditional-format target-range-address="Trip.A1">
    <condition apply-style-name="Short" value="between(MAX(1;2),9)"/><date-is style="Short" date="last-week"/>
    </conditional-format></conditional-formats>`;
  const flat = `${sample("trip.fods")}`
    .replace("</office:automatic-styles>", `${styles}$&`)
    .replace("</table:table>", `${rules}$&`);
  expect(await conditionsOf(flat)).toEqual([
    "A1 is shown as 0[divided by 1000]K; where the value is between MAX(1,2) and 9",
    "A1 is shown as 0[divided by 1000]K; where the rule last-week holds",
  ]);
});

const rowsOf = async (bytes) => (await textOf(await bytes)).split("\n").filter((line) => /^\| (?!---)/.test(line));

test("formulas with a stand-in or no result are calculated, also shared ones and across sheets", async () => {
  const costs = sheetData(
    [17, '<f t="shared" si="0" ref="B1:B2">A1*Rate</f>'],
    [25, '<f t="shared" si="0"/>'],
    ["<f>SUM(B1:B2)+Other!A1</f><v>0</v>", "<f>NOSUCH(A1)</f><v>0</v>"],
  );
  const book =
    '<definedNames><definedName name="Rate">Other!$B$1</definedName></definedNames><calcPr fullCalcOnLoad="1"/>';
  expect(await rowsOf(workbookOf({ Costs: costs, Other: sheetData(["<f>1/4</f><v>0</v>", 2]) }, { book }))).toEqual([
    "| 17 | 34 |",
    "| 25 | 50 |",
    "| 84.25 | =NOSUCH(A1) [formula with no result] |",
    "| 0.25 | 2 |",
  ]);
});

test("a stored result is kept as it is", async () => {
  expect(await rowsOf(workbookOf({ A: sheetData([5, "<f>A1</f><v>0</v>"]) }))).toEqual(["| 5 | 0 |"]);
});

test("an ods formula that a script left without a result is calculated", async () => {
  const flat = `${sample("budget.fods")}`.replace(' office:value-type="float" office:value="0.30000000000000004"', "");
  expect(await textOf(flat.replace("SUM([.C2:.C4])", "SUM([.C2:.C4];[$三月.C2])"))).toContain("|  |  | 0.4 |");
});

test("a picture placed in a cell is marked, and can be had", async () => {
  const bytes = await workbookOf(
    { A: '<sheetData><row><c t="e" vm="1"><v>#VALUE!</v></c></row></sheetData>' },
    {
      parts: {
        "xl/metadata.xml":
          '<metadata><futureMetadata name="XLRICHVALUE"><bk><rvb i="0"/></bk></futureMetadata><valueMetadata><bk><rc t="1" v="0"/></bk></valueMetadata></metadata>',
        "xl/richData/rdrichvalue.xml": '<rvData><rv s="0"><v>0</v><v>A logo</v></rv></rvData>',
        "xl/richData/rdrichvaluestructure.xml": '<all><s><k n="_rvRel:LocalImageIdentifier"/><k n="Text"/></s></all>',
        "xl/richData/richValueRel.xml": '<all><rel r:id="p"/></all>',
        "xl/richData/_rels/richValueRel.xml.rels": relations(["p", "image", "../logo.png"]),
        "xl/logo.png": sample("../pictures/small.png"),
      },
    },
  );
  expect(await rowsOf(bytes)).toEqual(["| [Picture 1.1: A logo] |"]);
  expect(await findPicture({ bytes, number: "1.1" })).toEqual(sample("../pictures/small.png"));
});

test("Excel's XML keeps formats, marks, merged cells and hidden rows", async () => {
  const style =
    '<Styles><Style ss:ID="a"><NumberFormat ss:Format="Euro Currency"/><Font ss:StrikeThrough="1"/></Style></Styles>';
  const row =
    '<Row ss:Hidden="1"><Cell ss:StyleID="a" ss:MergeAcross="1"><Data ss:Type="Number">9</Data></Cell><Cell><Data>m<Sup>2</Sup></Data></Cell></Row>';
  expect(await rowsOf(`<Workbook>${style}<Worksheet ss:Name="A"><Table>${row}</Table></Worksheet></Workbook>`)).toEqual(
    ["| ~~€9.00~~ | [merged ←] | m² | [row 1, hidden]"],
  );
});
