import { expect, test, vi } from "vitest";
import { calls, type Script, says, standIn } from "../../../../agent-core/test/stand-in.ts";
import { collect, phone } from "../../../test/phone.ts";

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
  expect(JSON.stringify(events.find(({ type }) => type === "tool_result"))).toContain("the daily cap is");
});
