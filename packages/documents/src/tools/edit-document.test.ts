import fs from "node:fs";
import { createGate } from "@lyra/approval-audit";
import { createFileTools, createGlobalAccess, createWorkspaceAccess } from "@lyra/workspace-fs";
import { expect, test } from "vitest";
import { scratch } from "../../../../test/scratch.ts";
import { documentGate, sample, textOf } from "../../test/reading.ts";
import { createDocumentTools } from "../index.ts";

const YES = { approveUpTo: "changes" };
const cells = [{ at: "C2", rows: [[5]] }];

test("the card shows before and after with the totals, and nothing changes without a yes", async () => {
  const { call, at } = documentGate({ "a.xlsx": sample("budget.xlsx") });
  let card: any;
  const approve = (request) => {
    card = request;
    return { approved: false };
  };
  await call("edit_document", { path: "a.xlsx", cells }, { approve });
  expect([card.summary, card.preview.text]).toEqual([
    "Edit a.xlsx (1 change)",
    "三月!C2: 0.1 → 5\nAs a result:\n三月!C5: 0.3 → 5.2",
  ]);
  expect(fs.readFileSync(at("a.xlsx"))).toEqual(sample("budget.xlsx"));
  expect((await call("edit_document", { path: "a.xlsx", cells, replace: [] }, YES)).content).toContain("0.3 → 5.2");
  expect((await call("edit_document", { path: "a.xlsx", cells })).content).toBe("a.xlsx is already as asked.");
});

test("with `to`, the first file stays", async () => {
  const { call, at } = documentGate({ "a.xlsx": sample("budget.xlsx") });
  expect((await call("edit_document", { path: "a.xlsx", to: "new/b.xlsx", cells }, YES)).error).toBe("");
  expect(fs.readFileSync(at("a.xlsx"))).toEqual(sample("budget.xlsx"));
  expect(await textOf(fs.readFileSync(at("new/b.xlsx")))).toContain("| 5.2 |");
});

test.each([
  [{ path: "a.xlsx", fields: { a: "b" } }, "Give cells alone"],
  [{ path: "a.xlsx", to: "b.csv", cells }, "must end in .xlsx"],
  [{ path: "a.csv", cells }, "edit_file"],
])("%j names the way on", async (args, problem) => {
  const { call } = documentGate({ "a.xlsx": sample("budget.xlsx"), "a.csv": "a" });
  expect((await call("edit_document", args, YES)).error).toContain(problem);
});

test("in shared storage, a refusal that tells of the content needs a yes", async () => {
  const root = scratch({ "a.xlsx": sample("budget.xlsx") });
  const gate = createGate({ tools: createDocumentTools({ files: createGlobalAccess({ root }) }) });
  const args = { path: "a.xlsx", cells: [{ sheet: "None", at: "A1", rows: [[1]] }] };
  const answered = (approved) => gate.call("edit_document", args, { approve: () => ({ approved }) });
  expect(JSON.stringify(await answered(false))).not.toContain("三月");
  expect((await answered(true)).error).toContain("三月");
});

test("edit_file names edit_document", async () => {
  const gate = createGate({ tools: createFileTools({ workspace: scratch({ "a.xlsx": sample("budget.xlsx") }) }) });
  expect((await gate.call("edit_file", { path: "a.xlsx", old_content: "a", new_content: "b" })).error).toContain(
    "edit_document",
  );
});

test("a model gets a table in pages; in a draft it comes whole, and the card has every edit", async () => {
  const workspace = scratch({
    "a.csv": `N\n${"7\n".repeat(1500)}`,
    "a.xlsx": sample("budget.xlsx"),
    "b.xlsx": sample("trip.xlsx"),
  });
  const files = createWorkspaceAccess({ workspace });
  const tools = createDocumentTools({ files });
  const { content }: any = await createGate({ tools }).call("read_table", { path: "a.csv" });
  expect([content.rows.length, content.rows[0], content.total_rows, content.next_offset]).toEqual([
    1000,
    { N: 7 },
    1500,
    1000,
  ]);

  const draft = await files.openDraft();
  const context: any = { draft, signal: new AbortController().signal, state: {}, progress() {} };
  const run = async (name, args): Promise<any> =>
    (await tools.find((tool) => tool.name === name).plan(args, context)).run();
  try {
    expect((await run("read_table", { path: "a.csv" })).content.rows).toHaveLength(1500);
    await run("edit_document", { path: "a.xlsx", cells });
    await run("edit_document", { path: "a.xlsx", cells: [{ at: "C4", rows: [[1]] }] });
    expect((await run("read_table", { path: "a.xlsx" })).content.rows.at(-1).Sum).toBe(6);
    await run("write_document", { path: "b.xlsx", sheets: [{ name: "New", rows: [] }] });
    const { preview, effects } = await draft.plan(context);
    expect(preview.text).toMatch(/loses.*0\.1 → 5.*0\.2 → 1/s);
    expect(effects.some(({ scope }) => !scope)).toBe(true);
  } finally {
    draft.close();
  }
});

test("replacements that stand side by side are shown together, as the text will read", async () => {
  const { call } = documentGate({});
  await call("write_document", { path: "lease.docx", markdown: "NAME pays RENT a month." }, YES);
  const replace = [
    { old: "RENT", new: "900" },
    { old: "NAME", new: "Mei" },
  ];
  expect((await call("edit_document", { path: "lease.docx", replace }, YES)).content).toBe(
    "Edited lease.docx (2 changes).\nParagraph 1: NAME pays RENT a month. → Mei pays 900 a month.",
  );
});
