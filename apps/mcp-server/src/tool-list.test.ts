import { expect, test } from "vitest";
import { scriptedModel } from "../../../test/scripted-model.ts";
import { MCP_BIN, phone } from "../test/server.ts";

test("lists what a client can use here, with honest hints", async () => {
  const { client, result } = await phone().connect("stdio");
  const hints = Object.fromEntries((await client.listTools()).tools.map((tool) => [tool.name, tool.annotations]));
  expect(hints).toMatchObject({
    read_file: { readOnlyHint: true, destructiveHint: false, openWorldHint: false },
    create_folder: { readOnlyHint: false, destructiveHint: false },
    write_file: { readOnlyHint: false, destructiveHint: true },
    delete_memory: { readOnlyHint: false, destructiveHint: true },
    web_search: { readOnlyHint: true, openWorldHint: true },
    run_command: { readOnlyHint: false, destructiveHint: true, openWorldHint: true },
  });
  for (const name of ["load_tools", "ask_user", "execute_root_command", "send_email", "run_sub_agents"]) {
    expect(hints).not.toHaveProperty(name);
  }
  expect((await result("load_tools", { family: "global" })).error_code).toBe("unknown_tool");
});

test("--tools narrows the list and what can be called", async () => {
  const p = phone();
  const { names, result } = await p.connect("stdio", [
    "-y",
    "--tools",
    "Skills, read_file",
    "--tools=global_read_file",
  ]);
  expect(await names()).toEqual(["read_file", "global_read_file", "list_skill_files", "read_skill_file"]);
  expect((await result("write_file", { path: "a.txt", content: "" })).error_code).toBe("unknown_tool");
});

test("--tools holds for sub-agents", async () => {
  const model = await scriptedModel([[["write_file", { path: "a.txt", content: "" }]], "Could not."]);
  const p = phone({}, model.env);
  const { result } = await p.connect("stdio", ["--yes", "--tools", "agents,read_file,read_memories"]);
  expect((await result("run_sub_agents", { tasks: [{ task: "Write a.txt" }] })).ok).toBe(true);
  expect(model.requests[0].tools.map((tool: any) => tool.function.name)).toEqual(["read_file", "read_memories"]);
  expect(model.requests[1].messages.at(-1).content).toContain("no tool");
  expect(p.has("a.txt")).toBe(false);
});

test("an outside server that was never reached is neither started nor listed", async () => {
  const p = phone();
  await (await p.owner.mcpServers()).add({ name: "slow", command: "touch", args: [p.at("started")] });
  expect((await (await p.connect("stdio")).names()).join()).not.toContain("mcp__");
  expect(p.has("started")).toBe(false);
});

test("Lyra among its own outside servers does not make the list grow", async () => {
  const p = phone();
  const servers = await p.owner.mcpServers();
  await servers.add({ name: "self", command: process.execPath, args: [MCP_BIN] });
  await servers.test("self");
  await servers.test("self");
  const names = await (await p.connect("stdio")).names();
  expect(names.filter((name) => name.endsWith("_current_time"))).toEqual([
    "get_current_time",
    "mcp__self__get_current_time",
  ]);
});
