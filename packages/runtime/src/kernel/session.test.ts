import fs from "node:fs";
import { expect, test } from "vitest";
import { scriptedModel } from "../../../../test/scripted-model.ts";
import { collect, outcomes, phone } from "../../test/phone.ts";

const write = (path: string): [string, unknown] => ["write_file", { path, content: "1" }];

test("a conversation goes on in another process, with its state", async () => {
  const p = phone();
  const model = await scriptedModel([[["set_todo_list", { items: [{ id: "1", text: "bake" }] }]]]);
  const first = p.open(model.env).session();
  await collect(first.run("remember marzipan"));
  const later = p.open(model.env);
  const events = await collect(later.session({ conversation: later.history.latest().id }).run("and now?"));
  expect(events.at(-1)).toMatchObject({ type: "done", reason: "finished", conversation: first.id });
  expect(JSON.stringify(model.requests.at(-1).messages)).toMatch(/marzipan.*and now/);
  expect(later.history.get(first.id).state.todo).toMatchObject([{ text: "bake" }]);
});

test("two runs never write one conversation at once", async () => {
  const p = phone();
  let second: unknown;
  const model = await scriptedModel([
    async () => {
      second = await collect(p.open(model.env).session({ conversation: session.id }).run("me too"));
      return "ok";
    },
  ]);
  const session = p.open(model.env).session();
  await collect(session.run("go"));
  expect(second).toMatchObject([{ type: "error", message: expect.stringMatching(/at work/) }, { reason: "failed" }]);
});

test("with no model, the run names the variables to set", async () => {
  expect(await collect(phone().open().session().run("hi"))).toMatchObject([
    {
      type: "error",
      code: "unavailable",
      message: expect.stringMatching(/LYRA_BASE_URL, LYRA_MODEL and LYRA_API_KEY/),
    },
    { type: "done" },
  ]);
});

test("the key reaches neither the model nor the data folder", async () => {
  const model = await scriptedModel([[["read_file", { path: ".env" }]]]);
  const key = model.env.LYRA_API_KEY;
  const p = phone({ ".env": `KEY=${key}` });
  await collect(p.open(model.env).session().run(`is ${key} mine?`));
  expect(model.requests[1].messages.at(-1).content).toContain("KEY=[secret]");
  expect(fs.readdirSync(p.data).filter((name) => fs.readFileSync(`${p.data}/${name}`).includes(key))).toEqual([]);
});

test("AGENTS.md joins the system prompt, unless it is a link", async () => {
  const p = phone({ "AGENTS.md": "\uFEFFUse metric units.\r\n", "../private.txt": "my diary" });
  const model = await scriptedModel();
  await collect(p.open(model.env).session().run("hi"));
  fs.rmSync(p.at("AGENTS.md"));
  fs.symlinkSync("../private.txt", p.at("AGENTS.md"));
  await collect(p.open(model.env).session().run("hi"));
  const [plain, linked] = model.requests.map(({ messages }) => messages[0].content);
  expect([plain.includes("AGENTS.md:\nUse metric units."), linked.includes("diary")]).toEqual([true, false]);
});

test("an AGENTS.md that is not UTF-8 is left to the file tools, and never garbled", async () => {
  const model = await scriptedModel();
  await collect(
    phone({ "AGENTS.md": Buffer.from("\uFEFFBe brief", "utf16le") })
      .open(model.env)
      .session()
      .run("hi"),
  );
  expect(model.requests[0].messages[0].content).toMatch(/AGENTS\.md cannot be shown here\. Read it/);
});

test("a masked secret is never written over the real one, and the text around it can be edited", async () => {
  const key = "key-0123456789abcdef";
  const p = phone({ ".env": `KEY=${key}\nPORT=1\n` });
  const lyra = p.open({ LYRA_API_KEY: key });
  const call = (tool: string, args: object) => lyra.call(tool, { path: ".env", ...args }, { approveUpTo: "changes" });
  const refused = [
    await call("write_file", { content: "KEY=[secret]\nPORT=2\n" }),
    await call("edit_file", { start_line: 1, end_line: 1, new_content: "NAME=[secret]" }),
    await call("edit_file", { old_content: "KEY=[secret]", new_content: "" }),
  ];
  for (const { error } of refused) expect(error).toContain("Edit around it.");
  await call("edit_file", { old_content: "KEY=", new_content: "NAME=" });
  await call("append_file", { content: "# shown as [secret]" });
  expect(p.text(".env")).toBe(`NAME=${key}\nPORT=1\n# shown as [secret]`);
});

test.for(["missing", "file"])("a workspace that is %s ends the run before any request", async (name) => {
  const [p, model] = [phone({ file: "" }), await scriptedModel()];
  const [first] = await collect(
    p
      .open({ ...model.env, LYRA_WORKSPACE: p.at(name) })
      .session()
      .run("hi"),
  );
  expect([first, model.requests]).toMatchObject([
    { type: "error", code: "unavailable", message: expect.stringMatching(/another folder/) },
    [],
  ]);
});

test("a wide workspace keeps other apps' data and the owner's keys closed, unless it is one of those", async () => {
  const p = phone({ "../Android/data/app/f": "", "../Android/media/f": "", "../../.ssh/f": "" });
  const read = async (workspace: string, path: string) =>
    (await p.open({ LYRA_WORKSPACE: workspace }).call("read_file", { path })).error_code ?? "ok";
  expect([
    await read(p.storage, "Android/data/app/f"),
    await read(p.home, ".ssh/f"),
    await read(p.storage, "Android/media/f"),
    await read(`${p.home}/.ssh`, "f"),
  ]).toEqual(["invalid_path", "invalid_path", "ok", "ok"]);
});

test("a standing rule holds in other processes until it is revoked", async () => {
  const p = phone();
  await p.open().call(...write("docs/a"), { approve: () => ({ approved: true, remember: "always" }) });
  const lyra = p.open();
  const code = async (path: string) => (await lyra.call(...write(path))).error_code;
  expect([await code("docs/b"), await code("c"), await code("docs/.git/config")]).toEqual([
    undefined,
    "rejected",
    "rejected",
  ]);
  for (const { id } of lyra.rules.list()) lyra.rules.revoke(id);
  expect(await code("docs/d")).toBe("rejected");
});

test("a family's switch sets all its tools, and a tool's own beats it", async () => {
  const lyra = phone().open();
  await lyra.tools.set("FILES", false);
  await lyra.tools.set("read_file", true);
  const on = async () =>
    (await lyra.tools.list()).filter((row) => row.family === "files" && row.enabled).map(({ name }) => name);
  expect(await on()).toEqual(["read_file"]);
  await lyra.tools.set("files", false);
  expect(await on()).toEqual([]);
  await expect(lyra.tools.set("fils", true)).rejects.toThrow(/no tool or family/);
});

test("a sub-agent is refused what its parent may not do", async () => {
  const p = phone();
  const model = await scriptedModel([[["run_sub_agents", { tasks: [{ task: "write a" }] }]], [write("a")]]);
  const lyra = p.open(model.env);
  await lyra.tools.set("write_file", false);
  await collect(lyra.session({ approveUpTo: "destructive" }).run("delegate"));
  expect(p.text("a")).toBeUndefined();
  expect([...lyra.audit.rows()].find(({ tool }) => tool === "write_file")?.decision).toBe("disabled");
});

test("undo takes back a whole turn after a yes, and is audited", async () => {
  const p = phone({ a: "old" });
  const lyra = p.open((await scriptedModel([[write("a"), write("b")]])).env);
  expect(outcomes(await collect(lyra.session({ approveUpTo: "changes" }).run("go")))).toEqual(["ok", "ok"]);
  expect((await lyra.undo({ turn: true })).error_code).toBe("rejected");
  await lyra.undo({ turn: true }, { approve: () => true });
  expect([p.text("a"), p.text("b")]).toEqual(["old", undefined]);
  expect([...lyra.audit.rows({ last: 1 })]).toMatchObject([{ tool: "undo", decision: "approved", ok: true }]);
});

test("the model hears once of an undo, whichever process made it", async () => {
  const p = phone();
  const model = await scriptedModel([[write("a"), write("b")]]);
  const session = p.open(model.env).session({ approveUpTo: "changes" });
  await collect(session.run("go"));
  for (const _ of [1, 2]) await p.open().undo({}, { approveUpTo: "changes" });
  for (const prompt of ["and now?", "thanks"]) await collect(session.run(prompt));
  const [told, later] = model.requests.slice(-2).map(({ messages }) => messages.at(-1).content);
  expect([told, later]).toEqual([expect.stringMatching(/^and now\?.*undone.*Create b\nCreate a/s), "thanks"]);
});

test("a lyra started by the agent's command neither approves nor changes settings", async () => {
  const lyra = phone().open({ LYRA_INSIDE_AGENT: "1" });
  expect((await lyra.call(...write("a"), { approveUpTo: "destructive", approve: () => true })).error_code).toBe(
    "rejected",
  );
  await expect(lyra.tools.set("files", false)).rejects.toThrow(/cannot change settings/);
  await expect(lyra.approvals.answer("any", { approved: true })).rejects.toThrow(/cannot answer/);
});
