import { expect, test } from "vitest";
import { chunk, collect, converse, refuses, type Script, says, saysIn, standIn, tool } from "../../test/stand-in.ts";
import { type Api, createAgent, createModel, type Message, type ModelOptions } from "../index.ts";

/** Refuses every request for which `isBad` holds. */
const picky =
  (isBad: (body: any) => unknown, error: unknown, api: Api = "openai-chat", status = 400): Script =>
  (response, body) =>
    isBad(body) ? refuses(status, error)(response) : saysIn(api, "Fine.");
const has = (word: string) => (body: any) => JSON.stringify(body).includes(`"${word}"`);

// biome-ignore format: a table
const REFUSALS: [Partial<ModelOptions>, (body: any) => unknown, unknown, object, string?][] = [
  [{}, has("stream_options"), 'unknown field "stream_options"', {}],
  [{ temperature: 1 }, has("stream_options"), { detail: [{ loc: ["body", "stream_options"], msg: "No" }] }, { temperature: 1 }],
  [{}, has("stream_options"), "Extra inputs are not permitted", {}],
  [{ temperature: 0, reasoning: "low" }, has("temperature"), { message: "No", param: "temperature" }, { reasoning_effort: "low" }, "temperature"],
  [{ reasoning: "low" }, has("reasoning_effort"), '"m" does not support thinking', { stream_options: {} }, "reasoning effort"],
  [{ maxOutputTokens: 900 }, has("max_tokens"), "'max_tokens' is not supported. Use 'max_completion_tokens' instead.", { max_completion_tokens: 900 }],
  [{ maxOutputTokens: 9000 }, (body) => body.max_tokens > 8192, "Range of max_tokens should be [1, 8192]", { max_tokens: 8192 }, "output limit"],
  [{ api: "anthropic", reasoning: "high" }, (body) => body.max_tokens > 8192, "max_tokens: 32000 > 8192, which is the maximum allowed number of output tokens for m-20241022", { max_tokens: 8192, thinking: { budget_tokens: 4096 } }],
  [{ api: "anthropic" }, (body) => body.max_tokens > 9000, "max_tokens is too large", { max_tokens: 8000 }],
  [{ api: "anthropic" }, (body) => body.max_tokens > 9000, "The maximum context length is 32768 tokens. You requested 34000 tokens (2000 in the messages, 32000 in the completion).", { max_tokens: 6553 }],
  [{ api: "anthropic" }, has("cache_control"), "system.0.cache_control: Extra inputs are not permitted", { max_tokens: 32_000 }],
  [{ api: "openai-responses" }, has("include"), "Encrypted content is not supported with this model.", { store: false }],
  [{ api: "openai-responses", reasoning: "low" }, has("summary"), { message: "Verify your organization to get reasoning summaries", param: "reasoning.summary" }, { reasoning: { effort: "low" } }],
  [{ api: "gemini", reasoning: "low" }, has("thinkingConfig"), "Thinking level is not supported for this model.", {}, "reasoning effort"],
  [{ api: "gemini", maxOutputTokens: 9000 }, (body) => body.generationConfig.maxOutputTokens > 8192, "maxOutputTokens is 9000, but the range is from 1 (inclusive) to 8193 (exclusive).", { generationConfig: { maxOutputTokens: 8192 } }, "output limit"],
];

test.each(REFUSALS)("%#: what is refused is given up once and for all", async (options, isBad, error, sent, told) => {
  const run = await converse([picky(isBad, error, options.api)], {}, options);
  expect([run.text, run.requests.length]).toEqual(["Fine.", 2]);
  expect(run.requests[1]?.body).toMatchObject(sent);
  expect(run.of("notice").map(({ message }) => message)).toEqual(told ? [expect.stringContaining(told)] : []);
  const next = await collect(run.agent.run("again"));
  expect([next.text, next.of("notice"), run.requests.length]).toEqual(["Fine.", [], 3]);
});

test("a change that did not help is forgotten, and the caller's own fields are never dropped", async () => {
  const run = await converse([refuses(400, "Unknown field top_k")], {}, { body: { top_k: 3 } });
  expect([run.error, run.requests.at(-1)?.body.top_k]).toEqual([expect.stringContaining("top_k"), 3]);
  const count = run.requests.length;
  await collect(run.agent.run("again"));
  expect(run.requests[count]?.body).toHaveProperty("stream_options");
});

const NO_TOOLS = "Function tools with reasoning_effort are not supported in /v1/chat/completions. Use /v1/responses.";

test("a model that takes tools only through Responses is asked there", async () => {
  const run = await converse([picky((body) => body.messages, NO_TOOLS, "openai-responses")]);
  await collect(run.agent.run("again"));
  expect(run.requests.map(({ url }) => url)).toEqual(["/v1/chat/completions", "/v1/responses", "/v1/responses"]);
});

test("or with reasoning off, at a gateway that has no Responses", async () => {
  const run = await converse([refuses(400, NO_TOOLS), refuses(404, "No route"), says("Fine.")]);
  expect([run.text, run.requests[2]?.body.reasoning_effort]).toEqual(["Fine.", "none"]);
});

const history = (): Message[] =>
  Array.from({ length: 24 }, (_, index) => ({ role: index % 2 ? "assistant" : "user", content: "tide ".repeat(800) }));

async function afterHistory(script: Script) {
  const { model, requests } = await standIn([script]);
  const agent = createAgent({ model, conversation: { messages: history(), state: {} } });
  return { requests, ...(await collect(agent.run("And now?"))) };
}

test.each([
  [400, "Input length 31250 exceeds the maximum allowed input length of 16,000 tokens."],
  [400, "Die Anfrage ist zu lang."],
  [422, { code: 1261 }],
  [429, "Request too large for m on tokens per min: Limit 16000, Requested 31250"],
])("an overflow is survived, whatever its words: %s %j", async (status, error) => {
  const run = await afterHistory(picky((body) => JSON.stringify(body).length > 64_000, error, "openai-chat", status));
  expect([run.text, run.of("summary").length]).toEqual(["Fine.", 1]);
});

test.each([
  ["No such model", 2],
  [{ code: "content_filter", message: "No" }, 1],
])("%j is no overflow", async (error, count) => {
  const run = await afterHistory(refuses(400, error));
  expect([run.done.reason, run.of("summary"), run.requests.length]).toEqual(["failed", [], count]);
});

test("thinking that Claude no longer takes is left out from then on, and newer thinking is kept", async () => {
  let signed = 0;
  const signatures = (body: any) => JSON.stringify(body).match(/sig-\d/g) ?? [];
  const claude: Script = (response, body) => {
    if (signed >= 2 && signatures(body).some((signature) => signature < "sig-3")) {
      return refuses(400, "messages.1.content.0: Invalid `signature` in `thinking` block.")(response);
    }
    const thinking = { type: "thinking", thinking: "Hm", signature: `sig-${++signed}` };
    const last =
      signed < 3
        ? { type: "tool_use", id: `t${signed}`, name: "look", input: { signed } }
        : { type: "text", text: "Fine." };
    return [{ type: "message_start", message: { content: [thinking, last] } }, { type: "message_stop" }];
  };
  const { model, endpoint, requests } = await standIn([claude], { api: "anthropic" });
  const agent = createAgent({ model, tools: [tool("look")] });
  expect((await collect(agent.run("go"))).text).toBe("Fine.");
  // As in another process.
  const conversation = JSON.parse(JSON.stringify(agent.conversation));
  await collect(createAgent({ model: createModel({ ...endpoint, model: "m" }), conversation }).run("again"));
  expect(requests.map(({ body }) => signatures(body))).toEqual([[], ["sig-1"], ["sig-1", "sig-2"], [], ["sig-3"]]);
});

test("a model whose template opens the thinking is asked again once, and then known", async () => {
  const pieces = [chunk({ content: "Lisbon?" }), chunk({ content: "\n</think>\n\n" }), ...says("At six.")];
  const run = await converse([pieces]);
  expect(run.agent.conversation.messages[1]).toMatchObject({ content: "At six.", reasoning: "Lisbon?\n" });
  expect([(await collect(run.agent.run("again"))).text, run.requests.length]).toEqual(["At six.", 3]);
});

test("MiniMax gets its thinking back in tags", async () => {
  const run = await converse([says("<think>Hm</think>Six.")], {}, { model: "MiniMax-M2" });
  await collect(run.agent.run("again"));
  expect([run.text, run.requests[1]?.body.messages[2].content]).toEqual(["Six.", "<think>Hm</think>\n\nSix."]);
});

test.each([
  [["{}", '{"a":"}{"}'], { a: "}{" }],
  [['{"a":"\\""}', '{"a": "\\""}'], { a: '"' }],
  [['{"a"', ":1}", '{"a":1}', "{}"], { a: 1 }],
  [['{"a"', '{"a":1', '{"a":1}'], { a: 1 }],
  [['{"a":', '{"a":1}', "}"], { a: { a: 1 } }],
  [['{"a":1}', '{"a":2}'], '{"a":1}{"a":2}'],
])("arguments in the pieces %j", async (pieces, meant) => {
  const chunks = pieces.map((text, at) =>
    chunk({ tool_calls: [{ index: 0, id: "c", function: { name: at ? undefined : "look", arguments: text } }] }),
  );
  const run = await converse([[...chunks, chunk({}, "tool_calls")], says("Fine.")], { tools: [tool("look")] });
  expect(run.made).toEqual([["look", meant]]);
});
