import { defineTool } from "@lyra/tool-schemas";
import { expect, test } from "vitest";
import * as z from "zod";
import { createGate } from "./index.ts";

function call(args: unknown, input: any = schema) {
  const echo = defineTool<any>({ name: "echo", family: "test", description: "", input }, (parsed) => ({
    risk: "safe",
    summary: "Echo",
    effects: [],
    run: async () => ({ content: parsed }),
  }));
  return createGate({ tools: [echo] }).call("echo", args);
}

const schema = z.strictObject({
  path: z.string(),
  count: z.int().min(1).default(1),
  all: z.boolean().optional(),
  lines: z.array(z.string()).optional(),
  items: z.array(z.strictObject({ id: z.string(), note: z.string().optional() })).optional(),
});

test.each([
  [
    { path: "a", count: null, lines: null },
    { path: "a", count: 1 },
  ],
  [
    { path: "7", count: " 12 ", all: "True" },
    { path: "7", count: 12, all: true },
  ],
  [
    { path: "a", items: [{ id: 1, note: null }] },
    { path: "a", count: 1, items: [{ id: "1" }] },
  ],
  [
    { path: '["a"]', lines: '["x"]', items: JSON.stringify(['{"id": 1}']) },
    { path: '["a"]', count: 1, lines: ["x"], items: [{ id: "1" }] },
  ],
  ['```json\n{"path": "a"}\n```', { path: "a", count: 1 }],
  [JSON.stringify('{"path": "a"}'), { path: "a", count: 1 }],
])("a slip with one meaning is mended: %j", async (args, parsed) => {
  const before = structuredClone(args);
  expect((await call(args)).content).toEqual(parsed);
  expect(args).toEqual(before);
});

test.each([
  [{ path: "a", colour: 1 }, /Unknown argument: "colour".*echo takes path, count\?, all\?/],
  [{ path: null }, /path is missing/],
  ["", /path is missing/],
  [{ path: "a", count: "two" }, /count: expected number/],
  [{ path: "a", count: "0" }, /count: Too small/],
  [{ path: "a", lines: "x" }, /lines: expected array/],
  [{ path: "a", lines: '{"x": 1}' }, /lines: expected array/],
  ['{"path": ', /not valid JSON/],
  [[1], /one JSON object/],
])("anything else is named: %j", async (args, message) => {
  expect(await call(args)).toMatchObject({ error_code: "bad_arguments", error: expect.stringMatching(message) });
});

test("a plain z.object refuses unknown arguments too", async () => {
  expect((await call({ a: 1, b: 2 }, z.object({ a: z.number() }))).error).toMatch(/Unknown argument: "b"/);
});

test("with a JSON Schema, optional nulls are dropped", async () => {
  expect((await call({ a: null, b: null, c: 1 }, { type: "object", required: ["a"] })).content).toEqual({
    a: null,
    c: 1,
  });
});

test("JSON text is decoded in a union and a record, unless text fits too", async () => {
  const list = z.array(z.number());
  const input = z.object({ a: z.union([list, z.boolean()]), b: z.record(z.string(), list), c: list.or(z.string()) });
  const { content } = await call({ a: "[1]", b: '{"k": "[2]"}', c: "[3]" }, input);
  expect(content).toEqual({ a: [1], b: { k: [2] }, c: "[3]" });
});

test.each([
  [{ type: "array" }, "[1]", [1]],
  [{ type: ["object", "null"] }, '{"k": "1"}', { k: "1" }],
  [{ anyOf: [{ type: "array", items: { $ref: "#/$defs/row" } }, { type: "null" }] }, '[{"n": "2"}]', [{ n: 2 }]],
  [{ allOf: [{ $ref: "#/$defs/row" }] }, '{"n": 0}', { n: 0 }],
  [{ type: "boolean" }, "False", false],
  [{ type: "integer" }, "12345678901234567890", "12345678901234567890"],
  [{ type: "array" }, "[1", "[1"],
  [{ type: "string" }, "[1]", "[1]"],
  [{ anyOf: [{ type: "array" }, { type: "string" }] }, "[1]", "[1]"],
  [{ description: "anything" }, "[1]", "[1]"],
  [{ $ref: "#/properties/a" }, "[1]", "[1]"],
])("by the JSON Schema %j, %j is taken as %j", async (a, given, meant) => {
  const $defs = { row: { type: "object", properties: { n: { type: "integer" } } } };
  expect((await call({ a: given }, { type: "object", properties: { a }, $defs })).content).toEqual({ a: meant });
});
