import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { describe, expect, test, vi } from "vitest";
import { scriptedModel } from "../../../../../test/scripted-model.ts";
import { collect, outcomes, phone } from "../../../test/phone.ts";
import type { Lyra } from "../../index.ts";

const write = { path: "a.txt", content: "new" };

const firstWaiting = (lyra: Lyra) => vi.waitUntil(() => lyra.approvals.list()[0], { timeout: 30_000 });

test("any process may answer, and the first answer wins", async () => {
  const p = phone();
  const other = p.open();
  let card!: AbortSignal;
  const result = p
    .open()
    .call("write_file", write, { approve: (_request, signal) => ((card = signal), new Promise(() => {})) });
  const { id, request } = await firstWaiting(other);
  expect(request.preview?.text).toContain("+new");
  await other.approvals.answer(id, { approved: false, reason: "not now" });
  await expect(other.approvals.answer(id, { approved: true })).rejects.toThrow(/answered/);
  expect([(await result).error, card.aborted, other.approvals.list()]).toEqual(["Rejected: not now", true, []]);
});

test("a request that nobody answers expires, which is not a rejection", async () => {
  const lyra = phone().open();
  lyra.settings.set("approvalMinutes", 0.001);
  expect((await lyra.call("write_file", write, { queue: true })).error).toMatch(/^Not run: the request expired/);
  expect([...lyra.audit.rows({ last: 1 })]).toMatchObject([{ decision: "expired", ok: false, error_code: "timeout" }]);
});

test("a cancelled request leaves the queue", async () => {
  const lyra = phone().open();
  const stop = new AbortController();
  const result = lyra.call("write_file", write, { queue: true, signal: stop.signal });
  await firstWaiting(lyra);
  stop.abort();
  expect((await result).error_code).toBe("cancelled");
  await expect.poll(lyra.approvals.list).toEqual([]);
});

describe("after a kill while a request waits", () => {
  async function killedWhileWaiting() {
    const p = phone({ "a.txt": "old" });
    const model = await scriptedModel([[["write_file", write]]]);
    const script = `
      import { openLyra } from ${JSON.stringify(new URL("../../index.ts", import.meta.url).href)};
      for await (const _ of openLyra().session({ queue: true }).run("go"));`;
    const child = spawn(process.execPath, ["--conditions=lyra-source", "--input-type=module", "-e", script], {
      env: { ...p.env, ...model.env },
      stdio: "inherit",
    });
    const lyra = p.open(model.env);
    const { id, request } = await firstWaiting(lyra).finally(() => child.kill("SIGKILL"));
    await once(child, "exit");
    const answer = (approved: boolean, remember?: "always") => lyra.approvals.answer(id, { approved, remember });
    return { p, model, lyra, answer, conversation: request.conversation };
  }

  test("a yes given meanwhile runs the call, and makes its rule", async () => {
    const { p, lyra, answer, conversation } = await killedWhileWaiting();
    await answer(true, "always");
    expect(outcomes(await collect(lyra.session({ conversation }).resume()))).toEqual(["ok"]);
    expect([p.text("a.txt"), lyra.rules.list()]).toMatchObject(["new", [{ scope: p.workspace }]]);
  });

  test("the yes does not carry over to a plan that differs", async () => {
    const { p, lyra, answer, conversation } = await killedWhileWaiting();
    await answer(true);
    fs.writeFileSync(p.at("a.txt"), "mine");
    expect(outcomes(await collect(lyra.session({ conversation }).resume()))).toEqual(["conflict"]);
    expect(p.text("a.txt")).toBe("mine");
  });

  test("a no stands even against approval ahead, and the new message still arrives", async () => {
    const { p, model, lyra, answer, conversation } = await killedWhileWaiting();
    await answer(false);
    expect(outcomes(await collect(lyra.session({ conversation, approveUpTo: "destructive" }).run("carry on")))).toEqual(
      ["rejected"],
    );
    expect([p.text("a.txt"), model.requests.at(-1).messages.at(-1).content]).toEqual([
      "old",
      expect.stringMatching(/^carry on/),
    ]);
  });
});
