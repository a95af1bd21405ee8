import { createGate, type Gate } from "@lyra/approval-audit";
import { expect, test } from "vitest";
import { tool } from "../test/stand-in.ts";
import { createAgent, createPlanningTools, type Model, type ModelRequest } from "./index.ts";

const input = { type: "object", properties: { path: {}, encoding: {} }, required: ["path"] };
const family = (name: string, tools: any[], more = {}) => ({
  name,
  summary: `about ${name}`,
  tools: () => tools,
  ...more,
});

async function converse(families: any[], calls: { name: string; arguments: string }[] = [], off = []) {
  const planning = createPlanningTools({ gate: () => gate }).filter(({ name }) => name === "load_tools");
  const gate: Gate = { ...createGate({ tools: planning, families }), switchedOff: async () => off };
  const requests: ModelRequest[] = [];
  const model: Model = {
    ...{ api: "own", model: "m", contextWindow: 4096, vision: false, picksTools: true },
    async reply(request, _signal, _onDelta, onProgress) {
      onProgress?.({ done: 1, total: 2 });
      return { calls: requests.push(request) === 1 ? calls : [] };
    },
  };
  return { requests, events: await Array.fromAsync(createAgent({ model, gate }).run("Go")) };
}

test("a model that picks its tools gets all that can work, and can call a spare one at once", async () => {
  const { requests, events } = await converse(
    [
      family("files", [tool("read", undefined, { essential: true, input, maxRisk: "safe" })], { everyday: true }),
      family("mail", [
        tool("send", undefined, { input }),
        tool("twin", undefined, { essential: true, family: "mail" }),
        tool("off", undefined, { offByDefault: true }),
      ]),
      family("ssh", [tool("exec")], { unavailable: () => "Add a server." }),
    ],
    [{ name: "send", arguments: '{"path":"a"}' }],
  );
  const seen = requests[0]?.tools.map((t) => [
    t.name,
    t.spare,
    t.changes,
    Object.keys(t.parameters.properties as object),
  ]);
  expect(seen).toEqual([
    ["read", false, false, ["path"]],
    ["send", true, true, ["path", "encoding"]],
    ["twin", true, true, []],
  ]);
  expect(requests[1]).toMatchObject({ system: requests[0]?.system, tools: requests[0]?.tools });
  expect(events.find(({ type }) => type === "tool_result")).toMatchObject({ result: { ok: true } });
  expect(events[0]).toEqual({ type: "progress", id: "", tool: "", done: 1, total: 2 });
});

test("a server's tools join once their family is loaded", async () => {
  const { requests } = await converse(
    [family("notes", [tool("add_note")], { onDemand: true })],
    [{ name: "load_tools", arguments: '{"family":"notes"}' }],
  );
  expect(requests.map(({ tools }) => tools.map(({ name }) => name))).toEqual([["load_tools"], ["add_note"]]);
  expect(requests[0]?.system).toContain("- notes: about notes");
});

test("a family that is switched off is named neither in the prompt nor in an error", async () => {
  const { requests, events } = await converse(
    [family("notes", [tool("add_note")], { onDemand: true }), family("diary", [tool("add_day")], { onDemand: true })],
    [{ name: "load_tools", arguments: '{"family":"none"}' }],
    ["diary"],
  );
  expect(events.find(({ type }) => type === "tool_result").result.error).toContain("notes");
  expect(JSON.stringify([requests, events])).not.toContain("diary");
});
