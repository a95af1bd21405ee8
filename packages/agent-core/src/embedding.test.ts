import { once } from "node:events";
import { expect, test } from "vitest";
import { calls, chunk, converse, refuses, says, standIn, tool } from "../test/stand-in.ts";
import { createAgent, finalAnswer, plainTool } from "./index.ts";

const input = { type: "object", properties: { on: { type: "boolean", description: "Lit" } }, required: ["on"] };

test("an agent can have its own prompt and only its own tools", async () => {
  const run = await converse([says("Hi")], { system: "Be a lamp.", tools: [tool("x")], planningTools: false });
  const { messages, tools } = run.requests[0]!.body;
  expect([messages[0].content, tools.map((each: any) => each.function.name)]).toEqual(["Be a lamp.", ["x"]]);
});

test("beforeStep changes one request, and not the conversation", async () => {
  const run = await converse([calls(["x"]), says("ok")], {
    tools: [tool("x")],
    beforeStep: async ({ index, turns }) => (index === 0 ? undefined : { tools: [], turns: turns.slice(0, 1) }),
  });
  expect(run.requests.map(({ body }) => [body.messages.length, "tools" in body])).toEqual([
    [2, true],
    [2, false],
  ]);
  expect(run.agent.conversation.messages).toHaveLength(4);
});

test("finalAnswer gives the last reply and the whole run's usage", async () => {
  const usage = { choices: [], usage: { prompt_tokens: 10, completion_tokens: 2 } };
  const { model } = await standIn([
    [chunk({ content: "Looking." }), ...calls(["x"]), usage],
    [...says("Six."), usage],
  ]);
  expect(await finalAnswer(createAgent({ model, tools: [tool("x")] }).run("go"))).toEqual({
    text: "Six.",
    usage: { input: 20, output: 4, cached: 0 },
  });
});

test.each([
  ["model_failed", refuses(401, { message: "No" }), {}],
  ["model_busy", refuses(429, { message: "Later" }), {}],
  ["step_limit", calls(["x"]), {}],
  ["cancelled", says("Hi"), { signal: AbortSignal.abort() }],
])("a run that does not finish throws %s", async (code, reply, options) => {
  const { model } = await standIn([reply]);
  await expect(finalAnswer(createAgent({ model, maxSteps: 1 }).run("go", options))).rejects.toMatchObject({ code });
});

test("a run that is awaited and left warns, and can still be iterated", async () => {
  const { model } = await standIn([says("Hi")]);
  const run = await createAgent({ model }).run("go");
  expect((await once(process, "warning"))[0].message).toMatch(/finalAnswer/);
  expect((await finalAnswer(run)).text).toBe("Hi");
});

test("a plain tool has its arguments checked and shown, and may return anything", async () => {
  const asked: any[] = [];
  const lamp = plainTool({
    name: "lamp",
    description: "Switch",
    risk: "changes",
    input,
    run: ({ on }) => (on ? { at: new Date(0) } : undefined),
  });
  const run = await converse(
    [calls(["lamp", { on: "dim" }], ["lamp", { on: "true" }], ["lamp", { on: false }]), says("ok")],
    {
      tools: [lamp],
      approve: (request) => asked.push(request) > 0,
    },
  );
  expect(run.requests[0]!.body.tools[0].function.parameters).toMatchObject(input);
  expect(run.results).toMatchObject([
    { error_code: "bad_arguments" },
    { content: { at: "1970-01-01T00:00:00.000Z" } },
    { ok: true, content: "" },
  ]);
  expect(asked).toMatchObject([{ summary: 'lamp {"on":true}', risk: "changes", grants: [] }, {}]);
});

test.each([undefined, "low"])("a plain tool with the risk %s is refused", (risk: any) => {
  expect(() => plainTool({ name: "lamp", description: "", risk, run() {} })).toThrow(/lamp must state its risk/);
});
