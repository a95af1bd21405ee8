import { createGate, type Gate } from "@lyra/approval-audit";
import { expect, test } from "vitest";
import { calls, collect, converse, refuses, type Script, says, saysIn, standIn, tool } from "../../test/stand-in.ts";
import { createAgent, createModel, createPlanningTools, type ModelOptions } from "../index.ts";

const LOOKBACK = 20;
const prose = (words: number) => "tide ".repeat(words);

function gateWithFamilies(): Gate {
  const family = (name: string, more = {}) => {
    const tools = Array.from({ length: 8 }, (_, index) =>
      tool(`${name}_${index}`, () => prose(300), { description: prose(150) }),
    );
    return { name, summary: `about ${name}`, tools: () => tools, ...more };
  };
  const families = [
    family("files", { everyday: true, upFront: ["files_0"] }),
    family("web", { everyday: true }),
    family("mail"),
  ];
  const gate: Gate = createGate({ tools: createPlanningTools({ gate: () => gate }), families });
  return gate;
}

/** What the model does at each of 20 steps. */
function callAt(step: number): [string, object] | undefined {
  if (step === 6 || step === 13) return ["load_tools", { family: step === 6 ? "mail" : "Files" }];
  return step < 20 ? [step < 6 ? "web_0" : step < 13 ? "mail_1" : "files_2", { step }] : undefined;
}

/**
 * Bills as Anthropic documents it. The prompt is the tools that are not deferred, the system prompt and the messages,
 * with a deferred tool at the place that refers to it. A mark writes the prefix up to it, and reads the longest one
 * that was written within 20 blocks before it.
 */
function createCache() {
  const written = new Set<string>();
  return (body: any) => {
    const deferred = body.tools.filter((each: any) => each.defer_loading);
    const blocks = [
      { hiddenPrompt: deferred.length > 0 },
      ...body.tools.filter((each: any) => !each.defer_loading),
      ...(body.system ?? []),
      ...body.messages.flatMap(({ content, ...rest }: any) => [
        rest,
        ...(Array.isArray(content) ? content : [{ content }]),
      ]),
    ];
    const expand = (key: string, value: any) => {
      if (value?.type !== "tool_reference") return key === "cache_control" ? undefined : value;
      return deferred.find(({ name }: any) => name === value.tool_name) ?? expect.unreachable("An unknown tool");
    };
    let prompt = "";
    const prefixes = blocks.map((block) => (prompt += JSON.stringify(block, expand)));
    const marks = blocks.flatMap((block, index) => (block.cache_control ? [index] : []));
    expect(marks.length).toBeLessThanOrEqual(4);
    const found = marks
      .flatMap((at) => prefixes.slice(Math.max(0, at - LOOKBACK), at + 1))
      .filter((each) => written.has(each));
    for (const at of marks) written.add(prefixes[at] as string);
    return { input: prompt.length >> 2, cached: Math.max(0, ...found.map(({ length }) => length)) >> 2 };
  };
}

async function twentySteps(options: Partial<ModelOptions>) {
  const bill = createCache();
  let step = 0;
  const reply: Script = (_, body) => {
    const { input, cached } = bill(body);
    const call = callAt(++step);
    if (options.api !== "anthropic") {
      const usage = { prompt_tokens: input, prompt_tokens_details: { cached_tokens: cached } };
      return [...(call ? calls(call) : says("Done.")), { usage }];
    }
    const block = call
      ? { type: "tool_use", id: `t${step}`, name: call[0], input: call[1] }
      : { type: "text", text: "Done." };
    const usage = { cache_creation_input_tokens: input - cached, cache_read_input_tokens: cached };
    return [{ type: "message_start", message: { content: [block], usage } }, { type: "message_stop" }];
  };
  const run = await converse([reply], { gate: gateWithFamilies() }, options);
  expect([run.done.reason, run.requests.length, run.results.every(({ ok }) => ok)]).toEqual(["finished", 20, true]);
  return { ...run, share: run.done.usage.cached / run.done.usage.input };
}

test("20 steps that load two families read 85% from Anthropic's cache", async () => {
  const { share, requests, of } = await twentySteps({ api: "anthropic", model: "claude-sonnet-5-6" });
  expect(share).toBeGreaterThanOrEqual(0.85);
  // Every request reads all that the one before it sent.
  const totals = of("usage").map(({ usage }) => usage);
  expect(totals.at(-1).cached).toBe(totals.at(-2).input);
  expect(requests[6]?.body.messages.at(-1).content).toMatchObject([
    { type: "tool_result", content: Array(8).fill({ type: "tool_reference" }) },
    { type: "text", text: expect.stringContaining("mail_0") },
  ]);
  expect(requests[0]?.body.thinking).toEqual({ type: "adaptive", display: "summarized" });
});

test("and 75% through OpenRouter", async () => {
  expect((await twentySteps({ model: "anthropic/claude-sonnet-5.6" })).share).toBeGreaterThanOrEqual(0.75);
});

test("a gateway that refuses deferred tools gets them all at the start", async () => {
  const picky: Script = (response, body) =>
    JSON.stringify(body).includes("defer_loading") ? refuses(400, "Bad request")(response) : saysIn("anthropic", "Hi.");
  const run = await converse([picky], { gate: gateWithFamilies() }, { api: "anthropic", model: "claude-sonnet-5-6" });
  expect([run.text, run.requests.length]).toEqual(["Hi.", 2]);
});

test("at OpenAI a loaded family follows the call that loaded it", async () => {
  const item = { type: "function_call", call_id: "c", name: "load_tools", arguments: '{"family":"mail"}' };
  const loads = [{ type: "response.completed", response: { output: [item] } }];
  const { endpoint, requests } = await standIn([loads, saysIn("openai-responses", "Hi.")]);
  const toStandIn: typeof fetch = (_, init) => fetch(`${endpoint.baseUrl}/responses`, init);
  const model = createModel({ api: "openai-responses", model: "gpt-6.1-terra", fetch: toStandIn });
  await collect(createAgent({ model, gate: gateWithFamilies() }).run("go"));
  const [first, second] = requests.map(({ body }) => body);
  expect([second.tools, second.instructions]).toEqual([first.tools, first.instructions]);
  expect(second.input.at(-1)).toMatchObject({ type: "additional_tools", tools: Array(8).fill({ type: "function" }) });
});
