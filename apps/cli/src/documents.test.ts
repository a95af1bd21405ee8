import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { sample } from "../../../packages/documents/test/reading.ts";
import { scriptedModel } from "../../../test/scripted-model.ts";
import { phone } from "../test/phone.ts";

test.each(["lease.docx", "lease.doc", "lease.epub", "budget.xls"])("the bundle reads %s from a pipe", async (name) => {
  const model = await scriptedModel([]);
  await phone({}, model.env).lyra(["run", "sum up"], { input: sample(name) });
  expect(model.requests[0].messages.at(-1).content).toMatch(/sum up[\s\S]*(押金|电费)/);
  const offered = model.requests[0].tools.map((tool: any) => tool.function.name);
  expect(offered.filter((tool: string) => tool.includes("document"))).toEqual(["read_document"]);
});

test("a file that Lyra deletes leaves the index at once", async () => {
  const p = phone({ "a.txt": "zebrafinch" });
  const index = () =>
    fs.readFileSync(path.join(p.root, fs.globSync("{*,.*,*/.*}/document-index/*", { cwd: p.root })[0]), "utf8");
  await p.lyra(["tool", "search_documents", '{"query": "zebrafinch"}']);
  expect(index()).toContain("zebrafinch");
  await p.lyra(["tool", "--yes", "delete_file_or_folder", '{"path": "a.txt"}']);
  expect(index()).not.toContain("ebrafinch");
});
