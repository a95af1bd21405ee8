import * as fc from "fast-check";
import { expect, it } from "vitest";
import { portableSchema } from "./portable-schema.ts";

const string = { type: "string" };

it.each([
  ["a constant", { const: "a" }, { type: "string", enum: ["a"] }],
  ["numbers to choose from", { type: "integer", enum: [1, 2] }, { type: "integer", description: "(one of [1,2])" }],
  ["an optional null", { anyOf: [string, { type: "null" }], default: null, title: "X" }, string],
  ["a list of types", { type: ["string", "number", "null"] }, { anyOf: [string, { type: "number" }] }],
  ["a format", { ...string, format: "uri", description: "Page." }, { ...string, description: 'Page. (format: "uri")' }],
  ["an array with no items", { type: "array" }, { type: "array", items: {} }],
  [
    "a tuple",
    { type: "array", items: [string, { type: "number" }] },
    { type: "array", items: { anyOf: [string, { type: "number" }] } },
  ],
  ["a reference", { $ref: "#/$defs/word", description: "Mine." }, { ...string, description: "Mine." }],
  ["a reference to elsewhere", { $ref: "other.json#/a" }, {}],
  ["a cycle", { $ref: "#/$defs/node" }, { type: "object", properties: { next: { type: "object" } } }],
  [
    "parts, and a required name that is not there",
    { allOf: [{ properties: { a: string }, required: ["a", "z"] }, { properties: { b: string } }] },
    { type: "object", properties: { a: string, b: string }, required: ["a"] },
  ],
  ["true", true, {}],
])("converts %s", (_, given, expected) => {
  const $defs = { word: string, node: { type: "object", properties: { next: { $ref: "#/$defs/node" } } } };
  expect(portableSchema({ $schema: "x", $defs, properties: { x: given }, additionalProperties: false })).toEqual({
    type: "object",
    properties: { x: expected },
  });
});

it("offers the arguments of every variant at the top", () => {
  const oneOf = [{ properties: { id: string }, required: ["id"] }, { properties: { name: string } }];
  expect(portableSchema({ oneOf })).toEqual({ type: "object", properties: { id: string, name: string } });
});

it("keeps arguments that are named like keywords, and null where a value is required", () => {
  const properties = { $ref: string, format: string, type: { type: ["string", "null"] } };
  expect(portableSchema({ properties, required: ["type"] }).properties).toEqual({
    ...properties,
    type: { anyOf: [string, { type: "null" }] },
  });
});

it("stays small when references multiply", () => {
  const level = (n: number) => ({
    properties: Object.fromEntries([..."abcdefghij"].map((key) => [key, { $ref: `#/$defs/${n + 1}` }])),
  });
  const $defs = Array.from({ length: 12 }, (_, n) => level(n));
  expect(JSON.stringify(portableSchema({ $defs, ...level(0) })).length).toBeLessThan(50_000);
});

it("makes an object schema of any JSON", async () => {
  const key = fc.constantFrom(
    "type",
    "properties",
    "items",
    "anyOf",
    "allOf",
    "$ref",
    "enum",
    "required",
    "default",
    "a",
  );
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 5 },
      fc.constantFrom<unknown>("array", "object", "#", "#/a", 1, null, { toString: 1 }),
      fc.array(tie("value"), { maxLength: 3 }),
      fc.dictionary(key, tie("value")),
    ),
  }));
  await fc.assert(
    fc.property(fc.dictionary(key, value), (schema) => portableSchema(schema).type === "object"),
    { seed: 1, numRuns: 500 },
  );
});
