// Grammars in llama.cpp's GBNF. Its own, made from a JSON Schema, end at the arguments' last brace. But a model writes
// `"}}` and the line end as one token, so under those it cannot close its last string, and runs on inside it.
import type { JsonSchema } from "@lyra/tool-schemas";

const END_OF_CALL = String.raw`("}" "\n"?)?`;
const CHARACTER = String.raw`character ::= [^"\\\x00-\x1F] | "\\" ["\\/bfnrt] | "\\u" [0-9a-fA-F]{4}`;
// A word's usual token starts with a space, which a small model then writes into the file. Indentation is two or more.
const VALUES = String.raw`
string ::= "\"" (([^"\\\x00-\x20] | "\\" ["\\/bfnrt] | "\\u" [0-9a-fA-F]{4} | "  ") character* | " ")? "\""
path ::= "\"" [^"\\/~\x00-\x1F] [^"\\\x00-\x1F]{0,300} "\""
integer ::= "-"? ("0" | [1-9] [0-9]{0,15})
number ::= integer ("." [0-9]{1,16})?
boolean ::= "true" | "false"
null ::= "null"
array ::= "[" (value (", " value)*)? "]"
object ::= "{" (string ": " value (", " string ": " value)*)? "}"
value ::= string | number | boolean | null | array | object`;
const TYPES = ["string", "integer", "number", "boolean", "null", "array", "object"];

const literal = (text: string): string => JSON.stringify(text);
const oneOf = (choices: string[]): string => `(${choices.join(" | ")})`;

/** One of these names. The quote after it lets the model tell a name from a longer one that starts with it. */
export const nameGrammar = (names: string[]): string => `root ::= ${oneOf(names.map(literal))} ${literal('",')}`;

/** One line, short enough that it costs a phone only seconds. */
export const THOUGHT_GRAMMAR = String.raw`root ::= [^\n<{]{1,300} "\n"`;

/** The rest of a few words in quotes, at which a model stops more readily than at the end of a line. */
export const QUOTED_GRAMMAR = String.raw`root ::= [^"\n]{1,80} "\""`;

export const oneLineOf = (choices: string[]): string =>
  `root ::= ${oneOf(choices.map((choice) => literal(` ${choice}\n`)))}`;

/** The rest of a last argument that is text, and not blank. */
export const TEXT_GRAMMAR = String.raw`root ::= [^"\\\x00-\x20] character* "\"" ("}" ${END_OF_CALL})?${"\n"}${CHARACTER}`;

/** A call's arguments, of which those in `relative` are relative paths. What a grammar cannot say, such as a pattern or a reference, is left to the gate. */
export function argumentsGrammar(parameters: JsonSchema, relative: string[] = []): string {
  const rules: string[] = [];
  const named = (rule: string): string => `part${rules.push(`part${rules.length + 1} ::= ${rule}`)}`;

  function objectOf({ properties, required }: JsonSchema): string {
    const fields = Object.entries(properties as Record<string, JsonSchema>).map(([name, schema]) => ({
      rule: named(`${literal(`${JSON.stringify(name)}: `)} ${relative.includes(name) ? "path" : ruleOf(schema)}`),
      isRequired: Array.isArray(required) && required.includes(name),
    }));
    const needed = fields.flatMap(({ rule, isRequired }) => (isRequired ? rule : [])).join(' ", " ');
    const optional = fields.flatMap(({ rule, isRequired }) => (isRequired ? [] : rule));
    const from = (start: number): string =>
      optional
        .slice(start)
        .map((rule) => ` (", " ${rule})?`)
        .join("");
    if (needed || optional.length === 0) return `"{" ${needed}${from(0)} "}"`;
    return `"{" ${oneOf(optional.map((rule, index) => rule + from(index + 1)))}? "}"`;
  }

  function ruleOf(schema: JsonSchema): string {
    const { type, items, properties } = schema;
    const values = schema.const === undefined ? schema.enum : [schema.const];
    const choices =
      schema.anyOf ?? schema.oneOf ?? (Array.isArray(type) && type.map((one) => ({ ...schema, type: one })));
    if (Array.isArray(values) && values.length > 0) return oneOf(values.map((value) => literal(JSON.stringify(value))));
    if (properties && (type === "object" || !type)) return objectOf(schema);
    if (Array.isArray(choices) && choices.length > 0) return oneOf(choices.map(ruleOf));
    if (type !== "array" || !items) return TYPES.find((known) => known === type) ?? "value";
    const item = named(ruleOf(items as JsonSchema));
    return `"[" (${item} (", " ${item})*)? "]"`;
  }

  const root = `root ::= " " ${objectOf({ properties: {}, ...parameters })} ${END_OF_CALL}`;
  return [root, ...rules, CHARACTER].join("\n") + VALUES;
}

/** The arguments in what `argumentsGrammar` let the model write, which may end with the brace of the call itself. */
export function parseArguments(written: string): Record<string, unknown> {
  try {
    return JSON.parse(written);
  } catch {
    return JSON.parse(written.trimEnd().slice(0, -1));
  }
}
