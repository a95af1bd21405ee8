import { expect, test } from "vitest";
import {
  calls,
  chunk,
  collect,
  converse,
  refuses,
  type Script,
  says,
  saysIn,
  standIn,
  tool,
} from "../../test/stand-in.ts";
import { createAgent, createModel } from "../index.ts";

const withCredit =
  (tokens: number, reply: unknown[]): Script =>
  (response, { max_tokens = 65_536 }) => {
    const message = `This request requires more credits, or fewer max_tokens. You requested up to ${max_tokens} tokens, but can only afford ${tokens}.`;
    return max_tokens > tokens ? refuses(402, { message, code: 402 })(response) : reply;
  };

test("a small balance lowers the output limit, and says so once that cuts a reply", async () => {
  const look = withCredit(4000, calls(["get_current_time"]));
  const run = await converse([look, look, withCredit(3900, [chunk({ content: "So" }, "length")])]);
  expect(run.requests.map(({ body }) => body.max_tokens)).toEqual([undefined, 3000, 3000]);
  expect(run.of("notice")[0].message).toMatch(/credit covers replies of only 3000 tokens/);
});

test("a balance that covers no useful reply is the end", async () => {
  const run = await converse([withCredit(40, says("No."))]);
  expect([run.requests.length, run.error]).toEqual([1, expect.stringContaining("Check the account's credit")]);
});

test.each([
  [403, { code: "unsupported_country_region_territory", message: "Country, region, or territory not supported" }],
  [403, { type: "forbidden", message: "Request not allowed" }],
  [400, { status: "FAILED_PRECONDITION", message: "User location is not supported for the API use." }],
])("a barred region, as %i, blames neither the key nor the model", async (status, error) => {
  const [event] = (await converse([refuses(status, error)])).of("error");
  expect([event.message, event.field]).toEqual([expect.stringContaining("does not serve the region"), undefined]);
});

async function readLease(text: string, count: (tokens: number) => number) {
  const counted =
    (reply: unknown[]): Script =>
    (_, body) => [...reply, { usage: { prompt_tokens: count(JSON.stringify(body).length >> 2) } }];
  const script = [counted(calls(["read"])), counted(says("First.")), counted(says("Second."))];
  return converse(script, { tools: [tool("read", () => text)] });
}

test("a server that silently reads a part of the prompt is asked again within its window", async () => {
  const run = await readLease("The tenant pays on the first.\n".repeat(2000), (tokens) => Math.min(tokens, 4096));
  expect(JSON.stringify(run.requests.at(-1)?.body).length >> 2).toBeLessThan(4096);
  expect([run.of("retry").length, run.of("notice")[0].message]).toEqual([1, expect.stringContaining("4096 tokens")]);
  expect(run.agent.conversation.messages.at(-1)).toMatchObject({ content: "Second." });
});

test("text that takes few tokens is no sign of that", async () => {
  const run = await readLease(`a${" ".repeat(99)}`.repeat(600), () => 1500);
  expect([run.text, run.of("notice")]).toEqual(["First.", []]);
});

test("a window that is no power of two is not overshot", async () => {
  const run = await readLease("The tenant pays on the first.\n".repeat(3000), (tokens) => Math.min(tokens, 5000));
  expect(run.of("notice")[0].message).toContain("5000 tokens");
});

test("nor is a script whose letters take three bytes each, or a count that leaves out the cache", async () => {
  const thai = await readLease("ผู้เช่าชำระค่าเช่าในวันแรกของเดือน\n".repeat(600), () => 5400);
  const usage = { prompt_tokens: 1200, prompt_tokens_details: { cached_tokens: 14_000 } };
  const tools = [tool("read", () => "The tenant pays on the first.\n".repeat(2000))];
  const cached = await converse([calls(["read"]), [...says("First."), { usage }]], { tools });
  expect([thai.of("notice"), cached.of("notice")]).toEqual([[], []]);
});

test("a summary of a part of the conversation is not kept", async () => {
  const cutting: Script = (_, body) => {
    const tokens = JSON.stringify(body).length >> 2;
    return [...says(tokens > 4096 ? "Of a part." : "Whole."), { usage: { prompt_tokens: Math.min(tokens, 4096) } }];
  };
  const { model } = await standIn([cutting], { contextWindow: 32_000 });
  const content = "The tenant pays on the first.\n".repeat(300);
  const messages = Array.from({ length: 16 }, (_, at) => ({ role: at % 2 ? "assistant" : "user", content }) as const);
  const run = await collect(createAgent({ model, conversation: { messages, state: {} } }).run("go"));
  expect([run.of("summary").map(({ text }) => text), run.text]).toEqual([["Whole."], "Whole."]);
});

test("a provider that takes the request and says nothing is left for the fallback", async () => {
  const [silent, spare] = [await standIn([() => {}], { idleTimeoutMs: 50 }), await standIn([says("Spare.")])];
  const runWith = (fallback: () => typeof spare.model) =>
    collect(createAgent({ model: { ...silent.model, fallback } }).run("go"));
  expect((await runWith(() => spare.model)).text).toBe("Spare.");
  const broken = await runWith(() => expect.unreachable("no file"));
  expect(broken.error).toMatch(/sent nothing.*Its fallback could not start.*no file/);
});

test("Anthropic's own address gets the newest version of the API, unless a temperature is set", async () => {
  const { endpoint, requests } = await standIn([saysIn("anthropic", "Hi.")], { api: "anthropic" });
  const toStandIn: typeof fetch = (_, init) => fetch(`${endpoint.baseUrl}/v1/messages`, init);
  for (const temperature of [undefined, 0]) {
    const model = createModel({ api: "anthropic", model: "claude-haiku-4-5", temperature, fetch: toStandIn });
    await collect(createAgent({ model }).run("go"));
  }
  expect(requests.map(({ headers, body }) => [headers["anthropic-version"], body.temperature])).toEqual([
    ["2026-10-21", undefined],
    ["2023-06-01", 0],
  ]);
});
