import { createGate, type Gate } from "@lyra/approval-audit";
import type { Family } from "@lyra/tool-schemas";
import { expect, test } from "vitest";
import { calls, converse, says, tool } from "../test/stand-in.ts";
import { createPlanningTools } from "./index.ts";

function gateWith(...families: Family[]) {
  const planning = createPlanningTools({ gate: () => gate }).filter(({ name }) => name === "load_tools");
  const gate: Gate = createGate({ tools: planning, families });
  return gate;
}
const family = (name: string, tools: any[], more = {}): Family => ({
  name,
  summary: `about ${name}`,
  tools: () => tools,
  ...more,
});
const offered = ({ body }: any) => body.tools.map((entry: any) => entry.function.name).join(" ");
const system = ({ body }: any) => body.messages[0].content;

test("offers what can work, names the rest, and changes only when a family is loaded", async () => {
  const gate = gateWith(
    family("files", [tool("read"), tool("off", undefined, { offByDefault: true })], { everyday: true }),
    family("broken", [], { everyday: true, tools: () => Promise.reject(new Error("no module")) }),
    family("mail", [tool("send")]),
    family("ssh", [tool("exec")], { unavailable: () => "Add a server." }),
    family("root", [tool("su", undefined, { offByDefault: true })]),
  );
  const load = (name: string): [string, unknown] => ["load_tools", { family: name }];
  const run = await converse(
    [calls(["send"], load("ssh"), load("root"), load("nope")), calls(load(" Mail")), says("ok")],
    { gate, instructions: "Be kind." },
  );
  expect(run.results.map((result) => result.error_code)).toEqual([
    undefined,
    "unavailable",
    "disabled",
    "not_found",
    undefined,
  ]);
  expect(run.requests.map(offered)).toEqual(["load_tools read", "load_tools read", "load_tools read send"]);
  expect(system(run.requests[0])).toMatch(
    /- broken \(unavailable\): .*no module\n- mail: about mail\n- ssh \(unavailable\): Add a server\.\n- root: about root\n\nBe kind\.$/,
  );
  expect(system(run.requests[1])).toBe(system(run.requests[0]));
});

test("a small window gets the essential tools first", async () => {
  const gate = gateWith(
    family("files", [tool("read", undefined, { essential: true }), tool("copy")], { everyday: true }),
  );
  const run = await converse(
    [calls(["load_tools", { family: "files" }]), says("ok")],
    { gate },
    { contextWindow: 4096 },
  );
  expect(run.requests.map(offered)).toEqual(["load_tools read", "load_tools read copy"]);
  expect(system(run.requests[0])).toMatch(/- files: copy$/);
});

test("a small window gets a tool's short form, until its family is loaded", async () => {
  const input = { type: "object", properties: { path: { type: "string" }, encoding: { type: "string" } } };
  const short = { description: "Read.", arguments: ["path"] };
  const gate = gateWith(
    family("files", [tool("read", undefined, { essential: true, input, short }), tool("copy")], { everyday: true }),
  );
  const replies = [calls(["load_tools", { family: "files" }]), says("ok")];
  const { requests } = await converse(replies, { gate }, { contextWindow: 4096 });
  expect(requests.map(({ body }) => body.tools[1].function.parameters)).toEqual([
    { type: "object", properties: { path: { type: "string" } }, required: ["path"] },
    input,
  ]);
});

test("at most 128 tools, each name once", async () => {
  const many = Array.from({ length: 130 }, (_, index) => tool(`t${index}`));
  const gate = gateWith(family("a", many, { everyday: true }), family("b", [tool("t0")], { everyday: true }));
  const { requests } = await converse([says("ok")], { gate });
  expect(requests[0]?.body.tools).toHaveLength(128);
  expect(system(requests[0])).toMatch(/you may call: t127, t128, t129$/);
});
