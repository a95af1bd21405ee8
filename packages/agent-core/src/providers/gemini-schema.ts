import { isObject } from "@lyra/platform";
import type { JsonSchema } from "@lyra/tool-schemas";

const TYPES = new Set(["string", "number", "integer", "boolean", "array", "object"]);
// References can multiply a small schema without end, so only so many are followed.
const MOST_REFERENCES = 200;
// Gemini has refused an object with no properties, and the gate takes JSON text for one.
const OBJECT_AS_TEXT = { type: "string", description: "A JSON object, written as text." };

/** A tool's arguments in the subset of OpenAPI 3.0 that Gemini takes, or nothing if it has none. */
export function geminiParameters(root: JsonSchema): JsonSchema | undefined {
  let references = 0;

  function convert(node: unknown, followed: string[]): JsonSchema {
    if (!isObject(node)) return { type: "string" };
    const { $ref, allOf, ...rest } = node;
    if (typeof $ref === "string") {
      if (followed.includes($ref) || ++references > MOST_REFERENCES) return OBJECT_AS_TEXT;
      return convert({ ...lookUp(root, $ref), ...rest, allOf }, [...followed, $ref]);
    }
    const child = (value: unknown): JsonSchema => convert(value, followed);
    const listed = [node.type ?? []].flat();
    const types = listed.filter((type) => TYPES.has(String(type)));
    const union = node.anyOf ?? node.oneOf;
    const choices: unknown[] = Array.isArray(union) && !node.properties ? union : [];
    const variants = types.length > 1 ? types.map((type) => ({ ...rest, type, description: undefined })) : choices;
    const real = variants.filter((variant) => !(isObject(variant) && variant.type === "null"));
    const notes = {
      ...(typeof node.description === "string" && { description: node.description }),
      ...((listed.includes("null") || real.length < variants.length) && { nullable: true }),
    };
    if (Array.isArray(allOf) && allOf.length > 0) {
      const parts = [...allOf.map(child), ...(node.properties ? [child(rest)] : [])];
      return { ...parts.reduce(merge), ...notes };
    }
    const forms = real.map(child).filter((form) => form !== OBJECT_AS_TEXT);
    if (forms.length > 0) return { ...(forms.length > 1 ? { anyOf: forms } : forms[0]), ...notes };
    const schema = real.length > 0 ? OBJECT_AS_TEXT : plain(node, types[0], child);
    if (schema !== OBJECT_AS_TEXT) return { ...schema, ...notes };
    return notes.description
      ? { ...schema, ...notes, description: `${notes.description} ${schema.description}` }
      : schema;
  }

  const schema = convert(root, ["#"]);
  return schema.properties ? schema : undefined;
}

function lookUp(root: JsonSchema, reference: string): JsonSchema {
  const keys = reference.split("/").slice(1);
  const found = keys.reduce<unknown>(
    (at, key) => (isObject(at) ? at[key.replaceAll("~1", "/").replaceAll("~0", "~")] : undefined),
    root,
  );
  return isObject(found) ? found : {};
}

function merge(first: JsonSchema, second: JsonSchema): JsonSchema {
  if (!first.properties || !second.properties) return first.properties ? first : second;
  const required = [...new Set([first.required ?? [], second.required ?? []].flat())];
  return { ...first, properties: { ...first.properties, ...second.properties }, required };
}

/** Gemini wants a type everywhere, `items` in each array, only text in an `enum`, and no required stranger. */
function plain(node: JsonSchema, stated: unknown, child: (value: unknown) => JsonSchema): JsonSchema {
  const values = ("const" in node ? [node.const] : [node.enum ?? []].flat()).filter((value) => value !== null);
  const guessed = node.properties ? "object" : node.items ? "array" : typeof (values[0] ?? "");
  const type = stated ?? guessed;
  if (type === "array") return { type, items: child(node.items) };
  if (type === "string" && values.length > 0) return { type, enum: values.map(String).filter(Boolean) };
  if (type === "string" && node.format === "date-time") return { type, format: node.format };
  const entries = type === "object" && isObject(node.properties) ? Object.entries(node.properties) : [];
  if (entries.length === 0) return type === "object" ? OBJECT_AS_TEXT : { type };
  const required = entries.map(([name]) => name).filter((name) => [node.required].flat().includes(name));
  const properties = Object.fromEntries(entries.map(([name, value]) => [name, child(value)]));
  return { type, properties, ...(required.length > 0 && { required }) };
}
