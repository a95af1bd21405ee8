import { createGate, type Gate } from "@lyra/approval-audit";
import { expect, test } from "vitest";
import { calls, collect, type Script, says, standIn, tool } from "../test/stand-in.ts";
import { type AgentOptions, createAgent, createSubAgentTools } from "./index.ts";

/** The parent delegates `tasks`. Each sub-agent calls the tool that its task names, and reports the result. */
async function delegate(tasks: object[], tools: any[], options: Partial<AgentOptions> = {}) {
  const obey: Script = (_response, { messages }) => {
    const last = messages.at(-1);
    const name = last.content.split(" ")[0];
    return last.role === "tool" ? says(last.content) : calls([name, name === "run_sub_agents" ? { tasks } : {}]);
  };
  const inner = await standIn([obey]);
  const subAgents = createSubAgentTools({ gate: () => gate, model: () => inner.model, instructions: () => "Be kind." });
  const gate: Gate = createGate({ tools: [...tools, ...subAgents] });
  const { model } = await standIn([calls(["run_sub_agents", { tasks }]), says("ok")]);
  const agent = createAgent({ model, gate, ...options });
  const run = await collect(agent.run("secret plan, see https://typed.example/"));
  const reports = run.results[0].content.tasks.map((task: any) => task.report);
  return { ...run, reports, state: agent.conversation.state, requests: inner.requests };
}

const change = { path: "a", added: 1, removed: 0, diff: "" };
const write = tool("write", () => ({ content: "written", file_changes: [change] }), { risk: "changes" });

test.each([
  ["with no approver", {}, {}, write, "rejected"],
  ["when the approver says no", { approve: () => false }, {}, write, "rejected"],
  ["when the parent is read-only", { approveUpTo: "changes", readOnly: true }, { read_only: false }, write, "blocked"],
  ["when the task is read-only", { approveUpTo: "changes" }, { read_only: true }, write, "blocked"],
  ["when the tool is off", { approveUpTo: "changes" }, {}, { ...write, offByDefault: true }, "disabled"],
] as const)("a sub-agent's write is refused %s", async (_name, options, task, writer, code) => {
  const run = await delegate([{ task: "write", ...task }], [writer], options);
  expect([run.reports[0], run.results[0].file_changes]).toEqual([expect.stringContaining(`error (${code})`), []]);
});

test("it starts afresh, asks the parent's approver, and its changes are reported", async () => {
  const run = await delegate([{ task: "write" }], [write], { approve: () => true });
  expect([run.of("approval_request")[0].tool, run.results[0].file_changes]).toEqual(["write", [change]]);
  const first = JSON.stringify(run.requests[0]?.body);
  expect(first).toContain("Be kind.");
  expect(first).not.toMatch(/secret plan|run_sub_agents/);
});

test("it cannot start others", async () => {
  expect((await delegate([{ task: "run_sub_agents" }], [])).reports).toEqual([
    expect.stringContaining("error (blocked)"),
  ]);
});

test("private data is inherited and carried back, and a task's address is not a typed one", async () => {
  const peek = tool("peek", (_args, { state }) => `${state.privateData} ${state.typedUrls}`);
  const conversation = { messages: [], state: { privateData: true } };
  const inherited = await delegate([{ task: "peek https://made-up.example/" }], [peek], { conversation });
  expect(inherited.reports).toEqual(["ok\ntrue https://typed.example/"]);
  expect(
    (await delegate([{ task: "mail" }], [tool("mail", undefined, { readsPrivate: true })])).state.privateData,
  ).toBe(true);
});

test("three run at once, and the reports keep their order", async () => {
  let [running, most] = [0, 0];
  const three = Promise.withResolvers<void>();
  const waiter = (name: string) =>
    tool(name, async () => {
      most = Math.max(most, ++running);
      if (running === 3) three.resolve();
      await three.promise;
      running--;
      return name;
    });
  const names = [..."abcde"];
  const run = await delegate(
    names.map((task) => ({ task })),
    names.map(waiter),
  );
  expect([most, run.reports]).toEqual([3, names.map((name) => `ok\n${name}`)]);
});
