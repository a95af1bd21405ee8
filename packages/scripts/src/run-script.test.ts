import fs from "node:fs";
import path from "node:path";
import { text } from "node:stream/consumers";
import { createGate } from "@lyra/approval-audit";
import { defineTool, LyraError, spell } from "@lyra/tool-schemas";
import { createFileTools, createGlobalTools, createWorkspaceAccess } from "@lyra/workspace-fs";
import { expect, test } from "vitest";
import { scratch } from "../../../test/scratch.ts";
import { createScriptTools } from "./index.ts";

function setUp(contents = {}) {
  const root = scratch({ "work/keep.txt": "keep", ...contents });
  const workspace = path.join(root, "work");
  const files = createWorkspaceAccess({ workspace });
  const sent = [];
  const cards = [];
  const rows = [];
  const schema = { family: "test", description: "", input: {} };
  const send = defineTool({ ...schema, name: "send", scriptable: true }, async (args, context) => {
    const source = await files.source(args.path, context);
    async function run() {
      if (args.to === "nobody") throw new LyraError("not_found", "No such address.");
      sent.push(await text(await source.open()));
      return { content: "sent" };
    }
    const preview = { kind: "text", text: `Dear ${args.to}` };
    return { risk: "destructive", summary: `Send ${args.path} to ${args.to}`, effects: [], preview, run };
  });
  const undeclared = defineTool({ ...schema, name: "undeclared" }, () => expect.unreachable());
  const gate = createGate({
    tools: [
      ...createFileTools({ workspace }),
      ...createGlobalTools({ root }),
      ...createScriptTools({ gate: () => gate, files }),
      send,
      undeclared,
    ],
    audit: { append: (row) => rows.push(row) },
  });
  const run = (code, answer = (_card) => true, more = {}) =>
    gate.call("run_script", { code, ...more }, { id: "top", approve: (card) => cards.push(card) && answer(card) });
  const at = (name) => path.join(workspace, name);
  return { run, sent, cards, rows, at };
}

const lead = ({ preview }) => preview.text.split("\n").slice(0, preview.lead).join("\n");
const REPORT = 'await tools.write_file({ path: "r.txt", content: "report" });\n';

test("one card shows the outcome, with the code on demand, and a no changes and sends nothing", async () => {
  const { run, cards, sent, at } = setUp();
  const result = await run(`${REPORT}await tools.send({ path: "r.txt", to: "Mei" });`, () => false);
  expect([result.error_code, sent, fs.existsSync(at("r.txt")), cards.length]).toEqual(["rejected", [], false, 1]);
  const [card] = cards;
  expect(card).toMatchObject({ risk: "destructive", summary: "Create r.txt; Send r.txt to Mei", grants: [] });
  expect(lead(card)).toMatch(/2\. Send r\.txt to Mei\nDear Mei\n\n1\. Create r\.txt\n.*\+report/s);
  expect(card.preview.note).toBe("Undo takes back only the changes to files.");
  expect(lead(card)).not.toContain("tools.");
  expect(card.preview.text).toContain("tools.send");
  expect(spell(card.words.text)).toBe(card.preview.text);
});

test("the summary of many steps names the first of each tool", async () => {
  const { run, cards } = setUp();
  await run(`for (const to of "ABCD") await tools.send({ path: "keep.txt", to });\n${REPORT}`, () => false);
  expect(cards[0].summary).toBe("Send keep.txt to A, and 3 more like it; Create r.txt");
});

test("a long job is listed whole, and its card opens with totals", async () => {
  const { run, cards } = setUp(Object.fromEntries(Array.from({ length: 520 }, (_, n) => [`work/in/${n}`, ""])));
  const code = `for (const { name } of (await tools.list_directory({ path: "in" })).entries)
    tools.rename_move({ from: "in/" + name, to: "out/" + name });`;
  await run(code, () => false, { timeout_seconds: 600 });
  expect(lead(cards[0])).toBe("  520 to out/");
});

test("other changes are done after the yes, in order, and logged with their script", async () => {
  const { run, sent, rows, at } = setUp();
  const code = `await tools.send({ path: "keep.txt", to: "Mei" }); await tools.delete_file_or_folder({ path: "keep.txt" });
    ${REPORT}await tools.send({ path: "r.txt", to: "Mei" });`;
  expect((await run(code)).content.done).toHaveLength(3);
  expect([sent, fs.readdirSync(at("."))]).toEqual([["keep", "report"], ["r.txt"]]);
  const outcomes = rows.filter(({ phase }) => phase === "outcome");
  expect(outcomes.map(({ tool, parent, decision }) => `${tool} ${parent} ${decision}`)).toEqual([
    "delete_file_or_folder top safe",
    "write_file top safe",
    "send top approved",
    "send top approved",
    "run_script undefined approved",
  ]);
});

test("when a step fails, the result says which were done", async () => {
  const { run, sent } = setUp();
  const result = await run(
    `${REPORT}for (const to of ["Mei", "nobody", "Li"]) await tools.send({ path: "r.txt", to });`,
  );
  expect(result).toMatchObject({
    error_code: "not_found",
    content: { done: ["Created 1 file.", "Done: Send r.txt to Mei"], not_done: ["Send r.txt to Li"] },
    file_changes: [{ path: "r.txt" }],
  });
  expect(sent).toHaveLength(1);
});

test("a file that changes while the card waits is a conflict, and nothing is sent", async () => {
  const { run, sent, at } = setUp();
  const code = `await tools.send({ path: "keep.txt", to: "Mei" }); ${REPORT}`;
  const result = await run(code, () => fs.writeFileSync(at("r.txt"), "mine") ?? true);
  expect([result.error_code, sent, fs.readFileSync(at("r.txt"), "utf8")]).toEqual(["conflict", [], "mine"]);
});

test("a read asks once for its folder, says so, and asks again in the next script", async () => {
  const { run, cards } = setUp({ "a/1": "x", "a/2": "y", "b/1": "z", "b/2": "z" });
  const code = `return Promise.all(["a/1", "a/2", "b/1", "b/2"].map((path) => tools.global_read_file({ path }).catch((e) => e.code)));`;
  const onlyA = ({ summary }) => summary.includes("/a/");
  expect((await run(code, onlyA)).content.value).toEqual(["x", "y", "rejected", "rejected"]);
  expect(cards).toHaveLength(2);
  expect(cards[0].preview.text).toMatch(/Until this script ends.*anything under .*\/a$/);
  await run(code, onlyA);
  expect(cards).toHaveLength(4);
});

test("a tool that does not declare itself scriptable is blocked, and a mistake gets the right form", async () => {
  const { run } = setUp();
  expect((await run("await tools.undeclared()")).error_code).toBe("blocked");
  expect((await run('await tools.run_script({ code: "1" })')).error_code).toBe("blocked");
  expect((await run("await tools.readFile({})")).error).toContain('Did you mean "read_file"? It takes {path');
  expect((await run('await tools.read_file("keep.txt")')).error).toContain('"path":{"type":"string"');
  expect((await run("await tools.read_file({ file: 1 })")).error).toContain('"path":{"type":"string"');
});

test("code in a fence runs, and the usual mistakes of form are named", async () => {
  const { run } = setUp();
  expect((await run("```js\nreturn 1;\n```")).content).toEqual({ value: 1, output: "" });
  expect((await run("async function main() { return 1; }")).content.note).toContain("call the function");
  expect((await run("await read_file({})")).error).toContain("tools.NAME(");
  const wrongShape = 'return (await tools.read_file({ path: "keep.txt" })).content.length';
  expect((await run(wrongShape)).error).toContain("read_file gives a string");
});

test("a timeout changes nothing, and keeps what was printed", async () => {
  const { run, at } = setUp();
  const result = await run(`console.log("so far"); ${REPORT}for (;;);`, undefined, { timeout_seconds: 3 });
  expect([result.error_code, result.content, fs.existsSync(at("r.txt"))]).toEqual([
    "timeout",
    { output: "so far\n" },
    false,
  ]);
});

test("a sum that was not rounded is pointed out to the person and the model, and never altered", async () => {
  const { run, cards, at } = setUp();
  const sum = "Array(5000).fill(12.1).reduce((a, b) => a + b)";
  const { content } = await run(`await tools.write_file({ path: "sum.txt", content: String(${sum}) })`);
  const written = fs.readFileSync(at("sum.txt"), "utf8");
  expect(written).toBe(
    String(
      Array(5000)
        .fill(12.1)
        .reduce((a, b) => a + b),
    ),
  );
  expect(lead(cards[0])).toContain(`It writes ${written}, which looks`);
  expect(content.note).toContain(`${written} looks like a sum`);
  expect((await run("return 0.1 + 0.2")).content).toMatchObject({
    value: 0.1 + 0.2,
    note: expect.stringContaining("not rounded"),
  });
  expect((await run("return 0.1 + 0.2 - 0.3")).content.note).toContain("5.551115123125783e-17 looks like a sum");
  expect(
    (await run(`return [1.602176634e-19, Math.PI, 1 / 3, 51.50000001, 1e-12, "2.50000000", 60162.5]`)).content.note,
  ).toBeUndefined();
});
