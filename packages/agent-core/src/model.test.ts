import { describe, expect, onTestFinished, test, vi } from "vitest";
import { freePort } from "../../../test/serve.ts";
import {
  calls,
  chunk,
  collect,
  converse,
  frames,
  KEY,
  PICTURE,
  refuses,
  type Script,
  says,
  standIn,
  tool,
} from "../test/stand-in.ts";
import { createAgent, createModel, listModels } from "./index.ts";

const answers =
  (status: number, headers: Record<string, string>, body = ""): Script =>
  (response) =>
    void response.writeHead(status, headers).end(body);
const json = (body: unknown) => answers(200, { "content-type": "application/json" }, JSON.stringify(body));
const SSE = { "content-type": "text/event-stream" };

describe.each(["openai-chat", "openai-responses", "anthropic", "gemini"] as const)(
  "%s fails at once, in words",
  (api) => {
    test.each([
      [refuses(401, { message: `Wrong key ${KEY}.` }), /answered 401: Wrong key \[key\]\. Check the API key/],
      [
        refuses(404, "no model\u001b[2J m"),
        /answered 404: no model\\u\{1B\}\[2J m\. Check the model's name and the base URL/,
      ],
      [refuses(429, { code: "insufficient_quota", message: "Pay up" }), /Pay up\. Check the account's credit/],
      [refuses(429, { message: "Timed out" }, { "retry-after": "3600" }), /Timed out\. Try again in 60 minutes/],
      [answers(200, { "content-type": "text/html" }, "<html>"), /answered with a web page\. Check the base URL/],
      [answers(308, { location: "/v2/x?key=1" }), /a redirect to http:\S+\/v2\/x\. Check the base URL/],
      [json({ hello: 1 }), /JSON, not a stream/],
    ])("%#", async (script, message) => {
      const run = await converse([script], {}, { api });
      expect([run.error, run.done.reason, run.requests.length]).toEqual([expect.stringMatching(message), "failed", 1]);
    });

    test("a refused connection", async () => {
      const model = createModel({ api, model: "m", baseUrl: `http://127.0.0.1:${await freePort()}` });
      const run = await collect(createAgent({ model }).run("go"));
      expect(run.events.map(({ type }) => type)).toEqual(["error", "done"]);
      expect(run.error).toMatch(/connection was refused\. Check the base URL, and that the server is running/);
    });
  },
);

const half = frames([chunk({ content: "void", tool_calls: [{ index: 0, function: { name: "x", arguments: "{}" } }] })]);
test.each<[string, Script]>([
  ["429", refuses(429, "Slow down")],
  ["503", refuses(503, "Busy")],
  ["a reset", (response) => void response.writeHead(200, SSE).write(half, () => response.destroy())],
  ["an early end", answers(200, SSE, half)],
  ["a garbled event", answers(200, SSE, `${half}data: {"choi\n\ndata: [DONE]\n\n`)],
  ["a stall", (response) => void response.writeHead(200, SSE).write(half)],
])("%s is tried again, and nothing of it runs or is kept", async (name, failure) => {
  const run = await converse([failure, says("Here.")], {}, { idleTimeoutMs: name === "a stall" ? 1500 : undefined });
  expect([run.made, run.of("retry").length, run.done.reason]).toEqual([[], 1, "finished"]);
  expect(run.agent.conversation.messages[1]).toMatchObject({ content: "Here." });
});

test("a reply is whole at its last event, even if the server leaves the stream open", async () => {
  const run = await converse([
    (response) => void response.writeHead(200, SSE).write(frames([...says("Here."), "[DONE]"])),
  ]);
  expect([run.text, run.done.reason]).toEqual(["Here.", "finished"]);
});

test("a distant host is reached through the proxy, and this device never is", async () => {
  const proxy = await standIn([says("proxied")]);
  onTestFinished(() => void vi.unstubAllEnvs());
  for (const name of ["http_proxy", "HTTP_PROXY"]) vi.stubEnv(name, new URL(proxy.endpoint.baseUrl).origin);
  for (const name of ["no_proxy", "NO_PROXY"]) vi.stubEnv(name, "");
  expect((await converse([says("direct")])).text).toBe("direct");
  expect((await converse([], {}, { baseUrl: "http://model.invalid/v1" })).text).toBe("proxied");
});

test("retries end, and a wait for one can be cancelled", async () => {
  const run = await converse([refuses(500, "Down")]);
  expect([run.requests.length, run.error]).toEqual([6, expect.stringContaining("500: Down")]);

  const { model } = await standIn([refuses(429, "Later", { "retry-after": "59" })]);
  for await (const event of createAgent({ model }).run("go")) {
    expect(event).toMatchObject({ type: "retry", delay_ms: 59_000 });
    break;
  }
});

test("a model that refuses pictures goes on without them", async () => {
  const blind =
    (reply: unknown[]): Script =>
    (response, body) =>
      JSON.stringify(body).includes("image_url") ? refuses(400, "unknown variant")(response) : reply;
  const tools = [tool("look", () => ({ content: "a", media: [PICTURE] }))];
  const run = await converse([calls(["look"]), blind([]), blind(calls(["get_current_time"])), blind(says("ok"))], {
    tools,
  });
  expect([run.done.reason, run.requests.length, run.of("notice").length]).toEqual(["finished", 4, 1]);
  expect(run.requests[3]?.body.messages[3].content).toMatch(/picture is left out/);

  expect((await converse([calls(["look"]), blind(says("ok"))], { tools }, { vision: false })).requests).toHaveLength(2);
});

test.each([
  ["openai-chat", "/v1/chat/completions/", "/v1/models", { data: [{ id: "a" }] }],
  ["openai-responses", "/openai?api-version=1", "/openai/models?api-version=1", [{ id: "a" }]],
  ["anthropic", "/v1", "/v1/models?limit=1000", { data: [{ id: "a" }] }],
  [
    "gemini",
    "/v1beta/ ",
    "/v1beta/models?pageSize=1000",
    { models: [{ name: "models/a", supportedGenerationMethods: ["generateContent"] }, { name: "models/embed" }] },
  ],
] as const)("lists the models of %s, with %j pasted as the URL's end", async (api, typed, path, list) => {
  const { endpoint, requests } = await standIn([json(list)], { api });
  expect(await listModels({ api, baseUrl: new URL(endpoint.baseUrl).origin + typed, apiKey: `${KEY}\n` })).toEqual([
    "a",
  ]);
  expect(requests[0]?.url).toBe(path);
});

test("a wrong URL or key is named", async () => {
  const model = { api: "openai-chat", model: "m" } as const;
  expect(() => createModel({ ...model, baseUrl: "localhost:8080" })).toThrow(/not a web address/);
  expect(() => createModel({ ...model, apiKey: "sk-密" })).toThrow(/Copy it again/);
  await expect(listModels((await standIn([refuses(401, "No")])).endpoint)).rejects.toThrow(/Check the API key/);
});

test("each picture follows its label, and a step with many says that they will go", async () => {
  const media = ["a.jpg", "b.jpg"].map((name) => ({ ...PICTURE, name }));
  const tools = [
    tool("look", () => ({ content: "a", media })),
    tool("shoot", () => ({ content: "b", media: [PICTURE, PICTURE] })),
  ];
  const { requests } = await converse([calls(["look"], ["shoot"]), says("ok")], { tools });
  const [result, pictures] = requests[1].body.messages.slice(-2);
  expect(result.content).toMatch(/these 4 pictures.*past 6/);
  expect(pictures.content.slice(1, 7).map(({ text, type }) => text ?? type)).toEqual([
    "[Picture: a.jpg]",
    "image_url",
    "[Picture: b.jpg]",
    "image_url",
    "[Picture: from call 2, shoot]",
    "image_url",
  ]);
});
