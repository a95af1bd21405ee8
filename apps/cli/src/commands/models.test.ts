import fs from "node:fs";
import { expect, test } from "vitest";
import { openRouter } from "../../../../packages/runtime/test/openrouter.ts";
import { type Reply, scriptedModel } from "../../../../test/scripted-model.ts";
import { serve } from "../../../../test/serve.ts";
import { jsonLines, phone, reachingOnly } from "../../test/phone.ts";

test("a model is saved only once it answers, and then a run uses it", async () => {
  const wrongKey: Reply = (response) => void response.writeHead(401).end('{"error":{"message":"Incorrect API key"}}');
  const model = await scriptedModel([wrongKey]);
  const { lyra } = phone({}, reachingOnly(model.url));
  const add = () =>
    lyra(["models", "add", "home", "--url", model.url, "--model", "m", "--key-stdin"], {
      input: "sk-0123456789abc\r\n",
    });

  expect(await add()).toMatchObject({ code: 1, stderr: expect.stringContaining("Incorrect API key") });
  expect((await lyra(["models"])).stdout).toBe("");
  expect(await add()).toMatchObject({ code: 0, stderr: "" });
  expect((await lyra(["models"])).stdout).toBe(`* home  m at ${model.url}\n`);
  expect((await lyra(["run", "hello"])).stdout).toBe("done\n");
  await lyra(["models", "remove", "home"]);
  expect((await lyra(["run", "hello"])).code).toBe(1);
});

test("a profile's settings are set, changed and shown by flags, and a name in use is not taken over", async () => {
  const model = await scriptedModel();
  const { lyra } = phone({}, reachingOnly(model.url));
  const add = ["models", "add", "home", "--url", model.url, "--model"];
  await lyra([...add, "m", "--temperature", "0.2", "--header", "X-Gate: gate-0123456789abcdef"]);
  expect(await lyra(["models", "edit", "home", "--reasoning", "low", "--temperature", "default"])).toMatchObject({
    code: 0,
  });
  await lyra(["run", "hello"]);
  expect(model.requests.map((body) => [body.temperature, body.reasoning_effort])).toEqual([
    [0.2, undefined],
    [undefined, "low"],
    [undefined, "low"],
  ]);
  expect((await lyra(["models", "show"])).stdout).toMatch(/Reasoning +low\nHeaders +X-Gate\n$/);
  expect((await lyra([...add, "n"])).stdout).toMatch(/saved as home\/n\.\nhome is kept/);
});

test("OpenRouter is set up by a sign-in, and takes a fallback and a daily cap", async () => {
  const { baseUrl } = await openRouter();
  const { lyra, start, data } = phone({}, reachingOnly(baseUrl));
  const { output, ended } = start(["models", "add", "openrouter", "--sign-in", "--url", baseUrl]);
  await expect.poll(() => output.stdout, { timeout: 60_000 }).toMatch(/^http.*\n/);
  await fetch(output.stdout.trim());
  expect(await ended).toMatchObject({ code: 0, stdout: expect.stringContaining("saved as openrouter") });
  fs.writeFileSync(`${data}/secrets.json`, fs.readFileSync(`${data}/secrets.json`, "utf8").replace("sk-or", "revoked"));
  const again = start(["models", "edit", "openrouter", "--sign-in"]);
  await expect.poll(() => again.output.stdout, { timeout: 60_000 }).toMatch(/^http.*\n/);
  await fetch(again.output.stdout.trim());
  expect([(await again.ended).code, (await lyra(["run", "hi"])).stdout]).toEqual([0, "Signed and sealed.\n"]);
  await lyra(["models", "add", "main", "--url", baseUrl, "--model", "m", "--fallback", "OpenRouter"]);
  expect((await lyra(["models", "show"])).stdout).toMatch(/Fallback +openrouter/);
  expect((await lyra(["usage", "cap", "$2.50"])).stdout).toMatch(/^The daily cap is \$2\.5\./);
  expect((await lyra(["usage", "cap", "lots"])).code).toBe(2);
});

test("a model in Ollama gets the window that it was loaded with", async () => {
  const loaded = { name: "gemma3:latest", model: "gemma3:latest", size_vram: 5e9, context_length: 32_768 };
  const origin = await serve(({ method, url }, response) => {
    if (method === "GET")
      return void response.end(JSON.stringify(url === "/api/ps" ? { models: [loaded] } : { data: [] }));
    const chunk = { choices: [{ delta: { content: "OK" }, finish_reason: "stop" }] };
    response.writeHead(200, { "content-type": "text/event-stream" }).end(`data: ${JSON.stringify(chunk)}\n\n`);
  });
  const { lyra } = phone({}, reachingOnly(origin, 11434));
  await lyra(["models", "add", "ollama", "--model", "gemma3"]);
  const events = jsonLines((await lyra(["run", "--json", "hi"])).stdout);
  expect(events.find(({ type }) => type === "usage").context_window).toBe(32_768);
});
