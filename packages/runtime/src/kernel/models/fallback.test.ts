import { expect, test } from "vitest";
import { calls, refuses, type Script, says, saysIn, standIn } from "../../../../agent-core/test/stand-in.ts";
import { phone } from "../../../test/phone.ts";
import { openKernel } from "../kernel.ts";
import { openModel } from "./models.ts";

async function withFallback(script: Script[], spareReplies = 1) {
  const [first, spare] = [
    await standIn(script),
    await standIn(Array(spareReplies).fill(saysIn("anthropic", "Spare.")), { api: "anthropic" }),
  ];
  const p = phone();
  const lyra = p.open();
  lyra.models.save("spare", { ...spare.endpoint, model: "s", apiKey: "the-spare-key" });
  lyra.models.save("main", { ...first.endpoint, model: "m", fallback: "Spare" });
  const session = lyra.session();
  return { p, lyra, spare, session, run: () => Array.fromAsync(session.run("go")) };
}

test("the fallback takes over in mid-run, with a notice and its own key, for that run only", async () => {
  const down = Array(6).fill(refuses(503, "Down"));
  const { run, spare } = await withFallback([calls(["get_current_time"]), ...down, says("Back.")]);
  expect((await run()).filter(({ type }) => /notice|text|done/.test(type))).toMatchObject([
    { message: "m is unavailable, so its fallback s takes over." },
    { text: "Spare." },
    { reason: "finished" },
  ]);
  expect(spare.requests).toMatchObject([
    { headers: { "x-api-key": "the-spare-key" }, body: { messages: { length: 3 } } },
  ]);
  expect(await run()).toContainEqual({ type: "text", text: "Back." });
});

test("the fallback answers a script's ask_model, and the rest of that script goes straight there", async () => {
  const { lyra, spare } = await withFallback([...Array(6).fill(refuses(503, "Down")), says("Back.")], 2);
  const ask = 'await tools.ask_model({ prompt: "Hi" })';
  expect([await lyra.call("run_script", { code: `return [${ask}, ${ask}]` }), spare.requests.length]).toMatchObject([
    { content: { value: ["Spare.", "Spare."] }, warning: "m is unavailable, so its fallback s takes over." },
    2,
  ]);
  const later = await lyra.call("run_script", { code: `return ${ask}` });
  expect([later.content, later.warning]).toMatchObject([{ value: "Back." }, undefined]);
});

test("a sub-agent's fallback is told of, and the next sub-agent goes straight there", async () => {
  const delegates = calls(["run_sub_agents", { tasks: [{ task: "a" }] }]);
  const { run } = await withFallback([delegates, ...Array(6).fill(refuses(503, "Down")), delegates, says("Back.")]);
  const results = (await run()).flatMap((event) => (event.type === "tool_result" ? [event.result] : []));
  expect(results).toMatchObject(Array(2).fill({ content: { tasks: [{ report: "Spare." }] } }));
  expect(results[0]?.warning).toBe("Task 1: m is unavailable, so its fallback s takes over.");
  expect(JSON.stringify(results[0]?.warning_words)).toContain("{} is unavailable, so its fallback {} takes over.");
});

test("a saved script asks the model that was chosen for it, and not the usual one", async () => {
  const { lyra, spare } = await withFallback([says("Usual.")]);
  const args = { code: 'return tools.ask_model({ prompt: "Hi" })' };
  await Array.fromAsync(lyra.session({ model: "spare" }).call({ prompt: "/hi", tool: "run_script", arguments: args }));
  await lyra.call("run_script", args, { state: { model: "spare" } });
  expect(spare.requests).toHaveLength(2);
});

test("two profiles that name each other are each tried once", async () => {
  const down = [await standIn([refuses(503, "Down")]), await standIn([refuses(503, "Down too")])] as const;
  const lyra = phone().open();
  lyra.models.save("one", { ...down[0].endpoint, model: "a" });
  lyra.models.save("two", { ...down[1].endpoint, model: "b", fallback: "one" });
  await lyra.models.edit("one", { fallback: "two" });
  expect((await Array.fromAsync(lyra.session().run("go"))).at(-2)).toMatchObject({ code: "model_busy" });
  expect(down.map(({ requests }) => requests.length)).toEqual([6, 6]);
});

test("a fallback with a smaller window gets a conversation that fits it", async () => {
  const long = says("The tenant pays on the first. ".repeat(400));
  const { lyra, run, spare } = await withFallback([...Array(6).fill(long), refuses(503, "Down")]);
  await lyra.models.edit("spare", { contextWindow: 8192 });
  for (let turn = 0; turn < 6; turn++) await run();
  expect((await run()).at(-1)).toMatchObject({ reason: "finished" });
  expect(spare.requests.map(({ body }) => JSON.stringify(body).length < 8192 * 4)).toEqual([true, true]);
});

test("the fallback writes a summary that was asked for", async () => {
  const { run, session } = await withFallback([says("Hi."), ...Array(6).fill(refuses(503, "Down"))]);
  await run();
  expect(
    (await Array.fromAsync(session.compact())).filter(({ type }) => /notice|summary|done/.test(type)),
  ).toMatchObject([
    { message: "m is unavailable, so its fallback s takes over." },
    { text: expect.stringContaining("Spare.") },
    { reason: "finished" },
  ]);
});

test("a wrong key is not hidden by the fallback", async () => {
  const { run, spare } = await withFallback([refuses(401, "No")]);
  expect([(await run()).at(-1), spare.requests]).toMatchObject([{ reason: "failed" }, []]);
});

test("a fallback is another profile, never a hosted one for a model here, and goes with that profile", async () => {
  const { p, lyra } = await withFallback([]);
  lyra.models.save("hosted", {
    api: "openai-chat",
    baseUrl: "https://model.invalid/v1",
    model: "h",
    fallback: "spare",
  });
  for (const fallback of ["hosted", "main", "nothing"])
    await expect(lyra.models.edit("main", { fallback })).rejects.toMatchObject({ field: "fallback" });
  lyra.settings.set(["models", "main", "fallback"], "hosted");
  const kernel = openKernel({ env: p.env, features: [] });
  expect((await openModel(kernel, "main")).fallback).toBeUndefined();
  await kernel.close();
  lyra.models.remove("spare");
  expect(lyra.models.current("hosted")).not.toHaveProperty("fallback");
});
