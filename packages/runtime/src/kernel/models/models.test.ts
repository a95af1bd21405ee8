import fs from "node:fs";
import type http from "node:http";
import { json } from "node:stream/consumers";
import { createAgent, finalAnswer } from "@lyra/agent-core";
import { expect, test } from "vitest";
import { scratch } from "../../../../../test/scratch.ts";
import { serve } from "../../../../../test/serve.ts";
import { openKernel } from "../kernel.ts";
import { APIS } from "../settings/schema.ts";
import { parseHeaders } from "./changes.ts";
import { openModel, openModels } from "./models.ts";

const LISTED = { id: "m", context_length: 50_000, pricing: { prompt: "0.0000003", completion: "0.000002" } };
const TOKEN = "gate-0123456789abcdef";

/** A provider that refuses a temperature above 1, and a data folder. */
async function setUp(onRequest = () => {}) {
  const requests: { headers: http.IncomingHttpHeaders; body: any }[] = [];
  const baseUrl = await serve(async (request, response) => {
    if (request.method === "GET") return void response.end(JSON.stringify({ data: [LISTED] }));
    const body: any = await json(request);
    requests.push({ headers: request.headers, body });
    onRequest();
    if (body.model !== "m") return void response.writeHead(404).end('{"error":"No such model"}');
    if (body.temperature > 1) return void response.writeHead(400).end('{"error":"Bad temperature"}');
    response.end('data: {"choices":[{"delta":{"content":"OK"},"finish_reason":"stop"}]}\n\n');
  });
  const env = { HOME: scratch() };
  const open = () => openKernel({ env, features: [], serviceModule: async () => "" });
  const kernel = open();
  const ask = async () => finalAnswer(createAgent({ model: await openModel(open()) }).run("go"));
  const profile = { api: "openai-chat", baseUrl, model: "m", apiKey: "first-key" } as const;
  return { kernel, models: openModels(kernel), profile, requests, ask };
}

test("a profile is saved once it answers, with what the provider's list says of it", async () => {
  const { kernel, models, profile } = await setUp();
  await expect(models.setUp("home", { ...profile, model: "typo" })).rejects.toThrow(/No such model/);
  await expect(models.setUp("home", { ...profile, temperature: 9 })).rejects.toThrow(/temperature is wrong/);
  expect(models.list()).toEqual([]);
  expect(await models.setUp("home", profile)).toBe("home");
  expect(models.describe("m")).toEqual({ contextWindow: 50_000, prices: { input: 0.3, output: 2, cached: 0.3 } });
  expect((await openModel(kernel)).contextWindow).toBe(50_000);
});

test("a cancelled try saves nothing", async () => {
  const stop = new AbortController();
  const { kernel, models, profile } = await setUp(() => stop.abort());
  await expect(models.setUp("home", profile, stop.signal)).rejects.toMatchObject({ code: "cancelled" });
  expect([models.list(), kernel.secrets.all()]).toEqual([[], {}]);
});

test("a name in use keeps its profile and its key", async () => {
  const { kernel, models, profile } = await setUp();
  const added = [
    { temperature: 1 },
    { apiKey: undefined },
    { apiKey: "second-key" },
    { baseUrl: "http://b.invalid" },
    { model: "n" },
  ];
  expect(added.map((change) => models.add("Home", { ...profile, ...change }))).toEqual([
    "Home",
    "Home",
    "Home-2",
    "Home-3",
    "Home/n",
  ]);
  expect(models.add("home", profile)).toBe("Home");
  expect(models.current()).toMatchObject({ temperature: 1, baseUrl: profile.baseUrl });
  expect(kernel.secrets.all()).toMatchObject({ "model:Home": "first-key", "model:Home-2": "second-key" });
});

test("headers are sent, kept with the secrets, and go to no other address", async () => {
  const [{ kernel, models, profile, requests, ask }, other] = [await setUp(), await setUp()];
  await models.setUp("host:1", { ...profile, headers: { "X-Gate": TOKEN, "X-Title": "Lyra" } });
  await ask();
  expect(requests.at(-1)?.headers).toMatchObject({ "x-gate": TOKEN, "x-title": "Lyra" });
  const shown = JSON.stringify([models.list(), models.current(), fs.readFileSync(kernel.settings.file, "utf8")]);
  expect([shown.includes(TOKEN), kernel.secretValues()]).toEqual([false, [TOKEN]]);

  await models.edit("host:1", { headers: parseHeaders("x-title:\r\nX-New： 1\r\n") });
  await ask();
  expect(Object.keys(requests.at(-1)?.headers ?? {}).filter((name) => name.startsWith("x-"))).toEqual([
    "x-gate",
    "x-new",
  ]);

  await models.edit("host:1", { baseUrl: other.profile.baseUrl });
  await ask();
  expect(JSON.stringify(other.requests.map(({ headers }) => headers))).not.toMatch(/gate|first-key/);
  expect(kernel.secrets.all()).toEqual({});
});

test("an edit is tried first, unless it gives nothing that is sent, and leaves the active profile alone", async () => {
  const { models, profile, requests } = await setUp();
  models.save("a", { ...profile, reasoning: "low" });
  models.save("b", profile);
  await models.edit("A", { contextWindow: 9000 });
  expect(requests).toEqual([]);
  await expect(models.edit("a", { model: "typo" })).rejects.toThrow(/No such model/);
  await models.edit("a", { reasoning: null, temperature: 0 });
  const { apiKey: _, ...open } = profile;
  expect(models.list()[0]).toEqual({ ...open, name: "a", active: false, contextWindow: 9000, temperature: 0 });
});

test("a refusal is remembered by the next process, until the setting changes or the notes are damaged", async () => {
  const { kernel, models, profile, requests, ask } = await setUp();
  models.save("a", { ...profile, temperature: 2 });
  await ask();
  await ask();
  fs.writeFileSync(kernel.dataPath("model-notes.json"), "{ broken");
  await ask();
  await ask();
  models.save("a", { ...profile, temperature: 1 });
  await ask();
  expect(requests.map(({ body }) => body.temperature ?? "none")).toEqual([2, "none", "none", 2, "none", "none", 1]);
});

test("every preset's usual model is in the catalogue, and every format has a label", async () => {
  const { models } = await setUp();
  const unknown = models.presets.filter(
    ({ model, baseUrl }) => model && !models.describe(model, baseUrl).contextWindow,
  );
  expect([unknown, models.formats.map(({ api }) => api)]).toEqual([[], APIS]);
});

test("a profile keeps its own key through a respelt address, and never gets another's by an edit", async () => {
  const { kernel, models, profile, requests } = await setUp();
  const { baseUrl } = profile;
  models.save("one", { ...profile, baseUrl: `${baseUrl}/v1/`, headers: { "X-Gate": TOKEN } });
  models.save("two", { ...profile, baseUrl: `${baseUrl}/v1`, apiKey: "second-key" });
  await models.edit("one", { baseUrl: `${baseUrl.toUpperCase()}/v1` });
  expect(requests.at(-1)?.headers).toMatchObject({ authorization: "Bearer first-key", "x-gate": TOKEN });
  // With two keys at one address, neither is guessed.
  await models.test({ ...profile, baseUrl: `${baseUrl}/v1`, apiKey: undefined });
  expect(JSON.stringify(requests.at(-1)?.headers)).not.toContain("-key");

  models.save("three", { ...profile, baseUrl: `${baseUrl}/other`, apiKey: "third-key" });
  await models.edit("one", { baseUrl: `${baseUrl}/other` });
  expect(JSON.stringify(requests.at(-1)?.headers)).not.toContain("-key");
  expect([kernel.secrets.get("model:one"), models.lacks("one").key]).toEqual([undefined, "absent"]);
});
