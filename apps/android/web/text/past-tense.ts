// Every plan's summary starts with a verb in the imperative, so one rule says of any tool what it did.
import type { Text } from "@lyra/tool-schemas";

const IRREGULAR = new Map(
  [
    "build built, cancel cancelled, drop dropped, find found, forget forgot, get got, give gave, hide hid, keep kept",
    "flag flagged, leave left, let let, make made, put put, read read, redo redid, reset reset, run ran, send sent",
    "set set, speak spoke, split split, stop stopped, take took, tap tapped, undo undid, write wrote",
    "begin began, go went, have had, say said, see saw, unset unset, withdraw withdrew",
  ].flatMap((line) => line.split(", ").map((pair) => pair.split(" ") as [string, string])),
);

function pastOf(verb: string): string {
  const lower = verb.toLowerCase();
  const past = IRREGULAR.get(lower) ?? `${lower.replace(/(?<=[^aeiou])y$/, "i").replace(/e$/, "")}ed`;
  return verb.charAt(0) + past.slice(1);
}

const withPastVerb = (sentence: string): string => sentence.replace(/^[A-Za-z][a-z]+(?=[ :]|$)/, pastOf);

/** Content is never changed, but for a summary that is all one string. */
export function inPastTense(text: Text): Text {
  if (typeof text === "string") return withPastVerb(text);
  const { phrase, values, joins } = text;
  if (!joins && !phrase.startsWith("{}")) return { ...text, phrase: withPastVerb(phrase) };
  // "Delete 3 files, move 1 file" has a verb in each part, and a saved script's summary starts with its name.
  const first = values.findIndex((value) => typeof value !== "string");
  const hasVerb = (at: number): boolean => at === first || (!!joins && (phrase === ", " || phrase === "; "));
  return {
    ...text,
    values: values.map((value, at) => (typeof value !== "string" && hasVerb(at) ? inPastTense(value) : value)),
  };
}
