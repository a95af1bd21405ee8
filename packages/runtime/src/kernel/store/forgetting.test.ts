import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { scriptedModel } from "../../../../../test/scripted-model.ts";
import { version2Log } from "../../../../approval-audit/test/version-2-log.ts";
import { collect, phone } from "../../../test/phone.ts";

test("what is deleted cannot be read from the store or its index, even while another Lyra has it open", async () => {
  const p = phone({ "diary.txt": "xqzdiary\n".repeat(3000) });
  const lyra = p.open((await scriptedModel([[["read_file", { path: "diary.txt" }]]])).env);
  p.open().history.list();
  const session = lyra.session();
  await collect(session.run("read ψωξ"));
  const [deleted, changed] = ["xqzgone", "xqzold"].map((content) => lyra.memories.save({ content }));
  const stored = () =>
    ["lyra.db", "lyra.db-wal"].map((name) => fs.readFileSync(path.join(p.data, name), "utf8")).join();
  const traces = () => ["xqzdiary", "ψωξ", "xqzgone", "xqzold"].filter((text) => stored().includes(text));
  expect(traces()).toHaveLength(4);
  lyra.history.delete(session.id);
  expect(traces()).toEqual(["xqzgone", "xqzold"]);
  lyra.memories.delete(deleted.id);
  expect(traces()).toEqual(["xqzold"]);
  lyra.memories.update(changed.id, { content: "new" });
  expect(traces()).toEqual([]);
});

const holders = (folder: string, text: string) =>
  fs
    .readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && fs.readFileSync(path.join(entry.parentPath, entry.name)).includes(text))
    .map(({ name }) => name);
const yes = { approveUpTo: "destructive" } as const;

test("a memory leaves the audit log with every earlier wording, and the others stay", async () => {
  const p = phone();
  const lyra = p.open();
  await lyra.call("save_memory", { content: "Likes oat milk" }, yes);
  await lyra.call("save_memory", { content: "xqz first" });
  const { id } = (await lyra.call("save_memory", { content: "xqz first" }, yes)).content;
  await lyra.call("update_memory", { id, content: "xqz second" }, yes);
  await lyra.call("read_memories", { query: "xqz" });
  expect((await lyra.call("delete_memory", { id }, yes)).ok).toBe(true);
  expect(holders(p.data, "xqz")).toEqual([]);
  expect(await lyra.audit.search({ words: "oat milk" })).toHaveLength(1);
  expect(await lyra.audit.search({ tool: "delete_memory" })).toMatchObject([{ decision: "approved_ahead", ok: true }]);
  expect(lyra.audit.verify().ok).toBe(true);
});

test("a conversation leaves the audit log and undo's list, and its changes can still be taken back", async () => {
  const p = phone();
  const run = (name) => [["run_command", { command: `: xqz diagnosis; echo 1 > ${name}` }]];
  const lyra = p.open((await scriptedModel([run("a.txt"), run("b.txt")])).env);
  const session = lyra.session(yes);
  await collect(session.run("go"));
  await lyra.undo({ call: lyra.changes()[0].call }, yes);
  await lyra.call("write_file", { path: "other.txt", content: "unrelated" }, yes);
  lyra.history.delete(session.id);
  expect(holders(p.data, "xqz")).toEqual([]);
  expect(await lyra.audit.search({ file: "a.txt" })).toMatchObject([{ tool: "run_command", erased: true, ok: true }]);
  expect(await lyra.audit.search({ words: "unrelated" })).toHaveLength(1);
  expect((await lyra.undo({ call: lyra.changes().at(-1).call }, yes)).error).toBe("");
  expect(p.text("a.txt")).toBeUndefined();
  expect(lyra.audit.verify().ok).toBe(true);
});

test("an older log loses the text of what was deleted before the upgrade, and only that", async () => {
  const p = phone();
  const first = p.open((await scriptedModel()).env);
  const session = first.session();
  await collect(session.run("hello"));
  first.memories.save({ content: "still kept" });
  await first.close();
  fs.rmSync(path.join(p.data, "audit.db"));
  const write = (content) => ({ tool: "write_file", arguments: { content } });
  version2Log(path.join(p.data, "audit.db"), [
    { ...write("xqz letter"), conversation: "0123456789ab" },
    { tool: "save_memory", arguments: { content: "xqz memory" } },
    { tool: "save_memory", arguments: { content: "still kept" } },
    { ...write("live letter"), conversation: session.id },
    write("no conversation"),
  ]);
  const { audit } = p.open();
  expect([...audit.rows()].map(({ erased }) => !!erased)).toEqual([true, true, false, false, false, false]);
  expect(holders(p.data, "xqz")).toEqual([]);
  expect(audit.verify()).toMatchObject({ ok: true, erased: 2 });
});
