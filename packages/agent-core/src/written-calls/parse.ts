import { isObject } from "@lyra/platform";
import { parseJson } from "../json.ts";
import type { Reply } from "../providers/wire.ts";
import { FILLER, NAMED_TAG } from "./wrappers.ts";

type Call = Reply["calls"][number];
type Found = { calls: Call[]; end: number } | undefined;

export const NAME_KEYS = ["name", "tool", "tool_name", "function", "action"];
export const ARGUMENT_KEYS = ["arguments", "parameters", "args", "input", "action_input", "tool_input"];

const NAME = new RegExp(String.raw`${NAMED_TAG}|([\w.-]+)(?::\d+)?`, "y");
// It cannot fail, so it never goes back to try the many other ways of reading a row of marks.
const BEFORE_JSON = /(?:\s|<[|｜][\w▁]+[|｜]>(?:commentary)?|\[CALL_ID\]\w+|\[ARGS\]|(?:```)?json)*/y;
const PARAMETER =
  /\s*(?:<(?:\w+:|｜\w+｜)?parameter(?:=| name=)["']?([\w.-]+)[^>]*>(.*?)<\/(?:\w+:|｜\w+｜)?parameter>|<arg_key>([\w.-]+)<\/arg_key>\s*<arg_value>(.*?)<\/arg_value>)/sy;
const CLOSING = /\s*<\/(?:\w+:|｜\w+｜)?(?:function|invoke|tool|tool_call)>/y;

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

const skip = (pattern: RegExp, text: string, at: number): number => at + (matchAt(pattern, text, at)?.[0].length ?? 0);

const toCall = (name: string, args: unknown): Call => ({
  name: name.replace(/^functions\./, ""),
  arguments: typeof args === "string" ? args : JSON.stringify(args ?? {}),
});

/** The JSON object or list that starts at `start`, and where it ends. */
export function jsonAt(text: string, start: number): { value: unknown; end: number } | undefined {
  let [depth, inString] = [0, false];
  for (let at = start; at < text.length; at++) {
    const char = text[at];
    if (char === '"') inString = !inString;
    else if (inString) at += Number(char === "\\");
    else if (char === "{" || char === "[") depth++;
    else if (char === "}" || char === "]") depth--;
    if (depth > 0) continue;
    const value = parseJson(text.slice(start, at + 1));
    return typeof value === "object" ? { value, end: at + 1 } : undefined;
  }
  return undefined;
}

/** The calls that a JSON value stands for. A key that no call has, such as `description`, makes it something else. */
export function callsIn(value: unknown): Call[] | undefined {
  if (Array.isArray(value)) {
    const each = value.map((item) => (isObject(item) ? callsIn(item) : undefined));
    return each.length > 0 && each.every((calls) => calls !== undefined) ? each.flat() : undefined;
  }
  if (!isObject(value)) return undefined;
  const inner = [value.tool_calls, value.tool_call, value.function_call, value.function].find(
    (item) => typeof item === "object",
  );
  if (inner) return callsIn(inner);
  const { id: _id, type: _type, tool_call_id: _callId, ...fields } = value;
  const nameKey = NAME_KEYS.find((key) => typeof fields[key] === "string");
  const argumentKey = ARGUMENT_KEYS.find((key) => key in fields);
  if (!nameKey || Object.keys(fields).length > (argumentKey ? 2 : 1)) return undefined;
  return [toCall(String(fields[nameKey]), argumentKey && fields[argumentKey])];
}

function jsonCalls(text: string, at: number): Found {
  const json = jsonAt(text, at);
  const calls = callsIn(json?.value);
  return json && calls && { calls, end: json.end };
}

/** A name, then its arguments as JSON or as tags. Those in tags are all text, which the gate reads by the schema. */
function namedCall(text: string, start: number): Found {
  const named = matchAt(NAME, text, start);
  if (!named) return undefined;
  const name = named[1] ?? named[2] ?? "";
  let at = start + named[0].length;
  const brace = skip(BEFORE_JSON, text, at);
  const json = text[brace] === "{" ? jsonAt(text, brace) : text[at] === "[" && jsonAt(text, at);
  if (json) {
    const end = skip(CLOSING, text, skip(/\s*```/y, text, json.end));
    return { calls: [toCall(name, json.value)], end };
  }
  const entries: [string, string][] = [];
  for (let found = matchAt(PARAMETER, text, at); found; found = matchAt(PARAMETER, text, at)) {
    // One line end on each side belongs to the tags.
    entries.push([found[1] ?? found[3] ?? "", (found[2] ?? found[4] ?? "").replace(/^\r?\n|\r?\n$/g, "")]);
    at += found[0].length;
  }
  const end = skip(CLOSING, text, at);
  return end > at ? { calls: [toCall(name, Object.fromEntries(entries))], end } : undefined;
}

/** The calls in a text that holds whole calls and nothing else. Any doubt gives nothing, so that none of them runs. */
export function parseCalls(text: string): Call[] | undefined {
  const calls: Call[] = [];
  for (let at = skip(FILLER, text, 0); at < text.length; ) {
    const found = jsonCalls(text, at) ?? namedCall(text, at);
    if (!found) return undefined;
    for (const call of found.calls) calls.push(call);
    at = skip(FILLER, text, found.end);
  }
  return calls.length > 0 ? calls : undefined;
}
