import { describeModel } from "@lyra/agent-core/internal";
import { expect, test } from "vitest";
import { scriptedModel } from "../../../../../test/scripted-model.ts";
import { says, standIn } from "../../../../agent-core/test/stand-in.ts";
import { collect, phone } from "../../../test/phone.ts";
import { openKernel } from "../../kernel/kernel.ts";
import { PRESETS } from "../../kernel/models/presets.ts";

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

test("what an earlier release counted is priced once, where the price is known", async () => {
  const p = phone();
  const { model = "", baseUrl } = PRESETS.find(({ name }) => name === "anthropic")!;
  const prices = describeModel(model, baseUrl).prices!;
  const kernel = openKernel({ env: p.env, features: [] });
  for (const host of [new URL(baseUrl).host, "gateway.example", ""]) {
    const sql = `INSERT INTO usage (conversation, day, model, host, replies, input, output, cached)
      VALUES ('c', '2026-01-01', ?, ?, 1, 3000000, 1000000, 2000000)`;
    kernel.database().run(sql, model, host);
  }
  await kernel.close();
  const { total } = await p.open().usage({ by: "model" });
  expect(total).toMatchObject({ replies: 3, unpriced: 2 });
  expect(total.dollars).toBeCloseTo(prices.input + 2 * prices.cached + prices.output);
});

test("a reply keeps its price, cache writes included, without its profile and in a backup", async () => {
  const pricing = { prompt: "0.000003", completion: "0.000015", input_cache_write: "0.00000375" };
  const usage = { prompt_tokens: 100_000, prompt_tokens_details: { cache_write_tokens: 100_000 } };
  const { endpoint } = await standIn([
    (response, body) =>
      body ? [...says("Hi."), { usage }] : void response.end(JSON.stringify({ data: [{ id: "m", pricing }] })),
  ]);
  const p = phone();
  const lyra = p.open();
  await lyra.models.setUp("shop", { ...endpoint, model: "m" });
  await collect(lyra.session({ model: "shop" }).run("hello"));
  lyra.models.remove("shop");
  const yes = { approveUpTo: "destructive" } as const;
  await (await lyra.backup()).export({ path: "b.zip" }, yes);
  const other = phone().open();
  await (await other.backup()).import({ path: p.at("b.zip") }, yes);
  for (const each of [lyra, other]) expect((await each.usage()).total).toMatchObject({ dollars: 0.375, unpriced: 0 });
});
