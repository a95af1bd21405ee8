import * as fc from "fast-check";
import { expect, test } from "vitest";
import { splitThinking } from "../providers/thinking-tags.ts";
import { parseCalls } from "./parse.ts";
import { watchForCalls } from "./watch.ts";

const TOOLS = new Set(["read_file", "run_command"]);
const CALL = '{"name": "read_file", "arguments": {"path": "a"}}';
const PLAIN = [" ", "\n", "\n\n", "\r\n", "`", "Yes", "好", "<", "[", "{", ">", '"', "}"];
const CALLS = [
  ...[CALL, `[${CALL}]`, "<tool_call>", "</tool_call>", "[TOOL_CALLS]", "[ARGS]", "<|python_tag|>", "functools["],
  ...["<function=read_file>", "<parameter=path>a</parameter>", "</function>", '<invoke name="read_file">', "<tools>"],
  ...["read_file", 'read_file(path="a")', "<read_file>", "</read_file>", "Action: ", "Action Input: ", "print("],
  ...["```", "```json\n", "```tool_code\n", "~~~", "    ", "<|channel|>commentary ", "to=functions.", "default_api."],
];
const THINKING = ["<think>", "</think>", "<thinking>", "</thinking>", "[THINK]", "[/THINK]", "◁think▷", "◁/think▷"];
const RUNS = { seed: 1, numRuns: 1000 };

const textOf = (words) => fc.array(fc.constantFrom(...PLAIN, ...words), { maxLength: 9 }).map((all) => all.join(""));
const sizes = fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 1 });

function cut(text, lengths) {
  const pieces: string[] = [];
  for (let at = 0; at < text.length; at += pieces.at(-1)?.length ?? 0)
    pieces.push(text.slice(at, at + lengths[pieces.length % lengths.length]));
  return pieces;
}

function watched(pieces, doubtsBlock = true) {
  const watch = watchForCalls(TOOLS, doubtsBlock);
  const early = pieces.map((piece) => watch.add(piece)).join("");
  const { shown, attempt } = watch.end();
  return { shown: early + shown, attempt };
}

function thought(pieces, thinksFirst) {
  const got = { text: "", reasoning: "" };
  const splitter = splitThinking(({ type, text }) => (got[type] += text), thinksFirst);
  for (const text of pieces) splitter.push({ type: "text", text });
  return { ending: splitter.end(), ...got };
}

test("however a reply is cut, the same text is shown, the same is held, and none is lost", async () => {
  const property = fc.property(textOf(CALLS), sizes, fc.boolean(), (text, lengths, doubtsBlock) => {
    const whole = watched([text], doubtsBlock);
    expect(whole.shown + whole.attempt).toBe(text);
    expect(watched(cut(text, lengths), doubtsBlock)).toEqual(whole);
    expect(parseCalls(text)?.length).not.toBe(0);
  });
  await fc.assert(property, RUNS);
});

test("however a reply is cut, the same part is thinking, unless it is said to have leaked", async () => {
  const property = fc.property(textOf(THINKING), sizes, fc.boolean(), (text, lengths, thinksFirst) => {
    const inPieces = thought(cut(text, lengths), thinksFirst);
    if (thinksFirst || inPieces.ending !== "leaked") expect(inPieces).toEqual(thought([text], thinksFirst));
  });
  await fc.assert(property, RUNS);
});

// These sizes take minutes unless the work is linear.
test.each(["<|a|>json", "[CALL_ID]json"])("a model that repeats %s does not hang the parser", (marks) => {
  expect(parseCalls(`<tool_call>read_file${marks.repeat(60)}!`)).toBeUndefined();
});

test.each(["word ", " \n"])("long thinking of %j is not searched again for each piece", (piece) => {
  const { text, reasoning } = thought([...Array(400_000).fill(piece), "\n</think>", "Yes"], true);
  expect([text, reasoning.length]).toEqual(["Yes", piece.length * 400_000 + 1]);
});
