import type { Fields } from "./wire.ts";

/** One value of a call's arguments, or a piece of one text, as Gemini streams them. */
export interface PartialArgument {
  jsonPath: string;
  stringValue?: string;
  numberValue?: number;
  boolValue?: boolean;
  nullValue?: unknown;
}

// `.name`, `[0]` or `['a name']`
const STEP = /\.([^.[]+)|\[(\d+)\]|\[(["'])(.*?)\3\]/g;

/** Puts the piece at its path, such as `$.items[0].text`. */
export function addArgument(args: Fields, piece: PartialArgument): void {
  const steps = [...piece.jsonPath.matchAll(STEP)].map(([, name, index, , quoted]) => name ?? quoted ?? Number(index));
  let at = args;
  for (const [depth, step] of steps.entries()) {
    if (step === "__proto__" || (Array.isArray(at) && !(Number(step) <= at.length))) return;
    const before = Object.hasOwn(at, step) ? at[step] : undefined;
    const next = steps[depth + 1];
    if (next === undefined) at[step] = valueIn(piece, before);
    else if (typeof before !== "object" || before === null) at[step] = typeof next === "number" ? [] : {};
    at = at[step] as Fields;
  }
}

function valueIn(piece: PartialArgument, before: unknown): unknown {
  if (piece.stringValue !== undefined) return (typeof before === "string" ? before : "") + piece.stringValue;
  return piece.numberValue ?? piece.boolValue ?? ("nullValue" in piece ? null : before);
}
