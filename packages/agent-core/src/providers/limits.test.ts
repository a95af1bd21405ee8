import { expect, test } from "vitest";
import { calls, chunk, converse, refuses, type Script, says, tool } from "../../test/stand-in.ts";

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
