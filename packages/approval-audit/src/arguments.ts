import { clip, isObject, jsonProblem } from "@lyra/platform";
import { inputJsonSchema, isZodSchema, LyraError, type Tool } from "@lyra/tool-schemas";
import { decodeBySchema, readAs } from "./argument-repair.ts";

type Fields = Record<string, unknown>;

interface Issue {
  code: string;
  path: PropertyKey[];
  message: string;
  expected?: string;
  /** For a union, why each of its members did not fit. */
  errors?: Issue[][];
}

/** Reads arguments that came as text. No text means no arguments, and a code fence around them is dropped. */
export function decodeArguments(raw: unknown): Fields {
  let value = raw ?? {};
  try {
    if (typeof value === "string") value = JSON.parse(value.trim().replace(/^```(?:json)?|```$/gi, "") || "{}");
    // Some small models encode the object twice.
    if (typeof value === "string" && value.startsWith("{")) value = JSON.parse(value);
  } catch (error) {
    throw new LyraError(
      "bad_arguments",
      `The arguments are not valid JSON (${jsonProblem(error)}). Send one JSON object.`,
    );
  }
  if (!isObject(value)) throw new LyraError("bad_arguments", 'The arguments must be one JSON object: {"name": value}.');
  return value;
}

/** Checks arguments against the tool's schema, after repairing the mistakes that can mean only one thing. */
export function parseArguments(tool: Tool, args: Fields): unknown {
  const { input } = tool;
  if (!isZodSchema(input)) return decodeBySchema(withoutOptionalNulls(args, input.required), input);
  let value = args;
  let parsed = input.safeParse(value);
  // One repair can reveal the next mistake, as when a refinement runs only on well-typed fields.
  for (let round = 0; !parsed.success && round < 5; round++) {
    value = structuredClone(value);
    if (!parsed.error.issues.map((issue) => repair(value, issue)).includes(true)) break;
    parsed = input.safeParse(value);
  }
  const problems = parsed.success
    ? droppedKeys(value, parsed.data)
    : parsed.error.issues.map((issue) => explain(value, issue));
  if (problems.length === 0) return parsed.data;
  throw new LyraError("bad_arguments", `${clip(problems.slice(0, 5).join("; "), 1000)}.`, {
    instruction: signature(tool),
  });
}

function withoutOptionalNulls(args: Fields, required: unknown): Fields {
  const isRequired = (key: string): boolean => Array.isArray(required) && required.includes(key);
  return Object.fromEntries(Object.entries(args).filter(([key, value]) => value !== null || isRequired(key)));
}

function locate(args: Fields, path: PropertyKey[]): { parent: unknown; key: string; value: unknown } {
  const step = (at: unknown, key: PropertyKey): unknown => (at as Fields | undefined)?.[String(key)];
  const parent = path.slice(0, -1).reduce(step, args);
  const key = String(path.at(-1));
  return { parent, key, value: step(parent, key) };
}

function repair(args: Fields, { path, expected, errors = [] }: Issue): boolean {
  const { parent, key, value } = locate(args, path);
  if (typeof parent !== "object" || parent === null || path.length === 0) return false;
  if (value === null) return isObject(parent) && delete parent[key];
  const types = [expected, ...errors.flat().map((inner) => inner.path.length === 0 && inner.expected)];
  const isId = expected === "string" && /(^|_)id$/.test(key) && Number.isSafeInteger(value);
  const readings = typeof value === "string" ? types.map((type) => readAs(value, type)) : isId ? [String(value)] : [];
  const meant = readings.find((reading) => reading !== undefined);
  return meant !== undefined && Reflect.set(parent, key, meant);
}

function explain(args: Fields, issue: Issue): string {
  const message = issue.message.replace(/^Invalid input: |\.$/g, "").replace("Unrecognized key", "Unknown argument");
  if (issue.path.length === 0) return message;
  const name = issue.path.join(".");
  return locate(args, issue.path).value === undefined && issue.code !== "custom"
    ? `${name} is missing`
    : `${name}: ${message}`;
}

/** A plain `z.object` drops keys that it does not know, which would hide a model's mistake from it. */
function droppedKeys(given: Fields, parsed: unknown): string[] {
  if (!isObject(parsed)) return [];
  const dropped = Object.keys(given).filter((key) => given[key] != null && !(key in parsed));
  return dropped.map((key) => `Unknown argument: "${key}"`);
}

function signature(tool: Tool): string {
  const { properties, required } = inputJsonSchema(tool);
  const names = Object.keys(properties ?? {}).map((name) =>
    Array.isArray(required) && required.includes(name) ? name : `${name}?`,
  );
  return `${tool.name} takes ${names.join(", ") || "no arguments"}.`;
}
