import { expect, test } from "vitest";
import { scratch } from "../../../../../test/scratch.ts";
import { scriptedModel } from "../../../../../test/scripted-model.ts";
import { phone } from "../../../test/phone.ts";
import { openCore } from "../core.ts";
import { chooseModel } from "./choose.ts";
import { openModels } from "./models.ts";

const LOCAL = "http://127.0.0.1:1/v1";
const WORK = { api: "openai-chat", baseUrl: "https://work.example/v1", model: "big", apiKey: "stored-key" } as const;

function choose(env: Record<string, string>, { stored = false, wanted = undefined as string | undefined } = {}) {
  const core = openCore({ env: { HOME: scratch(), ...env } });
  if (stored) openModels(core).save("work", WORK);
  return chooseModel(core, wanted);
}

test("with nothing set there is no model", () => {
  expect(choose({})).toBeUndefined();
});

test("a provider's key alone is enough", () => {
  expect(choose({ ANTHROPIC_API_KEY: " k\n" })).toMatchObject({
    api: "anthropic",
    apiKey: "k",
    model: expect.stringMatching(/claude/),
  });
  expect(choose({ DEEPSEEK_API_KEY: "k", LYRA_MODEL: "m" })).toMatchObject({
    baseUrl: "https://api.deepseek.com",
    model: "m",
  });
});

test("a stored profile beats a provider's key, and variables and flags beat the profile", () => {
  expect(choose({ OPENAI_API_KEY: "k" }, { stored: true })).toMatchObject(WORK);
  expect(choose({ LYRA_MODEL: "small" }, { stored: true })).toMatchObject({ ...WORK, model: "small" });
  expect(choose({ LYRA_BASE_URL: LOCAL, LYRA_MODEL: "m" }, { stored: true, wanted: "work" })).toMatchObject(WORK);
});

test("no key goes to an address that it was not meant for", () => {
  expect(choose({ LYRA_BASE_URL: LOCAL, LYRA_MODEL: "m", OPENAI_API_KEY: "k" }, { stored: true })).toEqual({
    api: "openai-chat",
    baseUrl: LOCAL,
    model: "m",
  });
  expect(choose({ OPENAI_API_KEY: "k", OPENAI_BASE_URL: LOCAL })).toMatchObject({ baseUrl: LOCAL, apiKey: "k" });
});

test.each([
  [{ LYRA_API: "claude" }, /LYRA_API is "claude".*anthropic/],
  [{ LYRA_BASE_URL: LOCAL }, /Set LYRA_MODEL/],
])("%j says what to set", (env, message) => {
  expect(() => choose(env)).toThrow(message);
});

test("set-up lists a provider's models and tries the key", async () => {
  const server = await scriptedModel([
    "OK",
    (response) => void response.writeHead(401).end('{"error":{"message":"Bad key"}}'),
  ]);
  const { models } = phone().open();
  const profile = { api: "openai-chat", baseUrl: server.url, model: "scripted" } as const;
  expect(await models.offered(profile)).toEqual(["scripted"]);
  await models.test(profile);
  await expect(models.test(profile)).rejects.toThrow(/Bad key/);
});

test("removing the active profile takes its key along and moves to the next", () => {
  const core = openCore({ env: { HOME: scratch() } });
  const models = openModels(core);
  models.save("local", { api: "openai-chat", baseUrl: LOCAL, model: "m" });
  models.save("gpt-4.1", WORK);
  expect(models.current()).not.toHaveProperty("apiKey");
  models.remove("GPT-4.1");
  expect([models.current()?.name, core.secrets.all()]).toEqual(["local", {}]);
});

test("OPENAI_BASE_URL keeps Responses only at OpenAI's own address", () => {
  const apiAt = (OPENAI_BASE_URL: string) => choose({ OPENAI_API_KEY: "k", OPENAI_BASE_URL })?.api;
  expect([apiAt("https://eu.api.openai.com/v1"), apiAt(LOCAL)]).toEqual(["openai-responses", "openai-chat"]);
});
