import fs from "node:fs";
import { DatabaseSync } from "node:sqlite";
import { expect, test } from "vitest";
import { type Reply, scriptedModel } from "../../../../test/scripted-model.ts";
import { collect, phone } from "../../test/phone.ts";

const write = (path: string): Reply => [["write_file", { path, content: `${path}\n` }]];
const yes = { approveUpTo: "changes" } as const;

async function chat(replies: Reply[], ...prompts: string[]) {
  const p = phone();
  const model = await scriptedModel(replies);
  const lyra = p.open(model.env);
  const session = lyra.session(yes);
  for (const prompt of prompts) await collect(session.run(prompt));
  async function say(conversation: string, prompt: string) {
    await collect(lyra.session({ conversation, ...yes }).run(prompt));
    return JSON.stringify(model.requests.at(-1).messages);
  }
  return { p, lyra, id: session.id, say };
}

test("a branch lacks the last turn, and its model hears of the files that stay", async () => {
  const { p, lyra, id, say } = await chat(["one", write("b"), "two"], "first", "second");
  const before = lyra.history.messages(id);
  const { conversation, prompt, changes } = await lyra.rewind(id);
  expect([prompt, changes.length, p.text("b")]).toEqual([{ content: "second" }, 1, "b\n"]);
  const sent = await say(conversation, "other");
  expect(sent).toMatch(/first.*one.*other.*earlier try.*Create b/);
  expect(sent).not.toContain("second");
  expect(lyra.history.messages(id)).toEqual(before);
  expect(lyra.history.get(conversation).branch).toEqual({ parent: id, position: 2 });
  lyra.history.delete(id);
  expect(lyra.history.search("first")).toMatchObject([{ conversation_id: conversation }]);
});

test("files go back only after a yes, a sub-agent's too, and only those of the turns left out", async () => {
  const delegate: Reply = [["run_sub_agents", { tasks: [{ task: "write b" }] }]];
  const { p, lyra, id } = await chat([write("a"), "one", delegate, write("b")], "first", "second");
  await expect(lyra.rewind(id, { files: true })).rejects.toMatchObject({ code: "rejected" });
  expect(lyra.history.list()).toHaveLength(1);
  await lyra.rewind(id, { files: true }, yes);
  expect([p.text("a"), p.text("b")]).toEqual(["a\n", undefined]);
});

test("a file changed since stops the rewind, and a turn without changes needs no yes", async () => {
  const { p, lyra, id } = await chat([write("a")], "first", "second");
  fs.writeFileSync(p.at("a"), "mine");
  await expect(lyra.rewind(id, { turns: 2, files: true }, yes)).rejects.toMatchObject({ code: "conflict" });
  expect((await lyra.rewind(id, { files: true })).undone?.error_code).toBe("not_found");
  await expect(lyra.rewind(id, { turns: 3 })).rejects.toThrow(/has 2 turns/);
  await expect(lyra.rewind(id, { position: 1 })).rejects.toThrow(/not one of yours/);
});

test("a branch answers for the changes that it started with", async () => {
  const { p, lyra, id, say } = await chat([write("a"), "one", write("b")], "first", "second");
  const { conversation } = await lyra.rewind(id, { files: true }, yes);
  expect((await lyra.diff(conversation)).map(({ path }) => path)).toEqual(["a"]);
  await lyra.undo({}, yes);
  expect([p.text("a"), await say(conversation, "now?")]).toEqual([
    undefined,
    expect.stringMatching(/undone.*Create a/),
  ]);
});

test("an undo is reported as done even if its conversation cannot be told", async () => {
  const { p, lyra } = await chat([write("a")], "first");
  const database = new DatabaseSync(`${lyra.places().data}/lyra.db`);
  database.exec("CREATE TRIGGER no_room BEFORE UPDATE ON conversations BEGIN SELECT raise(FAIL, 'No room.'); END");
  database.close();
  const { ok, warning } = await lyra.undo({}, yes);
  expect([ok, warning, p.text("a")]).toEqual([true, "The model will not be told of this. No room.", undefined]);
});

test("retries of one message are siblings, seen from any of them", async () => {
  const { lyra, id, say } = await chat([], "first", "second");
  async function retry(from: string) {
    const { conversation } = await lyra.rewind(from);
    await say(conversation, "again");
    return conversation;
  }
  const b = await retry(id);
  const c = await retry(b);
  await say(c, "third");
  const d = await retry(c);
  expect(lyra.history.forks(id)).toEqual([{ position: 2, conversations: [id, b, c] }]);
  expect(lyra.history.forks(d)).toEqual([
    { position: 2, conversations: [id, b, d] },
    { position: 4, conversations: [c, d] },
  ]);
  lyra.history.delete(id);
  expect(lyra.history.forks(b)).toEqual([{ position: 2, conversations: [b, c] }]);
});

test("going back past a summary brings the summarised messages back", async () => {
  const { lyra, id, say } = await chat(["one", "two", "the comparisonKey"], "marzipan", "second");
  await collect(lyra.session({ conversation: id }).compact());
  await say(id, "third");
  expect(await say((await lyra.rewind(id)).conversation, "x")).toContain("the comparisonKey");
  const sent = await say((await lyra.rewind(id, { turns: 2 })).conversation, "x");
  expect([sent.includes("marzipan"), sent.includes("the comparisonKey")]).toEqual([true, false]);
});

test("a backup keeps branches together, and where a run was stopped", async () => {
  const { lyra, id, say } = await chat([], "first");
  await collect(lyra.session({ conversation: id }).run("second", { signal: AbortSignal.abort() }));
  const { conversation } = await lyra.rewind(id);
  await say(conversation, "other");
  const { content } = await lyra.call("export_backup", {}, yes);
  for (const each of [id, conversation]) lyra.history.delete(each);
  await lyra.call("import_backup", { local_path: (content as any).path }, { approveUpTo: "destructive" });
  expect(lyra.history.forks(conversation)).toEqual([{ position: 2, conversations: [id, conversation] }]);
  expect(lyra.history.endings(id)).toEqual({ 2: { reason: "cancelled" } });
});
