import { expect, test } from "vitest";
import { converse, KEY } from "../../test/stand-in.ts";
import { exchange, FAILED, PARAMETERS } from "../../test/wire-fixture.ts";
import { SYSTEM_PROMPT } from "../system-prompt.ts";

const api = "openai-responses";
const done = (output_index: number, item: object) => ({ type: "response.output_item.done", output_index, item });
const message = (text: string) => ({
  type: "message",
  id: "msg_1",
  phase: "commentary",
  content: [{ type: "output_text", text }],
});
const finalText = [{ type: "response.completed", response: { output: [message("Done.")] } }];
const image = { type: "input_image", image_url: "data:image/png;base64,AAAA", detail: "auto" };

test("the whole request, with encrypted reasoning and no item ids", async () => {
  const summary = [{ type: "summary_text", text: "Hm" }];
  const usage = { input_tokens: 9, output_tokens: 2, input_tokens_details: { cached_tokens: 4 } };
  const run = await exchange(
    [
      [
        { type: "response.reasoning_summary_text.delta", delta: "Hm" },
        done(0, { type: "reasoning", id: "rs_1", summary, encrypted_content: "secret" }),
        done(1, { type: "reasoning", id: "rs_2", summary }),
        { type: "response.output_text.delta", delta: "Looking." },
        done(2, message("Looking.")),
        done(3, { type: "function_call", id: "fc_1", call_id: "c1", name: "look", arguments: '{"at":"y"}' }),
        { type: "response.completed", response: { usage } },
      ],
      finalText,
    ],
    { api, reasoning: "high", maxOutputTokens: 99 },
  );
  expect(run.requests[1]).toEqual({
    url: "/v1/responses",
    port: run.requests[0]?.port,
    headers: expect.objectContaining({
      "user-agent": expect.stringMatching(/^OpenAI/),
      authorization: `Bearer ${KEY}`,
    }),
    body: {
      model: "m",
      instructions: SYSTEM_PROMPT,
      tools: [{ type: "function", name: "look", description: "look", parameters: PARAMETERS, strict: false }],
      input: [
        { role: "user", content: "before" },
        { type: "function_call", call_id: "call00001", name: "look", arguments: '{"at":"x"}' },
        { type: "function_call_output", call_id: "call00001", output: FAILED },
        { role: "assistant", content: "Gone." },
        { role: "user", content: [{ type: "input_text", text: "go" }, image] },
        { type: "reasoning", summary, encrypted_content: "secret" },
        { role: "assistant", content: "Looking.", phase: "commentary" },
        { type: "function_call", call_id: "c1", name: "look", arguments: '{"at":"y"}' },
        { type: "function_call_output", call_id: "c1", output: [{ type: "input_text", text: "ok\na cat" }, image] },
      ],
      stream: true,
      store: false,
      include: ["reasoning.encrypted_content"],
      reasoning: { effort: "high", summary: "auto" },
      max_output_tokens: 99,
    },
  });
  expect([run.text, run.reasoning, run.done.usage]).toEqual([
    "Looking.Done.",
    "Hm",
    { input: 9, output: 2, cached: 4 },
  ]);
});

test("a call cut off by the output limit does not run", async () => {
  const item = { type: "function_call", call_id: "c1", name: "get_current_time", arguments: "" };
  const cut = [
    { type: "response.output_item.added", output_index: 0, item },
    { type: "response.incomplete", response: { incomplete_details: { reason: "max_output_tokens" } } },
  ];
  expect((await converse([cut, finalText], {}, { api })).results[0].error).toMatch(/cut off/);
});

test.each([
  { type: "error", error: { type: "insufficient_quota", message: "It broke" } },
  { type: "error", code: null, message: "It broke" },
  { type: "response.failed", response: { error: { code: "server_error", message: "It broke" } } },
])("an error in the stream ends the run with its reason: %j", async (event) => {
  const run = await converse([[event]], {}, { api });
  expect([run.error, run.done.reason, run.requests.length]).toEqual([expect.stringContaining("It broke"), "failed", 1]);
});
