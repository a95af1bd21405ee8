import { expect, test } from "vitest";
import { calls, collect, converse, refuses, type Script, says, standIn, tool } from "../test/stand-in.ts";
import { createAgent } from "./index.ts";

const sizeOf = (body: object) => Buffer.byteLength(JSON.stringify(body)) / 3.5;

/** A model with a real window, which reads `steps` times and writes notes when asked with no tools. */
function reader(window: number, steps: number, overflow: object = { message: "Too long" }): Script {
  let step = 0;
  return (response, body) => {
    if (sizeOf(body) > window) return refuses(400, overflow)(response);
    if (!body.tools) return says("NOTES");
    return step++ < steps ? calls(["read", { step }]) : says("Done.");
  };
}
const read = (text: string) => ({ tools: [tool("read", () => text)] });

test.each([4096, 128_000])("a 1 MiB result is cut to fit %i tokens, and stored whole", async (contextWindow) => {
  const text = `start${"汉字😀".repeat(105_000)}end`;
  const run = await converse([reader(contextWindow, 1)], read(text), { contextWindow });
  const sent = run.requests[1]?.body.messages[3].content;
  expect(sent).toMatch(/^ok\nstart[汉字😀]+\n\[\d+ characters, from line 2 on, are cut .*\]\n[汉字😀]+end$/u);
  expect([run.text, run.results[0].content === text]).toEqual(["Done.", true]);
});

test("a long turn in a small window is summarised as it goes, keeping the request and the TODO list", async () => {
  const conversation = { messages: [], state: { todo: [{ id: "1", text: "sort", status: "running" as const }] } };
  const run = await converse(
    [reader(4096, 20)],
    { ...read("word ".repeat(300)), conversation },
    { contextWindow: 4096 },
  );
  expect([run.text, run.done.reason]).toEqual(["Done.", "finished"]);
  expect(run.of("summary").length).toBeGreaterThan(1);
  expect(run.of("summary").length).toBeLessThan(8);
  const [, notes, next] = run.requests.at(-1)!.body.messages;
  expect([notes.content, next.role]).toEqual([
    expect.stringMatching(/NOTES\nTODO 1 \(running\): sort\n\n.*\ngo$/),
    "assistant",
  ]);
  expect(run.agent.conversation.messages.filter(({ role }) => role === "tool")).toHaveLength(20);
});

test.each([
  { code: "context_length_exceeded", message: "No" },
  { message: "prompt is too long: 99999 tokens > 8000 maximum" },
  { type: "exceed_context_size_error", message: "No", n_ctx: 8000 },
  { message: "The input token count (99999) exceeds the maximum number of tokens allowed (8000)." },
])("a window smaller than was thought is recovered from: %j", async (overflow) => {
  for (const words of [1000, 200_000]) {
    const run = await converse([reader(8000, 8, overflow)], read("word ".repeat(words)));
    expect([run.error, run.text]).toEqual([undefined, "Done."]);
  }
});

test("an overflow that nothing mends ends with the reason", async () => {
  const run = await converse([refuses(400, { message: "exceeds the context window" })]);
  expect(run.error).toMatch(/exceeds the context window\. Start a new conversation/);
});

test("compact summarises now, and has nothing to do twice", async () => {
  const { model, requests } = await standIn([says("marzipan"), says("NOTES"), says("ok")]);
  const agent = createAgent({ model });
  await collect(agent.run("go"));
  expect((await collect(agent.compact())).events).toMatchObject([{ type: "summary", text: "NOTES" }, { type: "done" }]);
  await collect(agent.compact());
  await collect(agent.run("next"));
  expect(requests.map(({ body }) => JSON.stringify(body).includes("marzipan"))).toEqual([false, true, false]);
  expect(requests[2]?.body.messages.slice(1)).toEqual([
    { role: "user", content: expect.stringMatching(/NOTES.*next$/s) },
  ]);
});
