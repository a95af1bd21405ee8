import { once } from "node:events";
import { setImmediate as tick } from "node:timers/promises";
import { expect, test } from "vitest";
import { calls, chunk, collect, converse, frames, says, standIn, tool } from "../test/stand-in.ts";
import * as surface from "./index.ts";
import { type Conversation, createAgent, type Message } from "./index.ts";

const codes = (results: any[]) => results.map((result) => result.error_code ?? "ok");

test("the public surface", () => {
  expect(Object.keys(surface).sort()).toEqual([
    "ModelError",
    "createAgent",
    "createModel",
    "createPlanningTools",
    "createSubAgentTools",
    "finalAnswer",
    "listModels",
    "plainTool",
  ]);
});

test("a turn: the reply is saved before its calls run, and the consumer sees a call before it is asked about", async () => {
  const log: string[] = [];
  const places: any[] = [];
  const write = tool("write", (_args, context) => `${places.push(context)}${log.push("run")}`, { risk: "changes" });
  const { model } = await standIn([calls(["write"], ["write"]), says("Done.")]);
  const conversation: Conversation = {
    id: "c",
    messages: [],
    state: {},
    save: ({ role }) => void log.push(`save ${role}`),
  };
  const approve = () => log.push("asked") > 0;
  for await (const event of createAgent({ model, tools: [write], approve, conversation }).run("go")) {
    await tick();
    if (/^(tool|done)/.test(event.type)) log.push(event.type);
  }
  const oneCall = ["asked", "run", "save tool", "tool_result"];
  expect(log).toEqual([
    "save user",
    "save assistant",
    "tool_call",
    "tool_call",
    ...oneCall,
    ...oneCall,
    "save assistant",
    "done",
  ]);
  expect(places[0].id).not.toBe(places[1].id);
  expect(places[0]).toMatchObject({ turn: places[1].turn, conversation: "c" });
});

test("neighbouring concurrent calls run together, and the others alone", async () => {
  const log: string[] = [];
  const step = async ({ n }: any) => {
    log.push(`+${n}`);
    await tick();
    return String(log.push(`-${n}`));
  };
  const tools = [tool("read", step, { concurrent: true }), tool("write", step)];
  await converse([calls(["read", { n: 1 }], ["read", { n: 2 }], ["write", { n: 3 }], ["read", { n: 4 }]), says("ok")], {
    tools,
  });
  expect(log.join(" ")).toBe("+1 +2 -1 -2 +3 -3 +4 -4");
});

test("bad calls go back to the model, in a request that a provider takes", async () => {
  const run = await converse([
    calls(["no such.tool"], ["load_tools", '{"fam'], ["get_current_time", "```json\n{}\n```"]),
    says("ok"),
  ]);
  expect(codes(run.results)).toEqual(["unknown_tool", "bad_arguments", "ok"]);
  expect(run.requests[1]?.body.messages[2].tool_calls.map((call: any) => call.function)).toEqual(
    ["no_such_tool", "load_tools", "get_current_time"].map((name) => ({ name, arguments: "{}" })),
  );
});

test.each(['{"path":"a', ""])("a call cut off at %j does not run, and the one before it does", async (args) => {
  const run = await converse([[...calls(["x"], ["x", args]), chunk({}, "length")], says("ok")], { tools: [tool("x")] });
  expect(codes(run.results)).toEqual(["ok", "bad_arguments"]);
  expect(run.requests[1]?.body.messages.at(-1).content).toMatch(/cut off/);
});

test("text cut off by the output limit says so", async () => {
  const run = await converse([[chunk({ content: "Onc" }, "length")]]);
  expect([run.of("notice")[0].message, run.done.reason]).toEqual([expect.stringContaining("output limit"), "finished"]);
});

test("the model reads text unescaped, and not the diff", async () => {
  const content = { exit_code: 1, stdout: 'say "a\\b"\nend', stderr: "", rows: [{ a: 1, b: "x" }], none: [] };
  const file_changes = [{ path: "a", added: 1, removed: 2, diff: "@@" }];
  const run = await converse([calls(["x"]), says("ok")], { tools: [tool("x", () => ({ content, file_changes }))] });
  expect(run.requests[1]?.body.messages[3].content).toBe(
    'ok\nchanged: a (+1 -2)\nexit_code: 1\n<stdout>\nsay "a\\b"\nend\n</stdout>\nstderr:\n<rows>\n- a: 1 | b: x\n</rows>\nnone: []',
  );
});

test("a cancel gives every call a result, and keeps what was typed meanwhile", async () => {
  const cancel = new AbortController();
  const slow = tool("slow", (_args, { signal }) => {
    agent.send("and this");
    cancel.abort();
    signal.throwIfAborted();
  });
  const { model, requests } = await standIn([calls(["slow"], ["slow"])]);
  const agent = createAgent({ model, tools: [slow] });
  const run = await collect(agent.run("go", { signal: cancel.signal }));
  expect([codes(run.results), run.done.reason, requests.length]).toEqual([["cancelled", "cancelled"], "cancelled", 1]);
  expect(agent.conversation.messages.at(-1)).toEqual({ role: "user", content: "and this" });
});

test("leaving the loop ends the request, keeps the text so far, and runs no call", async () => {
  let closed;
  const { model } = await standIn([
    (response) => {
      closed = once(response, "close");
      response.write(frames([chunk({ content: "So" })]));
    },
    calls(["x"]),
  ]);
  const agent = createAgent({ model, tools: [tool("x")] });
  for await (const _ of agent.run("go")) break;
  await closed;
  for await (const event of agent.run("again")) if (event.type === "tool_call") break;
  expect(agent.conversation.messages).toMatchObject([
    {},
    { content: "So" },
    {},
    {},
    { result: { error_code: "cancelled" } },
  ]);
});

test("a message sent during a turn joins at the next step, even the last", async () => {
  const sendThen = (text: string, reply: unknown[]) => () => agent.send(text) && reply;
  const { model, requests } = await standIn([sendThen("one", calls(["x"])), sendThen("two", says("a")), says("b")]);
  const agent = createAgent({ model });
  expect(agent.send("early")).toBe(false);
  const run = await collect(agent.run("go"));
  expect(requests.map(({ body }) => body.messages.at(-1).content)).toEqual(["go", "one", "two"]);
  expect([run.of("user_message").length, agent.send("late")]).toEqual([2, false]);
});

const crashed = (): Conversation => ({
  state: {},
  messages: [
    { role: "user", content: "go" },
    { role: "assistant", content: "", calls: ["a", "b", "c"].map((id) => ({ id, tool: "x", arguments: {} })) },
  ] satisfies Message[],
});

test("after a crash no call is repeated, but one known to have waited runs", async () => {
  const { model, requests } = await standIn([says("ok")]);
  const agent = () => createAgent({ model, tools: [tool("x")], conversation: crashed() });
  expect(codes((await collect(agent().run("next"))).results)).toEqual(Array(3).fill("outcome_unknown"));
  expect(requests[0]?.body.messages.map(({ role }: any) => role).join()).toBe(
    "system,user,assistant,tool,tool,tool,user",
  );

  const resumed = agent();
  expect(codes((await collect(resumed.resume({ waiting: "b" }))).results)).toEqual(["outcome_unknown", "ok", "ok"]);
  expect((await collect(resumed.resume())).events).toMatchObject([{ type: "done", reason: "finished" }]);
});

test("a runaway is stopped", async () => {
  const stuck = await converse([calls(["missing"], ["get_current_time"])]);
  expect([stuck.done.reason, stuck.requests.length]).toEqual(["stuck", 5]);
  const endless = await converse([calls(["x"])], { maxSteps: 7, tools: [tool("x", (_args, { id }) => id)] });
  expect([endless.done.reason, endless.requests.length, endless.error]).toEqual([
    "step_limit",
    7,
    expect.stringContaining("7 steps"),
  ]);
});

test("only the person's own addresses count as typed, and sources last one turn", async () => {
  const sources = [{ title: "t", url: "u" }];
  const mark = tool("mark", (_args, { state }) => Object.assign(state, { sources }).sources);
  const { model } = await standIn([calls(["mark"]), says("See https://model.example/")]);
  const agent = createAgent({ model, tools: [mark] });
  const attachments = [{ name: "a", text: "https://attached.example/" }];
  const run = await collect(
    agent.run({ content: "看https://a.example/x?y=1，and b.example/z, not notes.md", attachments }),
  );
  expect(run.of("sources")).toEqual([{ type: "sources", sources }]);
  await collect(agent.run("thanks"));
  expect(agent.conversation.state.typedUrls).toEqual(["https://a.example/x?y=1", "b.example/z,"]);
});

test("a store that fails ends the run before any call", async () => {
  const save = ({ role }: Message) => {
    if (role === "assistant") throw new Error("The disk is full.");
  };
  const run = await converse([calls(["get_current_time"])], { conversation: { messages: [], state: {}, save } });
  expect([run.results, run.error, run.done.reason]).toEqual([[], "The disk is full.", "failed"]);
});
