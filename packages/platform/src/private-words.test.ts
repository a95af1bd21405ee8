import { expect, test } from "vitest";
import { holdsPrivateWords, mergePrivate, notePrivate, noteTyped } from "./private-words.ts";

const LETTER = { from: "Dr Müller", body: ["The biopsy, card 4471 9920 1234", "诊断为糖尿病"], pin: 731 };

test.each([
  ["BIOPSY results", true],
  ["muller clinic", true],
  ["447199201234", true],
  ["９９２０－１２３４", true],
  ["code 731", true],
  ["糖尿病怎么治疗", true],
  ["the weather in Oslo", false],
  ["body shop", false],
  ["明天的天气", false],
  ["card games", false],
])("%s holds private words: %s", (query, wanted) => {
  const state = {};
  noteTyped(state, "Find my card");
  expect(holdsPrivateWords(state, query)).toBe(false);
  notePrivate(state, LETTER);
  expect(holdsPrivateWords(JSON.parse(JSON.stringify(state)), query)).toBe(wanted);
});

test("after what cannot be read as words, every word but the person's own counts, for good", () => {
  const state = {};
  noteTyped(state, "weather");
  notePrivate(state);
  notePrivate(state, "biopsy");
  expect(["oslo", "weather"].map((query) => holdsPrivateWords(state, query))).toEqual([true, false]);
});

test("a sub-agent's reading joins its parent's", () => {
  const [parent, child] = [{}, {}];
  notePrivate(parent, "biopsy");
  notePrivate(child, "mortgage");
  mergePrivate(parent, child);
  expect(["biopsy", "mortgage", "oslo"].map((query) => holdsPrivateWords(parent, query))).toEqual([true, true, false]);
  mergePrivate(parent, { privateData: true });
  expect(holdsPrivateWords(parent, "oslo")).toBe(true);
});

test("after 3,000 private words, few others are taken for them", () => {
  const word = (number) => [...String(number)].map((digit) => "abcdefghij"[digit]).join("");
  const words = (from) => Array.from({ length: 3000 }, (_, at) => word(from + at));
  const state = {};
  notePrivate(state, words(10_000));
  expect(words(50_000).filter((other) => holdsPrivateWords(state, other)).length).toBeLessThan(20);
});
