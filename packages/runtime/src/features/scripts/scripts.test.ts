import fs from "node:fs";
import path from "node:path";
import { openAuditLog } from "@lyra/approval-audit";
import { expect, test, vi } from "vitest";
import { scriptedModel } from "../../../../../test/scripted-model.ts";
import { collect, outcomes, phone } from "../../../test/phone.ts";

const yes = { approve: () => true };
const GREET = {
  action: "save",
  name: "Greet",
  code: 'await tools.write_file({ path: "hi.txt", content: input.who });',
};

test("saving shows the code and offers no rule, and a saved script runs by name and is one undo", async () => {
  const p = phone();
  const lyra = p.open();
  const cards = [];
  await lyra.call("manage_scripts", GREET, { approve: (card) => cards.push(card) > 0 });
  expect(cards).toMatchObject([{ grants: [], preview: { text: GREET.code } }]);
  expect((await lyra.call("manage_scripts", { ...GREET, code: "if (" }, yes)).error_code).toBe("bad_arguments");
  expect((await lyra.call("manage_scripts", { ...GREET, name: "../x" }, yes)).error_code).toBe("bad_arguments");
  expect((await lyra.call("run_script", { name: "gret" })).error).toContain("greet");
  await lyra.call("run_script", { name: "greet", input: { who: "Mei" } }, yes);
  expect(p.text("hi.txt")).toBe("Mei");
  await lyra.undo({}, yes);
  expect(p.text("hi.txt")).toBeUndefined();
});

test("ask_model sends one file and no tools, checks the answer, and is counted", async () => {
  const model = await scriptedModel(['```json\n{"total": 17.4}\n```', '{"total": "much"}']);
  const lyra = phone({ "a.txt": "Harbour shop" }).open(model.env);
  const schema = { type: "object", properties: { total: { type: "number" } } };
  const ask = `tools.ask_model({ prompt: "Total?", path: "a.txt", schema: ${JSON.stringify(schema)} })`;
  const { content } = await lyra.call("run_script", {
    code: `return [await ${ask}, await ${ask}.catch((e) => e.message)];`,
  });
  expect(content).toMatchObject({
    value: [{ total: 17.4 }, expect.stringContaining("does not fit")],
    model_requests: 2,
  });
  expect(JSON.stringify(model.requests[0].messages)).toContain("Harbour shop");
  expect(model.requests[0].tools).toBeUndefined();
  expect(JSON.stringify(await lyra.usage())).toContain('"input":200');
  expect((await lyra.call("ask_model", { prompt: "Hi" })).error_code).toBe("blocked");
});

test("a note in a read's result, which the script passes over, reaches the card and the model", async () => {
  const lyra = phone({ "bank.csv": "Payee,Amount\nA,1\nB,2\nTotal,3\n" }).open();
  const code = `const { rows } = await tools.read_table({ path: "bank.csv" });
    await tools.write_file({ path: "sum.txt", content: String(rows.reduce((sum, row) => sum + row.Amount, 0)) });`;
  const cards = [];
  const { content } = await lyra.call("run_script", { code }, { approve: (card) => cards.push(card) > 0 });
  expect(content.note).toMatch(/^bank.csv: A total stands in row 3/);
  expect(cards[0].preview.text.split("\n").slice(0, cards[0].preview.lead)).toContain(`  ${content.note}`);
});

test("a script's calls on files have one row each, all in the log before its card is answered", async () => {
  const p = phone({ "a.txt": "a" });
  const lyra = p.open();
  const code = `for (let at = 0; at < 510; at++) await tools.read_file({ path: "a.txt" });
    await tools.write_file({ path: "b.txt", content: "b" });`;
  const log = openAuditLog(path.join(lyra.places().data, "audit.db"));
  const inner = () => [...log.rows()].filter(({ parent }) => parent);
  const approve = () => vi.waitUntil(() => inner().length === 511, 30_000);
  expect((await lyra.call("run_script", { code, timeout_seconds: 600 }, { approve })).error).toBe("");
  expect(inner()[0]).toMatchObject({ phase: "outcome", ok: true, arguments: { path: "a.txt" } });
  expect(log.verify().ok).toBe(true);
  log.close();
}, 120_000);

test("a model has run_script at once, and gets result shapes with a family", async () => {
  const model = await scriptedModel([
    [
      ["load_tools", { family: "documents" }],
      ["load_tools", { family: "scripts" }],
    ],
  ]);
  expect(outcomes(await collect(phone().open(model.env).session().run("Hi")))).toEqual(["ok", "ok"]);
  const [first, second] = model.requests.map(({ tools }) => tools.map((tool) => tool.function.name));
  expect(first).toContain("run_script");
  expect(second).toContain("manage_scripts");
  expect(second).not.toContain("ask_model");
  expect(JSON.stringify(model.requests[1].messages)).toContain("read_table: {columns, rows");
  expect(model.exchanges[0].bytes).toBeLessThan(13_000);
});

test("scripts are in a backup, which only the owner's import restores", async () => {
  const lyra = phone().open();
  await lyra.call("manage_scripts", GREET, yes);
  const { content } = await (await lyra.backup()).export({ path: "b.zip" }, yes);
  const other = phone({ "b.zip": fs.readFileSync(path.resolve(lyra.places().workspace, content.path)) }).open();
  await other.call("import_backup", { path: "b.zip" }, yes);
  expect(other.scripts.list()).toEqual([]);
  await (await other.backup()).import({ path: "b.zip" }, yes);
  expect(other.scripts.list()).toEqual([{ name: "greet", description: "", code: GREET.code }]);
});
