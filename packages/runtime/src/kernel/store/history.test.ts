import { expect, test } from "vitest";
import { scriptedModel } from "../../../../../test/scripted-model.ts";
import { collect, outcomes, phone } from "../../../test/phone.ts";

async function withChats(...prompts: string[]) {
  const lyra = phone().open((await scriptedModel()).env);
  for (const prompt of prompts) await collect(lyra.session().run(prompt));
  return lyra;
}

test("search takes words as people type them", async () => {
  const { history } = await withChats("明天的会议改到下午 about C++, Straße, café and ΟΔΟΣ, 100%", "the tide tables");
  const found = (query: string) => history.search(query).map(({ text }) => text.slice(0, 3));
  for (const query of [
    "会议",
    "会",
    "c++",
    "ＣＡＦＥ",
    "strasse",
    "οδος",
    "下午 about",
    '"about"',
    "0%",
    "会议，下午",
  ]) {
    expect(found(query), query).toEqual(["明天的"]);
  }
  for (const query of ['"a AND (', "tide 会议", "t_de", "*", "NEAR(tide)"]) expect(found(query), query).toEqual([]);
  expect(() => history.search("  ")).toThrow(/at least one word/);
});

test("search ignores optional vowel signs, Turkish letter case and the punctuation around a word", async () => {
  const { history } = await withChats("مَرْحَبًا שָׁלוֹם ılık 会议 café हिन्दी");
  for (const query of [
    "مرحبا؟",
    "שלום",
    "ILIK",
    "《会议》",
    "(café),",
    "'cafe'",
    "«café»",
    "¿café?",
    "cafe…",
    "हिन्दी।",
  ])
    expect(history.search(query), query).toHaveLength(1);
  expect(history.search("हनद")).toEqual([]);
});

test("a hit has the text around it, and keeps to a span of time", async () => {
  const { history } = await withChats(`${"ﬁller ".repeat(500)}the MARZIPAN is here ${"x ".repeat(500)}`);
  expect(history.search("marzipan")).toMatchObject([
    { role: "user", text: expect.stringMatching(/^….{100,}MARZIPAN.{100,}…$/) },
  ]);
  expect(history.search("marzipan", { to: new Date(2000, 0) })).toEqual([]);
});

test("a conversation is found by the start of its id, renamed, exported and deleted", async () => {
  const lyra = await withChats("first", "second ``` fence");
  const { id } = lyra.history.latest();
  lyra.history.rename(id.slice(0, 8).toUpperCase(), "Renamed");
  expect(lyra.history.list().map(({ title, length }) => [title, length])).toEqual([
    ["Renamed", 2],
    ["first", 2],
  ]);
  expect(lyra.history.messages(id, { last: 1 })).toMatchObject([{ position: 1, message: { content: "done" } }]);
  expect(lyra.transcript(id)).toMatch(/^# Renamed\n[\s\S]*## You\n\nsecond ``` fence\n\n## Lyra\n\ndone\n$/);
  lyra.history.delete(id);
  expect([lyra.history.list().length, lyra.history.search("second")]).toEqual([1, []]);
  expect(() => lyra.history.get(id)).toThrow(/no conversation/);
  expect(() => lyra.history.get("")).toThrow(/no conversation/);
});

test("finding conversations gives each once, however often one has the word", async () => {
  const lyra = phone().open((await scriptedModel([])).env);
  const [once, often, titled] = [lyra.session(), lyra.session(), lyra.session({ title: "Marzipan" })];
  await collect(once.run("some marzipan"));
  for (let count = 0; count < 4; count++) await collect(often.run(`marzipan ${count}`));
  await collect(titled.run("other"));
  expect(lyra.history.find("marzipan", { limit: 3 })).toMatchObject([
    { id: titled.id, excerpt: "" },
    { id: often.id, position: 6, excerpt: "marzipan 3" },
    { id: once.id, position: 0 },
  ]);
});

test("Chinese words are found apart, and a name is not found letter by letter", async () => {
  const { history } = await withChats("北京的天气怎么样", "小心，明天是王的生日");
  expect(["北京天气", "北京的天气", "上海天气", "王小明"].map((query) => history.search(query).length)).toEqual([
    1, 1, 0, 0,
  ]);
});

test("versions are listed once, for as long as their forks lead from one to another", async () => {
  const lyra = await withChats("other", "first");
  const { history } = lyra;
  const root = history.latest().id;
  await collect(lyra.session({ conversation: root }).run("second"));
  const branches: string[] = [];
  for (const position of [0, 2, 2]) {
    const { conversation } = await lyra.rewind(root, { position });
    await collect(lyra.session({ conversation }).run("again"));
    branches.push(conversation);
  }
  expect(history.versions(branches[1])).toEqual([root, ...branches]);
  expect(history.list({ grouped: true })).toMatchObject([{ id: branches[2] }, { title: "other" }]);
  expect(history.find("first", { grouped: true })).toHaveLength(1);
  history.delete(root);
  expect(history.list({ grouped: true })).toMatchObject([{ id: branches[2] }, { id: branches[0] }, { title: "other" }]);
});

test("what a script's card said holds no secret, and goes with its conversation", async () => {
  const key = "sk-walrus-0123456789";
  const code = `await tools.write_file({ path: "a.txt", content: "a" });
    await tools.save_memory({ content: "Narwhal tusks" });`;
  const command = `echo Narwhal ${key} > b.txt`;
  const model = await scriptedModel([[["run_script", { code }]], [["run_command", { command }]], "Done."]);
  const device = phone();
  const lyra = device.open({ ...model.env, LYRA_API_KEY: key });
  const session = lyra.session({ approve: () => true });
  expect(outcomes(await collect(session.run("Go")))).toEqual(["ok", "ok"]);
  const kept = async () => {
    const previews = lyra.changes().map(async ({ call }) => ({ ...(await lyra.previewUndo(call)), files: [] }));
    return JSON.stringify([lyra.changes(), await Promise.all(previews), [...lyra.audit.rows()]]);
  };
  expect(await kept()).toContain("Narwhal");
  expect((await kept()) + JSON.stringify(lyra.history.messages(session.id))).not.toContain(key);
  lyra.history.delete(session.id);
  expect(await kept()).not.toContain("Narwhal");
});
