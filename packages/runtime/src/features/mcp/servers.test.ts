import { expect, it } from "vitest";
import { unruly } from "../../../../remote-services/test/mcp.ts";
import { phone } from "../../../test/phone.ts";

const call = "mcp__odd__get_guide";

it("follows another process's changes, and lets no standing rule pass to a new server of the same name", async () => {
  const p = phone();
  const [chat, servers] = [p.open(), await p.open().mcpServers()];
  const refusing = { approve: () => false };
  expect((await chat.call(call, {}, refusing)).error_code).toBe("unknown_tool");
  await servers.add(unruly().server);
  await chat.call(call, {}, { approve: () => ({ approved: true, remember: "always" }) });
  expect((await chat.call(call, {}, refusing)).content).toBe("odd {}");

  await servers.add({ ...unruly("new").server, name: "odd" });
  expect((await chat.call(call, {}, refusing)).error_code).toBe("rejected");
  expect((await chat.call(call, {}, { approveUpTo: "changes" })).content).toBe("new {}");
});

it("does not start a server that came without its secrets", async () => {
  const [first, second] = [await phone().open().mcpServers(), await phone().open().mcpServers()];
  const { server, notes } = unruly();
  await second.add(await first.add(server));
  await expect(second.test("odd")).rejects.toThrow("not stored (env:NOTES)");
  expect(notes()).toEqual([]);
});

it("beside another server or key, a new one takes a second name", async () => {
  const servers = await phone().open().mcpServers();
  const add = async (name: string, command: string, KEY: string) =>
    (await servers.add({ name, command, env: { KEY } }, { beside: true })).name;
  expect(await add("my notes", "a", "first")).toBe("my-notes");
  expect(await add("My.Notes", "a", "first")).toBe("my-notes");
  expect(await add("my/notes", "a", "second")).toBe("my-notes-2");
  expect(await add("my notes", "b", "first")).toBe("my-notes-3");
});
