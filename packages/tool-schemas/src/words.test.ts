import { expect, test } from "vitest";
import { worded } from "./plan.ts";
import { joined, say, spell } from "./words.ts";

const CHINESE = { "Move {} to {}": "向 {2} 移动 {1}", "the workspace": "工作区", " and ": "和" };
const inChinese = (words) => spell(JSON.parse(JSON.stringify(words)), (phrase) => CHINESE[phrase] ?? phrase);

test("words read as the template would, and nest", () => {
  const words = say`Move ${joined(["a", false, "", "b", joined([], ", ")], " and ")} to ${say`the workspace`}`;
  expect([`${words}`, inChinese(words)]).toEqual(["Move a and b to the workspace", "向 工作区 移动 a和b"]);
});

test.each(["the workspace", "a to b", "{} {2} $& $1", "Move {} to {}"])("the name %j stays a name", (name) => {
  expect(inChinese(say`Move ${name} to ${"x"}`)).toBe(`向 x 移动 ${name}`);
});

test("a worded plan is an English plan, with words beside it", () => {
  const [summary, note] = [say`Move ${"a"} to ${"b"}`, say`the workspace`];
  const run = async () => ({ content: "" });
  expect(
    worded({ risk: "changes", summary, effects: [], preview: { kind: "command", text: "mv", note }, run }),
  ).toEqual({
    ...{ risk: "changes", summary: "Move a to b", effects: [], run },
    preview: { kind: "command", text: "mv", note: "the workspace" },
    words: { summary, note },
  });
});
