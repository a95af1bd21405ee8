import { expect, test } from "vitest";
import { createModel } from "../model.ts";
import { describeModel, priceOf } from "./catalogue.ts";
import { CATALOGUE } from "./catalogue-data.ts";

const rows = CATALOGUE.trim()
  .split("\n")
  .map((row) => row.split("|"));

test("every model is found at its own address, with its window and name", () => {
  expect(rows.length).toBeGreaterThan(100);
  for (const [id = "", host, window, , , name] of rows) {
    expect(describeModel(id.toUpperCase(), `https://${host}/v1`)).toMatchObject({
      contextWindow: Number(window),
      name,
    });
  }
});

test("at a gateway a model keeps its window, and has no price", () => {
  const [id = "", , window, , , , prices = ""] = rows.find(([, host]) => host === "api.anthropic.com") ?? [];
  expect(describeModel(id).prices?.input).toBe(Number.parseFloat(prices));
  expect(describeModel(`vendor/${id}`, "https://gateway.example")).not.toHaveProperty("prices");
  const windowAt = (baseUrl: string, model = id) => createModel({ api: "openai-chat", baseUrl, model }).contextWindow;
  expect(windowAt("https://gateway.example", `vendor/${id}`)).toBe(Number(window));
  expect([windowAt("http://127.0.0.1:11434/v1"), windowAt("https://gateway.example", "unheard-of")]).toEqual([
    4096, 128_000,
  ]);
});

test("a cloud model on Ollama's port has its whole window", () => {
  const model = createModel({ api: "openai-chat", baseUrl: "http://127.0.0.1:11434/v1", model: "gpt-oss:120b-cloud" });
  expect(model.contextWindow).toBe(128_000);
});

test("a price counts cache writes and the tier of a long prompt, unless the provider names its own", () => {
  const { prices } = describeModel("claude-haiku-5-5");
  const price = (input: number, billing = {}) => priceOf({ input, output: 0, cached: 0 }, billing, prices) ?? 0;
  expect(price(100_000, { written: 100_000 }) / price(100_000)).toBeCloseTo(1.25);
  expect(price(200_000) / price(100_000)).toBeCloseTo(10);
  expect(price(200_000, { dollars: 3 })).toBe(3);
});
