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
  return { p, lyra, spare, run: () => Array.fromAsync(session.run("go")) };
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
  const answerTo = async (code) => (await lyra.call("run_script", { code })).content.value;
  expect([await answerTo(`return [${ask}, ${ask}]`), spare.requests.length]).toEqual([["Spare.", "Spare."], 2]);
  expect(await answerTo(`return ${ask}`)).toBe("Back.");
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
