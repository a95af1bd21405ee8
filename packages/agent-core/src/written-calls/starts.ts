import { ARGUMENT_KEYS, callsIn, jsonAt, NAME_KEYS } from "./parse.ts";
import { NAMED_TAG, WRAPPER } from "./wrappers.ts";

const KEYS = [...NAME_KEYS, ...ARGUMENT_KEYS, "type", "id", "tool_calls?", "function_call"];
const NAMED = new RegExp(`^${NAMED_TAG}`);
const BARE_JSON = new RegExp(String.raw`^(?:\[\s*)?\{\s*["'](?:${KEYS.join("|")})["']`);
const TOOL_TAG = /^<([\w-]+)[>\s]/;
const CODE_LIKE = /^(?:\[|print\(|Action: ?)?(?:\w+\.)?([\w-]+)(?:\(|\s*\{|\s*\nAction Input)/;
const OPENINGS = ["functools[", "to=functions.", "functions.", "default_api.", "print(", "Action: "];
const UNFINISHED = /^(?:<[^\s>]*(?: \S*)?|<\|[^\n]*|\[\/?[\w.]*|[[{][[{\s]*(?:["']\w*)?)$/;
const AFTER_WRAPPER = /^\s*(?:$|[{[<]|```|\w+(?:[.:-]\w+)*[ \t]*(?:[{[(<\n]|json|$))/;

/** How far past its first character the start of a call can be told. */
export const LOOKAHEAD = 160;

export const isWrapped = (text: string): boolean => WRAPPER.test(text) || NAMED.test(text);

/** Whether a call may start here. With no wrapper, code-like text counts only at the start of a line. */
export function mayStartCall(text: string, tools: Set<string>, atLineStart: boolean): boolean {
  const name = TOOL_TAG.exec(text)?.[1] ?? (atLineStart ? CODE_LIKE.exec(text)?.[1] : undefined);
  return isWrapped(text) || BARE_JSON.test(text) || tools.has(name ?? "");
}

/** Whether more text could still make this the start of a call. */
export function isUndecided(text: string, tools: Set<string>, atLineStart: boolean): boolean {
  if (text.length >= LOOKAHEAD) return false;
  if (UNFINISHED.test(text)) return true;
  if (!atLineStart) return false;
  const opening = OPENINGS.find((word) => text.startsWith(word)) ?? "";
  const rest = text.slice(opening.length).replace(/^default_api\./, "");
  return [...OPENINGS, ...tools].some((word) => `${word}\nAction Input`.startsWith(rest) || word === rest.trimEnd());
}

/** Whether the whole rest of a reply, from where a call may start, is an attempt at one and not talk about one. */
export function isAttempt(text: string, tools: Set<string>): boolean {
  const wrapper = WRAPPER.exec(text)?.[0];
  const head = text.slice(0, 2 * LOOKAHEAD);
  // These two are also plain XML.
  if (wrapper && /^<tools?>/i.test(wrapper)) return firstTool(head, tools) !== undefined;
  if (wrapper) return !wrapper.startsWith("</") && AFTER_WRAPPER.test(head.slice(wrapper.length));
  if (NAMED.test(head)) return /^[^>]*>\s*(?:$|[{<])/.test(head);
  const tag = TOOL_TAG.exec(head)?.[1];
  if (tag) return /^<[^>]*(?:\/>|>\s*[<{])/.test(head) || text.includes(`</${tag}>`);
  if (!BARE_JSON.test(head)) return /^Action:|^[^(]*\{\s*"|\(\s*(?:\w+\s*[=:]|["'{]|\)+\]?\s*$)/.test(head);
  const json = jsonAt(text, 0);
  if (json) return callsIn(json.value)?.some(({ name }) => tools.has(name)) ?? false;
  return firstTool(head, tools) !== undefined;
}

export function firstTool(text: string, tools: Set<string>): string | undefined {
  return text.match(/[\w-]+/g)?.find((word) => tools.has(word));
}
