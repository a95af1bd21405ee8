import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { findProgram } from "@lyra/platform/termux";
import { expect, test } from "vitest";
import { documentGate, sample, textOf } from "../../test/reading.ts";

const YES = { approveUpTo: "changes" };
const MARKDOWN =
  "# 通知\n\n**注意：**五月 & [site](https://example.com/?a=1&b=2)\n\n3. one\n   - [x] inner\n4. two\n\n| A | B |\n|-|-:|\n| <b | 2 |";
const rows = [
  ["店", "Day", "Sum"],
  ["=1+1", { date: "2026年3月8日" }, 27.9],
  ["0042", true, 2.1],
  ["合计", null, { formula: "=SUM（C2:C3)+0*'收据 1'!C2" }],
];

async function written() {
  const gate = documentGate({});
  const cards: string[] = [];
  const approve = ({ preview }) => cards.push(preview.text) && { approved: true };
  for (const args of [
    { path: "a.docx", markdown: MARKDOWN },
    {
      path: "b.xlsx",
      sheets: [{ name: "收据 1", rows, chart: { type: "column", labels: "A2:A3", values: "C2:C3", title: "Sums" } }],
    },
  ]) {
    await gate.call("write_document", args, { approve: (request) => approve(request) });
    expect((await gate.call("write_document", args, YES)).error).toBe("");
  }
  return { ...gate, cards };
}

test("the card shows the content, and the files read back", async () => {
  const { at, cards } = await written();
  expect(cards).toEqual([MARKDOWN, expect.stringContaining('2  "=1+1" | 2026年3月8日 | 27.9')]);
  expect(await textOf(fs.readFileSync(at("a.docx")))).toMatch(
    /# 通知[\s\S]*五月 &[\s\S]*3\. one[\s\S]*☑ inner[\s\S]*4\. two/,
  );
  expect(await textOf(fs.readFileSync(at("b.xlsx")))).toMatch(
    /=1\+1 *\| *2026-03-08 *\| *27\.9.*\| 30 \|.*\[Chart: Sums\]/s,
  );
});

test.skipIf(!process.env.CI && !findProgram(process.env, "soffice"))(
  "LibreOffice opens both (needs soffice)",
  async () => {
    const { at } = await written();
    const convert = (file, format) =>
      execFileSync(
        "soffice",
        [`-env:UserInstallation=file://${at("profile")}`, "--headless", "--convert-to", format, file],
        { cwd: at("."), stdio: "ignore" },
      );
    convert("a.docx", "txt:Text (encoded):UTF8");
    convert("b.xlsx", "csv:Text - txt - csv (StarCalc):44,34,76");
    expect(fs.readFileSync(at("a.txt"), "utf8")).toMatch(/通知\s+注意：五月 & site\s+3\. one[\s\S]*4\. two[\s\S]*<b/);
    expect(fs.readFileSync(at("b.csv"), "utf8").replaceAll('"', "")).toBe(
      "店,Day,Sum\n=1+1,2026-03-08,27.9\n0042,TRUE,2.1\n合计,,30\n",
    );
  },
  240_000,
);

test("a formula with no value, or with an error, is named", async () => {
  const sheets = [{ name: "S", rows: [[{ formula: "SUMME(1)" }, { formula: "1/0" }]] }];
  const { content } = await documentGate({}).call("write_document", { path: "a.xlsx", sheets }, YES);
  expect(content).toMatch(/could not calculate S!A1:.*S!B1 \(#DIV\/0!\)/);
});

test.each([
  [{ labels: "A2:A4", values: "C2:C3" }, /as long as its values/],
  [{ labels: "A2:A3", values: "F2:F3" }, /no cells of S/],
  [{ labels: "C2:C3", values: "A2:A3" }, /no number/],
])("a chart of %o is refused", async (ranges, problem) => {
  const sheets = [{ name: "S", rows: [...rows.slice(0, 3), ["x"]], chart: { type: "line", ...ranges } }];
  expect((await documentGate({}).call("write_document", { path: "a.xlsx", sheets }, YES)).error).toMatch(problem);
});

test.each([
  [{ date: "2026-02-30" }, /no date/],
  [{ date: "03/08/2026" }, /no date/],
  [{ formula: "SUM(A1" }, /bracket/],
  [{ formula: "SUM(A1;A2)" }, /semicolon/],
  [{ formula: "A1+" }, /not complete/],
  [{ formula: "Other!A1" }, /no sheet/],
])("%o is refused", async (cell, problem) => {
  const args = { path: "a.xlsx", sheets: [{ name: "S", rows: [[cell]] }] };
  expect((await documentGate({}).call("write_document", args, YES)).error).toMatch(problem);
});

test("replacing a document names what it loses, and only then does no rule apply", async () => {
  const files = {
    "a.docx": sample("terms.docx"),
    "a.xlsx": sample("budget.xlsx"),
    "trip.xlsx": sample("trip.xlsx"),
    "odd.xlsx": "x",
  };
  const { call } = documentGate(files);
  async function cardOf(tool: string, args: object) {
    let card: any;
    function approve(request) {
      card = request;
      return { approved: true };
    }
    expect((await call(tool, args, { approve })).error).toBe("");
    return { lost: /loses: .*/.exec(card.preview.text)?.[0], hasRule: card.effects.every(({ scope }) => scope) };
  }
  const write = (args: object) => cardOf("write_document", args);
  const sheet = (name: string, ...rows: unknown[][]) => ({ name, rows });
  const nothing = { lost: undefined, hasRule: true };

  expect(await cardOf("edit_document", { path: "a.docx", replace: [{ old: "Keys", new: "Locks" }] })).toEqual(nothing);
  expect(await write({ path: "a.docx", markdown: "# One\n\n`a`" })).toEqual({
    lost: expect.stringMatching(/picture.*tracked changes.*equations; styles/),
    hasRule: false,
  });
  expect(await write({ path: "a.docx", markdown: "Two" })).toEqual(nothing);
  expect((await write({ path: "trip.xlsx", sheets: [sheet("trip", [1])] })).lost).toMatch(
    /^loses: the sheet\(s\) Old; .*chart.*picture.*comment.*styles/,
  );
  expect((await write({ path: "odd.xlsx", sheets: [sheet("A", [1])] })).hasRule).toBe(false);
  const two = [sheet("A", ["Day"], [{ date: "2026-03-08" }]), sheet("B & C", [1])];
  expect((await write({ path: "a.xlsx", sheets: two })).lost).toMatch(/三月.*formulas/);
  expect(await write({ path: "a.xlsx", sheets: [sheet("A", [2])] })).toEqual({
    lost: "loses: the sheet(s) B & C.",
    hasRule: false,
  });
  expect(await write({ path: "a.xlsx", sheets: [sheet("A", [3])] })).toEqual(nothing);
});

test("any other whole-file write names the loss too, also to the model", async () => {
  const { access } = documentGate({ "a.pptx": sample("talk.pptx") });
  const context: any = { signal: new AbortController().signal };
  const staging = await access.stage(context);
  staging.write(staging.target("a.pptx"), async (temporary) => fs.writeFileSync(temporary, "downloaded"));
  const plan = await staging.plan({ result: "Saved." });
  expect(plan.preview?.text).toMatch(/a\.pptx loses: \d slide/);
  expect(plan.effects.some(({ scope }) => scope)).toBe(false);
  expect((await plan.run(context)).content).toMatch(/^Saved\.\na\.pptx loses/);
});
