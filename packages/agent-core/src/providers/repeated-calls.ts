import { parseJson } from "../json.ts";
import type { Reply } from "./wire.ts";

/** The values in a text that is several JSON objects in a row. */
function objectsIn(text: string): string[] {
  const objects: string[] = [];
  let [start, depth, inString] = [0, 0, false];
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (inString && character === "\\") at++;
    else if (character === '"') inString = !inString;
    else if (!inString && character === "{") depth++;
    else if (!inString && character === "}" && --depth === 0) {
      objects.push(text.slice(start, at + 1));
      start = at + 1;
    }
  }
  return [...objects, text.slice(start)].filter((object) => object.trim());
}

/** Objects that differ are left as they came, for the gate to refuse: to pick one would be a guess. */
function once(text: string): string {
  if (parseJson(text) !== undefined) return text;
  const values = objectsIn(text).map((object) => JSON.stringify(parseJson(object)));
  if (values.length < 2 || !values.every(Boolean)) return text;
  const [meant = "{}", ...others] = new Set(values.filter((value) => value !== "{}"));
  return others.length > 0 ? text : meant;
}

/** The calls as they were meant, where a server sent one twice, its arguments twice, or a `{}` beside them. */
export function withoutRepeats(calls: Reply["calls"]): Reply["calls"] {
  const settled = calls.map((call) => ({ ...call, arguments: once(call.arguments) }));
  const keys = settled.map((call) => JSON.stringify([call.id, call.name, call.arguments]));
  return settled.filter(({ id }, index) => !id || keys.indexOf(keys[index] ?? "") === index);
}
