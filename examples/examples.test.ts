import { spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { scratch } from "../test/scratch.ts";
import { type Reply, scriptedModel } from "../test/scripted-model.ts";

const edit = (from: string, to: string): [string, unknown] => [
  "edit_file",
  { path: "a.md", old_content: from, new_content: to },
];

/** Runs an example against the built packages, typing `answer` at each question. */
async function run(example: string, answer: string, replies: Reply[] = []) {
  const cwd = scratch({ "notes/a.md": "x\n" });
  const model = await scriptedModel(replies);
  const env = { BASE_URL: model.url, API_KEY: "key", MODEL: "scripted", HOME: cwd, ...model.env };
  const child = spawn(process.execPath, [path.join(import.meta.dirname, example)], { cwd, env });
  let asked = "";
  child.stderr.on("data", (piece) => {
    asked += piece;
    if (asked.endsWith("[y/N] ")) child.stdin.write(`${answer}\n`);
  });
  const said = await text(child.stdout);
  return { said, asked, note: fs.readFileSync(path.join(cwd, "notes/a.md"), "utf8") };
}

test("embedding the file tools", async () => {
  expect(await run("file-tools.ts", "y")).toEqual({
    said: "Changed.\n",
    asked: expect.stringContaining("-x\n+y"),
    note: "y\n",
  });
  expect(await run("file-tools.ts", "n")).toMatchObject({ said: expect.stringMatching(/^Rejected/), note: "x\n" });
});

test("an agent with a tool of one's own", async () => {
  const replies: Reply[] = [[edit("x", "y"), ["set_lamp", { on: false }]], "Good night."];
  expect(await run("own-agent.ts", "y", replies)).toEqual({
    said: "(dark)\nGood night.",
    asked: expect.stringContaining("Turn the lamp off?"),
    note: "y\n",
  });
});

test("all of Lyra with a feature of one's own", async () => {
  expect(await run("own-feature.ts", "y", [[["water_plant", { plant: "fern" }]], "Noted."])).toMatchObject({
    said: "Noted.",
    asked: expect.stringContaining("Note that the fern was watered"),
  });
});

test("a plain tool, and the final answer", async () => {
  const replies: Reply[] = [[["set_lamp", { on: false }]], "Good night."];
  expect(await run("plain-tool.ts", "y", replies)).toMatchObject({
    said: "(dark)\nGood night. (220 tokens)\n",
    asked: expect.stringContaining('set_lamp {"on":false}?'),
  });
  expect((await run("plain-tool.ts", "n", replies)).said).not.toContain("(dark)");
});

test("the gated tools in an AI SDK agent", async () => {
  const replies: Reply[] = [[edit("x", "y"), edit("y", "z")], "Tidied."];
  expect(await run("ai-sdk.ts", "y", replies)).toMatchObject({ said: "Tidied.", note: "z\n" });
  expect((await run("ai-sdk.ts", "n", replies)).note).toBe("x\n");
});
