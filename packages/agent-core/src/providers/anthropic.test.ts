import { expect, test } from "vitest";
import { converse, KEY } from "../../test/stand-in.ts";
import { exchange, FAILED, PARAMETERS } from "../../test/wire-fixture.ts";
import { SYSTEM_PROMPT } from "../system-prompt.ts";

const api = "anthropic";
const begin = (id = "a") => ({
  type: "message_start",
  message: { id, content: [], usage: { input_tokens: 3, cache_read_input_tokens: 4, cache_creation_input_tokens: 2 } },
});
const block = (index: number, content_block: object, ...deltas: object[]) => [
  { type: "content_block_start", index, content_block },
  ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
];
const end = (stop_reason: string) => ({
  type: "message_delta",
  delta: { stop_reason },
  usage: { output_tokens: 1, input_tokens: null },
});
const text = (index: number, said: string) =>
  block(index, { type: "text", text: "" }, { type: "text_delta", text: said });
const use = (index: number, name: string, ...json: string[]) =>
  block(
    index,
    { type: "tool_use", id: "t1", name, input: {} },
    ...json.map((partial_json) => ({ type: "input_json_delta", partial_json })),
  );
const finalText = [begin(), ...text(0, "Done."), end("end_turn")];

test("the whole request, with thinking unchanged and in order", async () => {
  const run = await exchange(
    [
      [
        begin(),
        ...block(
          0,
          { type: "thinking", thinking: "" },
          { type: "thinking_delta", thinking: "Hm" },
          { type: "signature_delta", signature: "sig" },
        ),
        ...text(1, "Looking."),
        ...block(2, { type: "redacted_thinking", data: "secret" }),
        { type: "ping" },
        ...use(3, "look", '{"at":', '"y"}'),
        end("tool_use"),
      ],
      finalText,
    ],
    { api, reasoning: "low" },
  );
  const cache_control = { type: "ephemeral" };
  const words = (text: string) => ({ type: "text", text });
  const image = { type: "image", source: { type: "base64", media_type: "image/png", data: "AAAA" } };
  expect(run.requests[1]).toEqual({
    url: "/v1/messages",
    port: run.requests[0]?.port,
    headers: expect.objectContaining({
      "user-agent": expect.stringMatching(/^Anthropic/),
      "x-api-key": KEY,
      "anthropic-version": "2023-06-01",
    }),
    body: {
      model: "m",
      max_tokens: 32_000,
      system: [{ ...words(SYSTEM_PROMPT), cache_control }],
      tools: [{ name: "look", description: "look", input_schema: PARAMETERS }],
      messages: [
        { role: "user", content: [words("before")] },
        { role: "assistant", content: [{ type: "tool_use", id: "call00001", name: "look", input: { at: "x" } }] },
        {
          role: "user",
          content: [{ type: "tool_result", tool_use_id: "call00001", content: [words(FAILED)], is_error: true }],
        },
        { role: "assistant", content: [words("Gone.")] },
        { role: "user", content: [words("go"), { ...image, cache_control }] },
        {
          role: "assistant",
          content: [
            { type: "thinking", thinking: "Hm", signature: "sig" },
            words("Looking."),
            { type: "redacted_thinking", data: "secret" },
            { type: "tool_use", id: "t1", name: "look", input: { at: "y" } },
          ],
        },
        {
          role: "user",
          content: [
            {
              type: "tool_result",
              tool_use_id: "t1",
              content: [words("ok\na cat"), image],
              is_error: false,
              cache_control,
            },
          ],
        },
      ],
      stream: true,
      thinking: { type: "enabled", budget_tokens: 4000 },
    },
  });
  expect([run.text, run.reasoning, run.done.usage]).toEqual([
    "Looking.Done.",
    "Hm",
    { input: 18, output: 2, cached: 8 },
  ]);
});

test.each([
  ["tool_use", true],
  ["max_tokens", false],
])("a call with no arguments that ends in %s: ok is %s", async (reason, ok) => {
  const run = await converse(
    [[begin(), begin(), ...use(0, "get_current_time", ""), end(reason)], finalText],
    {},
    { api },
  );
  expect(run.results.map((result) => result.ok)).toEqual([ok]);
});

test.each([
  ["an overload", [begin(), { type: "error", error: { type: "overloaded_error", message: "Overloaded" } }]],
  [
    "a second reply spliced in",
    [begin(), ...use(0, "x", '{"a":"b'), begin("b"), ...use(0, "x", "{}"), end("tool_use")],
  ],
])("%s in mid-stream is tried again", async (_name, events) => {
  const run = await converse([events, finalText], {}, { api });
  expect([run.made, run.of("retry").length, run.text]).toEqual([[], 1, "Done."]);
});
