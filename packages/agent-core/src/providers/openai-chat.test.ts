import { expect, onTestFinished, test, vi } from "vitest";
import { calls, chunk, converse, KEY, says } from "../../test/stand-in.ts";
import { COMMON_HEADERS, exchange, FAILED, PARAMETERS } from "../../test/wire-fixture.ts";
import { SYSTEM_PROMPT } from "../system-prompt.ts";

const pieces = (...list: object[]) => list.map((piece) => chunk({ tool_calls: [piece] }));
const image = { type: "image_url", image_url: { url: "data:image/png;base64,AAAA" } };

test("the whole request, with reasoning and signatures sent back to the model that wrote them", async () => {
  const extra_content = { google: { thought_signature: "sig" } };
  const run = await exchange(
    [
      [
        chunk({ reasoning_content: "Hm" }),
        chunk({ content: "Looking." }),
        ...pieces(
          { index: 0, id: "c1", function: { name: "look", arguments: '{"at":' }, extra_content },
          { index: 0, id: "", function: { arguments: '"猫"}' } },
        ),
        chunk({}, "tool_calls"),
        { choices: [], usage: { prompt_tokens: 9, completion_tokens: 2, prompt_tokens_details: { cached_tokens: 4 } } },
      ],
      says("A cat."),
    ],
    { maxOutputTokens: 99, reasoning: "low", body: { tool_choice: "auto" } },
  );
  const call = (id: string, args: string) => ({ id, type: "function", function: { name: "look", arguments: args } });
  expect(run.requests[1]).toEqual({
    url: "/v1/chat/completions",
    port: run.requests[0]?.port,
    headers: { ...COMMON_HEADERS, authorization: `Bearer ${KEY}` },
    body: {
      model: "m",
      messages: [
        { role: "system", content: SYSTEM_PROMPT },
        { role: "user", content: "before" },
        { role: "assistant", content: null, reasoning_content: " ", tool_calls: [call("call00001", '{"at":"x"}')] },
        { role: "tool", tool_call_id: "call00001", content: FAILED },
        { role: "assistant", content: "Gone.", reasoning_content: " " },
        { role: "user", content: [{ type: "text", text: "go" }, image] },
        {
          role: "assistant",
          content: "Looking.",
          reasoning_content: "Hm",
          tool_calls: [{ ...call("c1", '{"at":"猫"}'), extra_content }],
        },
        { role: "tool", tool_call_id: "c1", content: "ok\na cat" },
        { role: "user", content: [{ type: "text", text: "The pictures from those results:" }, image] },
      ],
      tools: [{ type: "function", function: { name: "look", description: "look", parameters: PARAMETERS } }],
      stream: true,
      stream_options: { include_usage: true },
      max_tokens: 99,
      reasoning_effort: "low",
      tool_choice: "auto",
    },
  });
  expect([run.text, run.reasoning, run.done.usage]).toEqual([
    "Looking.A cat.",
    "Hm",
    { input: 9, output: 2, cached: 4 },
  ]);
});

test.each([
  ["deepseek-v4", " "],
  ["kimi-k3", " "],
  ["gpt-5", undefined],
])("%s gets reasoning_content %j on a message that had none", async (model, expected) => {
  const { requests } = await converse([calls(["x"]), says("ok")], {}, { model });
  expect(requests[1]?.body.messages[2].reasoning_content).toBe(expected);
});

const whole = (name: string, n: number) => ({ name, arguments: `{"n":${n}}` });
test.each([
  [
    "one index, two ids",
    [
      { index: 0, id: "a", function: whole("x", 1) },
      { index: 0, id: "b", function: whole("x", 2) },
    ],
  ],
  ["no index and no id", [{ function: whole("x", 1) }, { function: whole("x", 2) }]],
  ["arguments as an object", [1, 2].map((n) => ({ index: n, function: { name: "x", arguments: { n } } }))],
  [
    "interleaved, with names repeated and ids changing",
    [
      { index: 0, id: "a", function: { name: "x", arguments: '{"n"' } },
      { index: 1, id: "b", function: { name: "x", arguments: '{"n"' } },
      { index: 0, id: "a", function: { name: "x", arguments: ":1}" } },
      { index: 1, id: "c", function: { name: "", arguments: ":2}" } },
      { index: 1, id: null, function: null },
    ],
  ],
])("parallel calls: %s", async (_name, list) => {
  const run = await converse([[...pieces(...list), chunk({}, "stop")], says("ok")]);
  expect(run.made).toEqual([
    ["x", { n: 1 }],
    ["x", { n: 2 }],
  ]);
  const results = run.requests[1]?.body.messages.slice(3);
  expect(new Set(results.map((message: any) => message.tool_call_id)).size).toBe(2);
});

test("reads thinking parts, a refusal, and an end with no finish reason", async () => {
  const thinking = { type: "thinking", thinking: [{ type: "text", text: "Hm" }] };
  const run = await converse([
    [chunk({ content: [thinking, { type: "text", text: "No" }] }), chunk({ refusal: "." }), "[DONE]"],
  ]);
  expect([run.reasoning, run.text, run.done.reason]).toEqual(["Hm", "No.", "finished"]);
});

test("joins OpenRouter's reasoning details and sends them back", async () => {
  const detail = (fields: object) => chunk({ reasoning_details: [{ type: "reasoning.text", index: 0, ...fields }] });
  const run = await converse([
    [detail({ text: "a" }), detail({ text: "b" }), detail({ signature: "s" }), ...calls(["x"])],
    says("ok"),
  ]);
  expect(run.requests[1]?.body.messages[2].reasoning_details).toEqual([
    { type: "reasoning.text", index: 0, text: "ab", signature: "s" },
  ]);
});

test.each(["openai-chat", "anthropic"] as const)("%s takes no key, URL or header from the environment", async (api) => {
  onTestFinished(() => void vi.unstubAllEnvs());
  for (const name of ["OPENAI", "ANTHROPIC"]) {
    for (const suffix of ["API_KEY", "AUTH_TOKEN", "ORG_ID", "BASE_URL"]) vi.stubEnv(`${name}_${suffix}`, "leak");
    vi.stubEnv(`${name}_CUSTOM_HEADERS`, "x-secret: leak");
  }
  const { requests } = await converse([[{ error: "enough" }]], {}, { api, apiKey: undefined });
  expect(requests).toHaveLength(1);
  expect(JSON.stringify(requests[0]?.headers)).not.toMatch(/leak|authorization|api-key/);
});
