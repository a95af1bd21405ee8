import { expect, onTestFinished, test, vi } from "vitest";
import { calls, converse, says } from "../test/stand-in.ts";

test("the TODO list is set, updated and shown", async () => {
  const items = [
    { id: "1", text: "a" },
    { id: 2, text: "b", status: "running" },
  ];
  const update = (id: string): [string, unknown] => ["update_todo_item", { id, status: "completed", note: "n" }];
  const run = await converse([
    calls(
      update("1"),
      ["set_todo_list", { items: [items[0], items[0]] }],
      ["set_todo_list", { items }],
      update("1"),
      update("9"),
    ),
    says("ok"),
  ]);
  expect(run.results.map((result) => result.error || result.content)).toEqual([
    'There is no TODO item "1". Use set_todo_list first.',
    'Two items have the id "1". Give each its own.',
    "2 of 2 left. Next: 1, a",
    "1 of 2 left. Next: 2, b",
    'There is no TODO item "9". The ids are 1, 2.',
  ]);
  expect(run.of("todo").map((event) => event.items[0])).toEqual([
    { id: "1", text: "a", status: "pending" },
    { id: "1", text: "a", status: "completed", note: "n" },
  ]);
});

test("ask_user needs someone to ask", async () => {
  const script = [calls(["ask_user", { question: "Which?", options: ["a", "b"] }]), says("ok")];
  expect((await converse(script)).results[0].error_code).toBe("unavailable");
  expect((await converse(script, { ask: async ({ options }) => options![1]! })).results[0].content).toEqual({
    answer: "b",
  });
});

test("the time is local, with its offset", async () => {
  onTestFinished(() => void vi.useRealTimers().unstubAllEnvs());
  vi.stubEnv("TZ", "Asia/Kathmandu").setSystemTime("2030-01-01T20:00:00Z");
  const run = await converse([calls(["get_current_time"]), says("ok")]);
  expect(run.results[0].content).toMatchObject({ time: "2030-01-02T01:45:00+05:45", weekday: "Wednesday" });
});
