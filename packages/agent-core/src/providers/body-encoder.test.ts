import { expect, test } from "vitest";
import { createBodyEncoder } from "./body-encoder.ts";

test("each body is its JSON byte for byte, and stays so while later ones are encoded", () => {
  const encode = createBodyEncoder();
  const [a, b] = [{ text: "汉字😀\ud800", none: undefined }, { list: [1, { x: null }] }];
  const lists = [
    [],
    [a],
    [a, b],
    [{ ...a }, b, "c"],
    [a, { list: [1, { x: 0 }] }],
    [a],
    [a, undefined],
    [b, a],
    [{ p: 1, q: 2 }],
    [{ q: 2, p: 1 }],
    [[]],
    [{}],
    [new Date(0)],
    [new Date(1)],
  ];
  const bodies = [
    {},
    ...lists.map((messages) => ({ left: undefined, model: "m", messages, tools: [b], stream: true })),
  ];
  const sent = bodies.map((body) => encode(body));
  expect(sent.map((pieces) => Buffer.concat(pieces).toString())).toEqual(bodies.map((body) => JSON.stringify(body)));
});

test("an item that was sent before is not encoded again", () => {
  const encode = createBodyEncoder();
  let times = 0;
  const old = { toJSON: () => ++times };
  encode({ messages: [old] });
  expect(Buffer.concat(encode({ messages: [old, 2] })).toString()).toBe('{"messages":[1,2]}');
});
