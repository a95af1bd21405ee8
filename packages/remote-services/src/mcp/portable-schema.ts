// One schema that a provider refuses fails the whole request, so a server's schema is cut down to what they all take.
// The server still checks arguments against its own.
import { clip, isObject } from "@lyra/platform";
import type { JsonSchema } from "@lyra/tool-schemas";

const DEEPEST = 12;
// References can multiply a small schema beyond any size.
const MOST_NODES = 1000;
const TYPES = ["string", "number", "integer", "boolean", "array", "object", "null"];
/** Keywords that some provider refuses, but that help a model: they move into the description. */
const NOTED = ["format", "pattern", "default", "minimum", "maximum", "minItems", "maxItems", "maxLength"];
const UNBOUNDED: unknown[] = [Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER];

export interface ObjectSchema extends JsonSchema {
  type: "object";
  properties: Record<string, JsonSchema>;
  required?: string[];
}

const fields = (value: unknown): JsonSchema => (isObject(value) ? value : {});
const list = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

function merge(schemas: JsonSchema[]): JsonSchema {
  return Object.assign({}, ...schemas, {
    properties: Object.assign({}, ...schemas.map(({ properties }) => fields(properties))),
    required: [...new Set(schemas.flatMap(({ required }) => list(required)))],
  });
}

function pointTo(root: JsonSchema, reference: string): unknown {
  if (!/^#(\/|$)/.test(reference)) return undefined;
  const steps = reference.split("/").slice(1);
  const keys = steps.map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"));
  return keys.reduce<unknown>((at, key) => (at as JsonSchema | undefined)?.[key], root);
}

function typesOf(schema: JsonSchema, values: unknown[]): string[] {
  const declared = [schema.type].flat().map((type) => typeof type === "string" && type.toLowerCase());
  const implied = [
    ...values.map((value) => (value === null ? "null" : typeof value)),
    Object.keys(fields(schema.properties)).length > 0 && "object",
    "items" in schema && "array",
  ];
  const known = TYPES.filter((type) => declared.includes(type));
  return known.length > 0 ? known : TYPES.filter((type) => implied.includes(type));
}

function describe(schema: JsonSchema, values: unknown[]): JsonSchema {
  const notes = NOTED.filter((key) => schema[key] != null && !UNBOUNDED.includes(schema[key])).map(
    (key) => `${key}: ${JSON.stringify(schema[key])}`,
  );
  if (values.some((value) => value !== null && typeof value !== "string"))
    notes.push(`one of ${JSON.stringify(values)}`);
  const parts = [
    typeof schema.description === "string" && schema.description,
    notes.length > 0 && `(${notes.join(", ")})`,
  ];
  const description = clip(parts.filter(Boolean).join(" "), 1000);
  return description ? { description } : {};
}

/** A tool's arguments as one object, with only `type`, `description`, `properties`, `required`, `items`, `enum`, `anyOf`. */
export function portableSchema(root: JsonSchema): ObjectSchema {
  let nodes = 0;

  /** Folds `$ref` and `allOf` into the schema. `open` gathers the references being followed, to stop at a cycle. */
  function flatten(value: unknown, open: Set<string>, depth: number): JsonSchema {
    const { $ref, allOf, ...own } = fields(value);
    if (++nodes > MOST_NODES || depth > DEEPEST) return { type: own.type };
    const parts = [...list(allOf)];
    if (typeof $ref === "string") {
      const target = pointTo(root, $ref);
      parts.unshift(open.has($ref) ? { type: fields(target).type } : target);
      open.add($ref);
    }
    return merge([...parts.map((part) => flatten(part, open, depth + 1)), own]);
  }

  /** `null` is offered only where a value is required, since elsewhere it means the same as leaving one out. */
  function convert(value: unknown, followed: Set<string>, depth: number, required = false): JsonSchema {
    const open = new Set(followed);
    const schema = flatten(value, open, depth);
    const values = "const" in schema ? [schema.const] : list(schema.enum);
    const variants = list(schema.anyOf ?? schema.oneOf).map((variant) => convert(variant, open, depth + 1, required));
    const own = typesOf(schema, values).map((type) => ofType(type, schema, values, open, depth));
    const typed = variants.flatMap((variant) => (variant.anyOf as JsonSchema[] | undefined) ?? [variant]);
    const useVariants =
      typed.length > 0 && typed.every(({ type }) => type) && !own.some(({ properties }) => properties);
    const all = useVariants ? typed : own;
    const choices = required || all.length === 1 ? all : all.filter(({ type }) => type !== "null");
    return { ...(choices.length > 1 ? { anyOf: choices } : choices[0]), ...describe(schema, values) };
  }

  function ofType(type: string, schema: JsonSchema, values: unknown[], open: Set<string>, depth: number): JsonSchema {
    if (type === "object") return { type, ...members(schema, open, depth) };
    if (type === "array") {
      const items = schema.prefixItems ?? schema.items;
      return { type, items: convert(Array.isArray(items) ? { anyOf: items } : items, open, depth + 1) };
    }
    const words = values.filter((value) => typeof value === "string");
    // Gemini refuses an empty string in a list of values.
    return type === "string" && words.length > 0 && !words.includes("") ? { type, enum: words } : { type };
  }

  function members(schema: JsonSchema, open: Set<string>, depth: number): Partial<ObjectSchema> {
    const given = fields(schema.properties);
    const names = Object.keys(given);
    const required = names.filter((name) => list(schema.required).includes(name));
    const properties = names.map((name) => [name, convert(given[name], open, depth + 1, required.includes(name))]);
    return {
      ...(names.length > 0 && { properties: Object.fromEntries(properties) }),
      ...(required.length > 0 && { required }),
    };
  }

  // Providers take no choice at the top, so there every variant's arguments are offered, and none of them required.
  const open = new Set(["#"]);
  const top = flatten(root, open, 0);
  const variants = list(top.anyOf ?? top.oneOf).map((variant) => flatten(variant, open, 1).properties);
  const { properties } = merge([top, ...variants.map((properties) => ({ properties })), top]);
  return { type: "object", properties: {}, ...members({ properties, required: top.required }, open, 0) };
}
