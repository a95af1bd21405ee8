import { expect, test } from "vitest";
import { splitThinking } from "./thinking-tags.ts";

function split(whole: string, size: number, thinksFirst = false) {
  const seen = { reasoning: "", text: "" };
  const splitter = splitThinking(({ type, text }) => Object.assign(seen, { [type]: seen[type] + text }), thinksFirst);
  for (let at = 0; at < whole.length; at += size) splitter.push({ type: "text", text: whole.slice(at, at + size) });
  return [splitter.end(), seen.reasoning, seen.text];
}

test.each([
  ["\n<think>a < b</think>\n\nSix.", "a < b", "Six."],
  ["<think></think><thinking>Hm</thinking> Six <think>x</think>", "Hm", "Six <think>x</think>"],
  ["[THINK]Hm[/THINK]Six.", "Hm", "Six."],
  ["<think>Cut off</thi", "Cut off</thi", ""],
  ["<think>Hm</think>\n", "Hm", ""],
  ["  <table>", "", "  <table>"],
  ["<thin", "", "<thin"],
  ["Use <think> and </think>\nto think.", "", "Use <think> and </think>\nto think."],
  ["Like this:\n```\n</think>\n```", "", "Like this:\n```\n</think>\n```"],
  ["It ends at </think> always.", "", "It ends at </think> always."],
])("%j, however it is cut", (whole, reasoning, text) => {
  for (let size = 1; size <= whole.length; size++) expect(split(whole, size)).toEqual(["usual", reasoning, text]);
});

test("a closing tag alone ends thinking, if it is seen in time", () => {
  const whole = "Hm.\n</think>\n\nSix.";
  expect(split(whole, 99)).toEqual(["thought first", "Hm.\n", "Six."]);
  expect(split(whole, 1, true)).toEqual(["thought first", "Hm.\n", "Six."]);
  expect(split(whole, 1)[0]).toBe("leaked");
  expect(split("", 1, true)[0]).toBe("thought first");
  expect(split("Six.", 1, true)).toEqual(["usual", "", "Six."]);
});
