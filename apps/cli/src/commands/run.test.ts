import fs from "node:fs";
import path from "node:path";
import { expect, test, vi } from "vitest";
import { type Reply, scriptedModel } from "../../../../test/scripted-model.ts";
import { jsonLines, phone } from "../../test/phone.ts";

async function withModel(replies: Reply[]) {
  const model = await scriptedModel(replies);
  return {
    ...phone({}, model.env),
    requests: model.requests,
    sent: () => JSON.stringify(model.requests.at(-1).messages),
  };
}

const write: Reply = [["write_file", { path: "a.txt", content: "1" }]];

test("piped, the answer alone is on standard output, with no escape codes", async () => {
  const p = await withModel([write, "**Done** \x1b[2J"]);
  expect(await p.lyra(["run", "--approve", "changes", "go"])).toEqual({
    code: 0,
    stdout: "**Done** \\u{1B}[2J\n",
    stderr: "✓ write_file ok\n  a.txt +1\n",
  });
});

test("with no terminal, a request above --approve is rejected, naming the flag", async () => {
  const p = await withModel([write]);
  const events = jsonLines((await p.lyra(["run", "--json", "--approve", "sensitive", "go"])).stdout);
  expect(events.find(({ type }) => type === "tool_result").result.error).toContain("--approve changes");
  expect([p.has("a.txt"), events.at(-1).type]).toEqual([false, "done"]);
});

test("JSON keeps the text, and escapes what a terminal would obey", async () => {
  const text = "a\u009b2J\u202e\u2028b";
  const { stdout } = await (await withModel([text])).lyra(["run", "--json", "go"]);
  expect(stdout).toMatch(/^[\n -~]*$/);
  expect(jsonLines(stdout)).toContainEqual({ type: "text", text });
});

test("a retry voids what was streamed", async () => {
  const piece = `data: ${JSON.stringify({ choices: [{ index: 0, delta: { content: "Half a" } }] })}\n\n`;
  const drop: Reply = (response) =>
    void response.writeHead(200, { "content-type": "text/event-stream" }).write(piece, () => response.destroy());
  const { stdout, stderr } = await (await withModel([drop, "Whole."])).lyra(["run", "go"]);
  expect([stdout, stderr]).toEqual(["Whole.\n", expect.stringContaining("Trying again")]);
});

test("piped input joins the prompt, or is the prompt", async () => {
  const p = await withModel([]);
  await p.lyra(["run", "sum", "up"], { input: "\uFEFF第一行" });
  expect(p.sent()).toMatch(/sum up.*piped input[^\uFEFF]*第一行/);
  await p.lyra(["run"], { input: "all of it" });
  expect(p.requests.at(-1).messages.at(-1).content).toMatch(/^all of it(\n\n\[Today is .*)?$/);
});

test("input that is too large or not text is refused before any request", async () => {
  const p = await withModel([]);
  expect((await p.lyra(["run", "go"], { input: "x".repeat(2 ** 20 + 1) })).stderr).toContain("over 1 MiB");
  expect((await p.lyra(["run", "go"], { input: Buffer.from([0xc4, 0xe3, 0xff]) })).stderr).toContain("not UTF-8");
  expect([(await p.lyra(["run", " "])).code, p.requests]).toEqual([2, []]);
});

test("a pipe that nobody writes to does not hold it up for ever", async () => {
  expect(await (await withModel(["Hello."])).start(["run", "go"]).ended).toMatchObject({ code: 0, stdout: "Hello.\n" });
});

test("Ctrl-C ends the run with 130, and --continue with no prompt carries it on", async () => {
  const p = await withModel([() => {}, "Resumed."]);
  const { child, ended } = p.start(["run", "--json", "the first task"]);
  child.stdin.end();
  await vi.waitFor(() => expect(p.requests).toHaveLength(1), 30_000);
  child.kill("SIGINT");
  const { code, stdout } = await ended;
  expect([code, jsonLines(stdout).at(-1).reason]).toEqual([130, "cancelled"]);
  expect((await p.lyra(["run", "--continue"])).stdout).toBe("Resumed.\n");
  expect(p.sent()).toContain("the first task");
});

test("run --json loads nothing of the terminal", async () => {
  const p = await withModel([write]);
  await p.lyra(["run", "--json", "--yes", "go"], { env: { TMPDIR: p.root } });
  // A new code cache holds the source of exactly the files that were loaded.
  const cached = fs.globSync(path.join(p.root, "lyra-compiled-*/*.js"));
  const code = cached.map((file) => fs.readFileSync(file, "utf8")).join("");
  expect(code).toContain("piped input");
  for (const mark of ["[?2004h", "Allow this change?", "RGI_Emoji"]) expect(code.includes(mark), mark).toBe(false);
});
