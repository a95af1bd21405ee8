import { describeModel } from "@lyra/agent-core/internal";
import { expect, test } from "vitest";
import { scriptedModel } from "../../../../../test/scripted-model.ts";
import { collect, phone } from "../../../test/phone.ts";
import { openKernel } from "../../kernel/kernel.ts";
import { PRESETS } from "../../kernel/models/presets.ts";
import { usage } from "./index.ts";

test("every reply counts, by conversation, day and model, also after its conversation is deleted", async () => {
  const lyra = phone().open((await scriptedModel([[["list_directory", {}]]])).env);
  const [first, second] = [lyra.session(), lyra.session()];
  await collect(first.run("look"));
  await collect(second.run("hello"));
  lyra.history.delete(second.id);
  expect(await lyra.usage({ by: "conversation" })).toMatchObject({
    rows: [
      { key: second.id, title: undefined, replies: 1 },
      { key: first.id, title: "look", replies: 2, input: 200, output: 20 },
    ],
    total: { replies: 3, dollars: undefined, unpriced: 3 },
  });
  expect((await lyra.usage({ days: 1 })).rows).toMatchObject([
    { key: expect.stringMatching(/^\d{4}-\d\d-\d\d$/), input: 300 },
  ]);
});

test("money is counted only where the price is known, and cached tokens at their own", async () => {
  const p = phone();
  const { model = "", baseUrl } = PRESETS.find(({ name }) => name === "anthropic")!;
  const prices = describeModel(model, baseUrl).prices!;
  const kernel = openKernel({ env: p.env, features: [] });
  const reply = { conversation: "c", model, usage: { input: 3e6, cached: 2e6, output: 1e6 } };
  for (const address of [baseUrl, "https://gateway.example/v1", "file:///model.gguf"])
    usage.replied!(kernel, { ...reply, baseUrl: address });
  await kernel.close();
  const { total } = await p.open().usage({ by: "model" });
  expect(total).toMatchObject({ replies: 3, unpriced: 2 });
  expect(total.dollars).toBeCloseTo(prices.input + 2 * prices.cached + prices.output);
});
