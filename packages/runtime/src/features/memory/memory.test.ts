import { expect, test } from "vitest";
import { scriptedModel } from "../../../../../test/scripted-model.ts";
import { collect, phone } from "../../../test/phone.ts";

const yes = { approveUpTo: "changes" } as const;

test("memories are saved once, found, changed and deleted, each after a yes that makes no rule", async () => {
  const lyra = phone().open();
  expect(await lyra.call("save_memory", { content: "x" })).toMatchObject({ error_code: "rejected" });
  const grants: unknown[] = [];
  for (const content of ["Likes café au lait", " likes  CAFÉ au lait"])
    await lyra.call("save_memory", { content }, { approve: (request) => grants.push(request.grants) > 0 });
  expect(grants).toEqual([[], []]);
  const { id } = lyra.memories.list()[0]!;
  await lyra.call("update_memory", { id, category: "Preference" }, yes);
  expect((await lyra.call("read_memories", { query: "CAFE" })).content).toEqual({
    memories: [{ id, category: "preference", content: "Likes café au lait" }],
  });
  const editMeanwhile = () => !!lyra.memories.update(id, { content: "Likes tea" });
  expect(await lyra.call("delete_memory", { id }, { approve: editMeanwhile })).toMatchObject({
    error_code: "conflict",
  });
  await lyra.call("delete_memory", { id }, { approveUpTo: "destructive" });
  expect(await lyra.call("delete_memory", { id }, yes)).toMatchObject({ error_code: "not_found" });
});

test("the newest memories join the system prompt, oldest first and within the cap", async () => {
  const model = await scriptedModel();
  const lyra = phone().open(model.env);
  const system = async () => {
    await collect(lyra.session().run("hi"));
    return model.requests.at(-1).messages[0].content as string;
  };
  const bare = await system();
  for (let number = 0; number < 100; number++) lyra.memories.save({ content: `fact ${number} ${"x".repeat(90)}` });
  const full = await system();
  expect(full.length - bare.length).toBeLessThan(4200);
  expect(full).toMatch(/- fact 98 x+\n- fact 99 x+\n\(\d+ older ones are left out/);
  expect(await system()).toBe(full);
});

test("the history tools search by time, cap what they give, and mark the conversation private", async () => {
  const lyra = phone().open((await scriptedModel()).env);
  const session = lyra.session();
  for (const prompt of ["会议 one", `会议 two ${"y".repeat(50_000)}`]) await collect(session.run(prompt));
  const state = {};
  expect(
    (await lyra.call("search_conversation_history", { query: "会议", limit: 1 }, { state })).content,
  ).toMatchObject({
    hits: [{ conversation_id: session.id, position: 2 }],
    note: expect.stringContaining("more"),
  });
  expect(state).toMatchObject({ privateData: true });
  const until = (end_time: string) => lyra.call("search_conversation_history", { query: "会议", end_time });
  expect((await until("2001/2/3")).content).toEqual({ hits: [] });
  expect((await until("01/02/2030")).error_code).toBe("bad_arguments");

  const { content } = await lyra.call("read_conversation_history", { conversation_id: session.id, max_messages: 2 });
  expect(content).toMatchObject({
    messages: [{ role: "user", cut: expect.stringContaining("before 3") }, { text: "done" }],
    note: expect.stringContaining("before 2"),
  });
});
