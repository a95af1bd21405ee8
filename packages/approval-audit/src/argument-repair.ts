import { isObject } from "@lyra/platform";

const DEEPEST = 16;

/** The value that `text` spells, if that is of the wanted JSON type. */
export function readAs(text: string, type: unknown): unknown {
  const word = text.trim().toLowerCase();
  if (type === "boolean") return /^(true|false)$/.test(word) ? word === "true" : undefined;
  if (type === "number" || type === "integer" || type === "int") {
    return /^-?\d+(\.\d+)?$/.test(word) && Math.abs(Number(word)) <= Number.MAX_SAFE_INTEGER ? Number(word) : undefined;
  }
  try {
    const value: unknown = JSON.parse(text);
    if (type === "array" || type === "tuple") return Array.isArray(value) ? value : undefined;
    return (type === "object" || type === "record") && isObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** The plain schemas that a schema allows, with references into `root` followed. */
function choices(schema: unknown, root: unknown, depth = 0): Record<string, unknown>[] {
  if (!isObject(schema) || depth > 4) return [{}];
  if (typeof schema.$ref === "string") {
    const path = schema.$ref.split("/").slice(1);
    const target = path.reduce((at, key) => (isObject(at) ? at[key] : undefined), root);
    return choices(target, root, depth + 1);
  }
  const members = schema.anyOf ?? schema.oneOf ?? schema.allOf;
  if (schema.type || !Array.isArray(members)) return [schema];
  return members.slice(0, 8).flatMap((member) => choices(member, root, depth + 1));
}

/** A copy of `given` with text decoded wherever a JSON Schema wants something else, and could not mean text. */
export function decodeBySchema(given: unknown, schema: unknown, root = schema, depth = 0): unknown {
  if (!isObject(schema) || depth > DEEPEST) return given;
  const allowed = choices(schema, root);
  const types = allowed.flatMap(({ type, properties, items }) => type ?? (properties ? "object" : items && "array"));
  const mayBeText = types.includes("string") || types.includes(undefined);
  const value =
    typeof given === "string" && !mayBeText
      ? (types.map((type) => readAs(given, type)).find((read) => read !== undefined) ?? given)
      : given;
  // Where several choices describe one part, it may be text in any of them.
  const part = (item: unknown, pick: (choice: Record<string, unknown>) => unknown): unknown => {
    const anyOf = allowed.map(pick).filter(isObject);
    return anyOf.length === 0 ? item : decodeBySchema(item, anyOf.length === 1 ? anyOf[0] : { anyOf }, root, depth + 1);
  };
  if (Array.isArray(value)) return value.map((item) => part(item, ({ items }) => items));
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [
      key,
      part(
        item,
        ({ properties, additionalProperties }) => (isObject(properties) && properties[key]) || additionalProperties,
      ),
    ]),
  );
}
