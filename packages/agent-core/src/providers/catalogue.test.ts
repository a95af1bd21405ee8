import { expect, test } from "vitest";
import { createModel } from "../model.ts";
import { describeModel } from "./catalogue.ts";
import { CATALOGUE } from "./catalogue-data.ts";

const rows = CATALOGUE.trim()
  .split("\n")
  .map((row) => row.split("|"));

test("every model is found at its own address, with its window and name", () => {
  expect(rows.length).toBeGreaterThan(100);
  for (const [id = "", host, window, , , , , , name] of rows) {
    expect(describeModel(id.toUpperCase(), `https://${host}/v1`)).toMatchObject({
      contextWindow: Number(window),
      name,
    });
  }
});

test("at a gateway a model keeps its window, and has no price", () => {
  const [id = "", , window, , , input] = rows.find(([, host]) => host === "api.anthropic.com") ?? [];
  expect(describeModel(id).prices?.input).toBe(Number(input));
  expect(describeModel(`vendor/${id}`, "https://gateway.example")).not.toHaveProperty("prices");
  const windowAt = (baseUrl: string, model = id) => createModel({ api: "openai-chat", baseUrl, model }).contextWindow;
  expect(windowAt("https://gateway.example", `vendor/${id}`)).toBe(Number(window));
  expect([windowAt("http://127.0.0.1:11434/v1"), windowAt("https://gateway.example", "unheard-of")]).toEqual([
    4096, 128_000,
  ]);
});
