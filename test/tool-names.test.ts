import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { parseAst } from "vitest/node";
import { listen } from "../packages/remote-services/test/remote-gate.ts";
import { phone } from "../packages/runtime/test/phone.ts";
import { inputJsonSchema } from "../packages/tool-schemas/src/index.ts";
import { CALLS } from "./every-tool/calls.mjs";

const ROOT = path.join(import.meta.dirname, "..");
const SNAKE_CASE = /(?<![\w./-])[a-z]+(?:_[a-z]+)+(?![\w/-])/g;

/** The text of each string and template. */
function* stringsIn(node) {
  if (typeof node !== "object" || node === null) return;
  if (node.type === "Literal" && typeof node.value === "string") yield node.value;
  if (node.type === "TemplateElement") yield node.value.raw;
  for (const child of Object.values(node)) yield* stringsIn(child);
}

test("a sentence in any package names only tools that exist", async () => {
  const tools = (await phone().open().catalogue()).map(({ tool }) => tool);
  const verbs = new Set(tools.map(({ name }) => name.split("_")[0]));
  const schemas = JSON.stringify(
    tools.map((tool) => [tool.name, tool.returns, inputJsonSchema(tool)]),
    (key, value) => (key === "description" && typeof value === "string" ? undefined : value),
  );
  const known = new Set(schemas.match(SNAKE_CASE));
  const unknown = [];
  for (const file of fs.globSync("packages/*/src/**/*.ts", { cwd: ROOT }).filter((one) => !one.endsWith(".test.ts"))) {
    const source = fs.readFileSync(path.join(ROOT, file), "utf8");
    if (!source.match(SNAKE_CASE)?.some((word) => verbs.has(word.split("_")[0]) && !known.has(word))) continue;
    for (const text of stringsIn(parseAst(source, { lang: "ts" }))) {
      // The words with which a model is sent to a tool.
      const named = text.matchAll(/\b(?:[Uu]se|[Cc]all|[Tt]ry|with|or|then|by) ([a-z]+(?:_[a-z]+)+)\b/g);
      for (const [, word] of named)
        if (verbs.has(word.split("_")[0]) && !known.has(word)) unknown.push(`${file}: ${word}`);
    }
  }
  expect(unknown).toEqual([]);
});

test("a tool sends a path outside the workspace to its twin only if it has one", async () => {
  const device = phone();
  const lyra = device.open();
  const { port } = await listen((socket) => socket.end());
  const accounts = { dav: "dav", ftp: "ftp", sftp: "sftp", mail: "imap" };
  for (const [id, scheme] of Object.entries(accounts))
    lyra.settings.set(["accounts", id], { url: `${scheme}://me@127.0.0.1:${port}` });
  const names = new Set((await lyra.catalogue()).map(({ tool }) => tool.name));
  const outside = path.join(device.storage, "a.txt");
  const calls = [...CALLS, ["download_file", { url: `http://127.0.0.1:${port}/a`, path: "" }]];
  const errors = new Map();
  for (const [name, args] of calls) {
    const field = ["local_path", "path", "root"].find((one) => one in args);
    if (!field || /^global_|^(webdav|file_transfer)_(list|search)/.test(name)) continue;
    const { error } = await lyra.call(name, { ...args, [field]: outside });
    if (error.includes("leads outside")) errors.set(name, error);
  }
  expect([...errors.keys()]).toEqual(expect.arrayContaining(["read_file", "webdav_download_to_workspace"]));
  for (const [name, error] of errors) {
    expect(error.includes("global_"), error).toBe(names.has(`global_${name}`));
    expect((error.match(SNAKE_CASE) ?? []).filter((word) => !names.has(word))).toEqual([]);
  }
});
