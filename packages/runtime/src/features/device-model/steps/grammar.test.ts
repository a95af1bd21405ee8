import { expect, test } from "vitest";
import { argumentsGrammar, parseArguments } from "./grammar.ts";

/** The grammar as a regular expression, for a schema that needs no recursion. */
function accepts(schema: any, text: string) {
  const rules = new Map(
    argumentsGrammar(schema)
      .split("\n")
      .map((line) => line.split(" ::= ") as [string, string]),
  );
  const expand = (name: string): string =>
    rules
      .get(name)!
      .replace(/("(?:[^"\\]|\\.)*")|(\[(?:[^\]\\]|\\.)*\]|\{[\d,]+\})|([a-z]\w*)| /g, (_, literal, kept, rule) => {
        if (literal) return `(${JSON.parse(literal).replace(/[^\w\s]/g, "\\$&")})`;
        return rule ? `(${expand(rule)})` : (kept ?? "");
      });
  return new RegExp(`^(${expand("root")})$`).test(` ${text}`);
}

const string = { type: "string" };
const FILE = { properties: { path: string, line: { type: "integer" } }, required: ["path"] };
const OPTIONAL = { properties: { a: { type: "boolean" }, b: { enum: ["x", 2] }, c: { type: ["number", "null"] } } };
const move = { type: "object", properties: { action: { const: "move" }, to: string }, required: ["action", "to"] };
const LIST = { properties: { changes: { type: "array", items: { anyOf: [move, string] } } }, required: ["changes"] };

test.each([
  [FILE, '{"path": "a \\"b\\"\\n中"}}\n', true],
  [FILE, '{"path": "a", "line": 3}', true],
  [FILE, '{"line": 3}', false],
  [FILE, '{"path": "a", "line": "3"}', false],
  [FILE, '{"path": "a", "other": 3}', false],
  [OPTIONAL, "{}}", true],
  [OPTIONAL, '{"b": 2, "c": null}', true],
  [OPTIONAL, '{"b": "y"}', false],
  [LIST, '{"changes": [{"action": "move", "to": "a"}, "b"]}}', true],
  [LIST, '{"changes": [{"action": "burn", "to": "a"}]}', false],
  [{}, "{}", true],
])("case %#", (schema, text, isValid) => {
  expect(accepts(schema, text)).toBe(isValid);
  if (isValid) expect(parseArguments(text)).toBeTypeOf("object");
});
