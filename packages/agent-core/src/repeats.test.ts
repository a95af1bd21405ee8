import { expect, test } from "vitest";
import { calls, converse, says, tool } from "../test/stand-in.ts";
import { watchRepeats } from "./repeats.ts";

const rounds = (count: number, ...steps: unknown[][]) => [...Array(count).fill(steps).flat(), says("Done.")];
const told = (run: any) =>
  run.requests.map(({ body }: any) => /repeating yourself/.test(body.messages.at(-1).content)).indexOf(true);

test("a call that succeeds over and over: the model is told, then stopped", async () => {
  const timed = tool("x", () => ({ content: { stdout: "same", duration_ms: Math.random() } }));
  const run = await converse(rounds(9, calls(["x", { a: 1, b: 2 }]), calls(["x", { b: 2, a: 1 }])), { tools: [timed] });
  expect([told(run), run.requests.length, run.done.reason, run.of("error")[0].code]).toEqual([3, 6, "stuck", "stuck"]);
  expect(JSON.stringify(run.results)).not.toMatch(/repeating/);
});

test("so is one that goes round two calls, even if they change a file back and forth", async () => {
  const edit = tool("x", () => ({ content: "ok", file_changes: [{ path: "a", added: 1, removed: 1, diff: "" }] }));
  const run = await converse(rounds(20, calls(["x", { to: 1 }]), calls(["x", { to: 2 }])), { tools: [edit] });
  expect([told(run), run.requests.length, run.done.reason]).toEqual([5, 11, "stuck"]);
});

test("polling goes on while its result changes, and so does the pause between polls", async () => {
  let percent = 0;
  const tools = [tool("poll", () => `${percent++}%`), tool("pause")];
  const run = await converse(rounds(12, calls(["poll"]), calls(["pause"])), { tools });
  expect([told(run), run.text]).toEqual([-1, "Done."]);
});

test("reading many things a second time is no circle", async () => {
  const reads = Array.from({ length: 8 }, (_, file) => calls(["x", { file }]));
  const run = await converse(rounds(2, ...reads), { tools: [tool("x")] });
  expect([told(run), run.text]).toEqual([-1, "Done."]);
});

test("a call that waits is given longer", () => {
  const repeats = watchRepeats();
  const result: any = { ok: true, tool: "x", content: "still running", file_changes: [] };
  let steps = 0;
  do repeats.add({ id: String(steps++), tool: "x", arguments: {} }, result);
  while (!repeats.endStep(30_000));
  expect(steps).toBe(41);
});
