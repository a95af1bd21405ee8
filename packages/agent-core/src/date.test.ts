import { expect, onTestFinished, test, vi } from "vitest";
import { collect, says, standIn } from "../test/stand-in.ts";
import { createAgent } from "./index.ts";

test("the date follows the first message of each day, and nothing before it changes", async () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => void vi.useRealTimers());
  const { model, requests } = await standIn([says("Hi.")]);
  const agent = createAgent({ model, tellsDate: true });
  for (const time of ["2026-03-08T09:00", "2026-03-08T23:59", "2026-03-09T00:01"]) {
    vi.setSystemTime(new Date(time));
    await collect(agent.run("go"));
  }
  const [, second, third] = requests.map(({ body }) => body.messages);
  expect(third.slice(0, second.length)).toEqual(second);
  expect([1, 3, 5].map((index) => third[index].content)).toEqual([
    "go\n\n[Today is Sunday 2026-03-08.]",
    "go",
    "go\n\n[Today is Monday 2026-03-09.]",
  ]);
});
