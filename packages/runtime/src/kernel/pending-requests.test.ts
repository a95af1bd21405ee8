import fs from "node:fs";
import { expect, test, vi } from "vitest";
import { scriptedModel } from "../../../../test/scripted-model.ts";
import { collect, outcomes, phone } from "../../test/phone.ts";

const read = (path: string): [string, unknown] => ["global_read_file", { path }];
const write = (path: string): [string, unknown] => ["write_file", { path, content: "1" }];
const PICTURES = { "../DCIM/a": "a", "../DCIM/b": "b", "../DCIM/c": "c", "../Other/d": "d" };

async function waitingFor(count: number, ...steps: [string, unknown][][]) {
  const p = phone(PICTURES);
  const lyra = p.open((await scriptedModel(steps)).env);
  const events = collect(lyra.session({ queue: true }).run("go"));
  const other = p.open();
  async function waiting(length: number) {
    await vi.waitUntil(() => other.approvals.list().length === length, { timeout: 30_000 });
    return other.approvals.list().sort((a, b) => a.request.summary.localeCompare(b.request.summary));
  }
  return { p, other, events, waiting, first: (await waiting(count))[0] };
}

test("a new rule covers the reads that already wait, and no others", async () => {
  const { other, events, waiting, first } = await waitingFor(4, ["DCIM/a", "DCIM/b", "DCIM/c", "Other/d"].map(read));
  await other.approvals.answer(first.id, { approved: true, remember: "conversation" });
  const [left] = await waiting(1);
  await other.approvals.answer(left.id, { approved: false });
  expect(outcomes(await events)).toEqual(["ok", "ok", "ok", "rejected"]);
  const decisions = [...other.audit.rows()].filter(({ phase }) => phase === "outcome").map(({ decision }) => decision);
  expect(decisions.sort()).toEqual(["approved", "rejected", "rule", "rule"]);
});

test("one no refuses what waits and what follows in that step, and the next step asks again", async () => {
  const { p, other, events, waiting, first } = await waitingFor(
    2,
    [read("DCIM/a"), read("DCIM/b"), write("a")],
    [write("b")],
  );
  expect(first.request.others).toBe(2);
  await other.approvals.answer(first.id, { approved: false, rest: true });
  await vi.waitUntil(() => other.approvals.list()[0]?.request.tool === "write_file", { timeout: 30_000 });
  const [next] = await waiting(1);
  expect(next.request.others).toBeUndefined();
  await other.approvals.answer(next.id, { approved: true });
  expect([outcomes(await events), p.text("a")]).toEqual([["rejected", "rejected", "rejected", "ok"], undefined]);
});

test("always covers the command that was shown where it was shown, and deleting only after a deletion", async () => {
  const p = phone({ tmp: "", keep: "", "sub/tmp": "" });
  const lyra = p.open();
  const approve = () => ({ approved: true, remember: "always" as const });
  const code = async (tool: string, args: unknown) => (await lyra.call(tool, args)).error_code ?? "ok";
  await lyra.call("run_command", { command: "cd . && rm -f tmp" }, { approve });
  await lyra.call(...write("new"), { approve });
  expect([
    await code("run_command", { command: "rm -f tmp" }),
    await code("run_command", { command: "rm -f tmp keep" }),
    await code("run_command", { command: "rm -f tmp", workDir: "sub" }),
    await code("run_command", { command: "cd sub && rm -f tmp" }),
    await code(...write("other")),
    await code("delete_file_or_folder", { path: "keep" }),
  ]).toEqual(["ok", "rejected", "rejected", "rejected", "ok", "rejected"]);
});

test("with a damaged audit log a private read says that it is not logged, and a change is refused", async () => {
  const p = phone({ ...PICTURES, own: "" });
  p.putData("audit.db", "not a database, and long enough to be read as one".repeat(20));
  const call = (tool: string, args: unknown) => p.open().call(tool, args, { approveUpTo: "changes" });
  expect(await call(...read("DCIM/a"))).toMatchObject({
    ok: true,
    warning: expect.stringMatching(/not in the audit log/),
  });
  expect((await call("read_file", { path: "own" })).warning).toBeUndefined();
  expect([(await call(...write("a"))).error_code, fs.existsSync(p.at("a"))]).toEqual(["failed", false]);
});
