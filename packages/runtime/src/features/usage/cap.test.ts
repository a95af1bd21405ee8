import { once } from "node:events";
import { expect, onTestFinished, test, vi } from "vitest";
import { calls, type Script, says, standIn } from "../../../../agent-core/test/stand-in.ts";
import { collect, phone } from "../../../test/phone.ts";
import { openKernel } from "../../kernel/kernel.ts";
import { keepWithinCap } from "./cap.ts";

const costing = (reply: unknown[]): unknown[] => [...reply, { usage: { prompt_tokens: 10, cost: 0.6 } }];
const LOOK = costing(calls(["get_current_time"]));

async function capped(script: Script[]) {
  const { endpoint, requests } = await standIn(script);
  const p = phone();
  const lyra = p.open();
  lyra.models.save("shop", { ...endpoint, model: "m" });
  lyra.settings.set("dailyDollars", 1);
  return { p, lyra, requests };
}

test("with no one to ask, a run stops at the cap, as does another process's, and goes on after a yes", async () => {
  const { p, lyra, requests } = await capped([LOOK, LOOK, costing(says("Done.")), costing(says("Again."))]);
  const stopped = lyra.session({ approveUpTo: "destructive" });
  expect((await Array.fromAsync(stopped.run("go"))).slice(-2)).toMatchObject([
    {
      code: "blocked",
      field: "dailyDollars",
      message: expect.stringMatching(/cost \$1\.20, and the daily cap is \$1\.00/),
    },
    { reason: "failed" },
  ]);
  await collect(p.open().session().run("me too"));
  expect(requests).toHaveLength(2);

  const ask = vi.fn(async () => "Go on spending");
  const session = lyra.session({ conversation: stopped.id, ask });
  expect((await Array.fromAsync(session.resume())).at(-1)).toMatchObject({ reason: "finished" });
  await collect(session.run("within the allowance"));
  expect([requests.length, ask.mock.calls.length]).toEqual([4, 1]);
  await collect(session.run("past it"));
  expect(ask).toHaveBeenCalledTimes(2);
});

test("sub-agents count, and one no stops them and their parent", async () => {
  const tasks = [{ task: "a" }, { task: "b" }];
  const { lyra, requests } = await capped([LOOK, costing(calls(["run_sub_agents", { tasks }]))]);
  const ask = vi.fn(async () => "Stop here");
  const events = await Array.fromAsync(lyra.session({ ask }).run("go"));
  expect([requests.length, ask.mock.calls.length, events.at(-2)]).toMatchObject([2, 1, { field: "dailyDollars" }]);
});

test("a model on this device goes on past the cap", async () => {
  const { lyra } = await capped([LOOK]);
  await collect(lyra.session().run("go"));
  lyra.models.save("home", { ...(await standIn([says("Free.")])).endpoint, model: "own" });
  expect((await Array.fromAsync(lyra.session().run("go"))).at(-1)).toMatchObject({ reason: "finished" });
});

test("a script's questions to the model stop at the cap too", async () => {
  const code = 'for (const word of ["a", "b", "c"]) await tools.ask_model({ prompt: word });';
  const { lyra, requests } = await capped([costing(calls(["run_script", { code }])), costing(says("One."))]);
  const events = await Array.fromAsync(lyra.session({ approveUpTo: "destructive" }).run("go"));
  expect([requests.length, events.at(-2)]).toMatchObject([2, { field: "dailyDollars" }]);
  expect(JSON.stringify(events.find(({ type }) => type === "tool_result"))).toContain("stopped at the daily cap");
});

test("a script cannot catch the cap, asks once for all its requests, and changes nothing", async () => {
  const { p, lyra } = await capped([costing(says("One."))]);
  const code = `const ask = () => tools.ask_model({ prompt: "Hi" }).catch(() => "none");
    await ask(); await ask();
    await tools.write_file({ path: "out.txt", content: (await Promise.all([ask(), ask(), ask()])).join() });`;
  const ask = vi.fn(async () => "Stop here");
  const result = await lyra.call("run_script", { code }, { ask, approveUpTo: "destructive" });
  expect([result.error_code, ask.mock.calls.length, p.text("out.txt")]).toEqual(["blocked", 1, undefined]);
  expect(result.error).toContain("stopped at the daily cap");
});

test("sub-agents that a host starts by itself ask too", async () => {
  const { lyra } = await capped([LOOK, LOOK, says("Done.")]);
  const ask = vi.fn(async () => "Go on spending");
  const { content } = await lyra.call("run_sub_agents", { tasks: [{ task: "a" }] }, { ask });
  expect([content, ask.mock.calls.length]).toMatchObject([{ tasks: [{ report: "Done." }] }, 1]);
});

test("a question that is withdrawn with its script is asked again for the rest of the run", async () => {
  const { p, lyra } = await capped([LOOK]);
  await collect(lyra.session().run("go"));
  const kernel = openKernel({ env: p.env, features: [] });
  onTestFinished(() => kernel.close());
  const script = new AbortController();
  const ask = vi.fn(async (_: unknown, signal: AbortSignal) => {
    if (signal === script.signal) await once(signal, "abort");
    signal.throwIfAborted();
    return "yes";
  });
  const use = { run: { conversation: "", ask }, model: "m", baseUrl: "", onDevice: false };
  const requests = [script, new AbortController()].map(({ signal }) => keepWithinCap(kernel, use, signal));
  script.abort();
  expect(await Promise.allSettled(requests)).toMatchObject([{ status: "rejected" }, { status: "fulfilled" }]);
});

test("the sum and what was agreed to lapse at midnight, and not with a restart", async () => {
  vi.useFakeTimers({ toFake: ["Date"], now: new Date(2031, 2, 8, 23, 58) });
  onTestFinished(() => void vi.useRealTimers());
  const { p, lyra } = await capped([costing(says("Done."))]);
  const ask = vi.fn(async () => "yes");
  const askedAfter = async (runs: number) => {
    for (let run = 0; run < runs; run++) await collect(p.open().session({ ask }).run("go"));
    return ask.mock.calls.length;
  };
  expect([await askedAfter(3), await askedAfter(1)]).toEqual([1, 1]);
  vi.setSystemTime(new Date(2031, 2, 9, 0, 1));
  expect([await askedAfter(2), await askedAfter(1)]).toEqual([1, 2]);
  expect((await lyra.usage({ days: 1 })).rows).toMatchObject([{ key: "2031-03-09", replies: 3 }]);
});

test("a hosted model that gives no price, or no count at all, is said not to count", async () => {
  for (const reply of [says("Hi."), [...says("Hi."), { usage: { prompt_tokens: 10 } }]]) {
    const { lyra } = await capped([reply]);
    await lyra.models.edit("shop", { model: "m:cloud" });
    expect(await collect(lyra.session().run("go"))).toContainEqual(
      expect.objectContaining({ type: "notice", message: expect.stringContaining("do not count") }),
    );
  }
});
