import { clip } from "@lyra/platform";
import { say, type Words } from "@lyra/tool-schemas";
import { ADDRESS, isSame, keyOf, type Rewrites, type Values, valuesOf } from "../browser/form-values.ts";
import type { Field, Form } from "../browser/in-page-form.ts";

const MASK = "••••••";
const LONGEST_LABEL = 80;
const LONGEST_HIDDEN = 200;

/** In quotes, so that no value passes for a line of the card. */
const quoted = (values: string[], longest = Number.POSITIVE_INFINITY): string =>
  values.map((value) => JSON.stringify(clip(value, longest))).join(", ") || '""';
const tidy = (label: string): string => clip(label.replace(/\s+/g, " "), LONGEST_LABEL);

function lineOf({ label: text, kind, values, chosen = [] }: Field): Words {
  const label = tidy(text);
  if (kind === "secret") return say`- ${label}: ${MASK}`;
  if (kind === "hidden") return say`- ${label} (hidden): ${quoted(values, LONGEST_HIDDEN)}`;
  if (kind === "tick") return say`- ${label}: ${values[0] === "on" ? "✓" : `✓ (${quoted(values)})`}`;
  const isCoded = kind === "choice" && !isSame(values, chosen);
  return say`- ${label}: ${isCoded ? `${quoted(chosen)} (${quoted(values)})` : quoted(values)}`;
}

/** The lines of a card that give a form's values. Empty fields are left out. */
export function formLines({ fields, submission }: Form, rewrites: Rewrites): Words[] {
  const held = valuesOf(fields);
  // What a page works out beside a password may be its hash or an encoding of it.
  const isDerived = (key: string, values: string[]): boolean =>
    fields.some(({ kind }) => kind === "secret") &&
    fields.every((field) => keyOf(field) !== key || field.kind === "hidden") &&
    /\p{L}/u.test(values.join(""));
  const rewritten = new Map(
    rewrites
      .entries()
      .filter(([key, values]) => values === "any" || isDerived(key, values) || !isSame(values, held.get(key))),
  );
  const lines = fields.filter((field) => field.values.some(Boolean) && !rewritten.has(keyOf(field))).map(lineOf);
  for (const [key, values] of rewritten) {
    const field = fields.find((candidate) => keyOf(candidate) === key);
    const label = tidy(field?.label ?? key);
    const longest = field && field.kind !== "hidden" ? undefined : LONGEST_HIDDEN;
    if (values === "any") lines.push(say`- ${label} (hidden): a new value that the page makes each time`);
    else if (key === ADDRESS) lines.push(say`The page sends it to ${quoted(values, 300)} instead.`);
    else if (field?.kind === "secret" || isDerived(key, values)) lines.push(say`- ${label}: ${MASK}`);
    else lines.push(say`- ${label}: ${quoted(values, longest)}, which the page sets as it sends`);
  }
  if (lines.length === 0) return [];
  return [submission ? say`The form is sent with:` : say`The page may send these fields:`, ...lines];
}

/** Differences as the model is told them. It gets no value that the page does not show. */
export function describeDifferences(fields: Field[], differences: Values): string {
  const held = valuesOf(fields);
  const parts = [...differences].map(([key, values]) => {
    if (key === ADDRESS) return "the form's address is another";
    const field = fields.find((candidate) => keyOf(candidate) === key);
    const label = JSON.stringify(tidy(field?.label ?? key));
    if (!field) return `${label} was added`;
    if (field.kind === "hidden" || field.kind === "secret") return `the hidden value of ${label} changed`;
    return `${label} went from ${quoted(held.get(key) ?? [], 200)} to ${quoted(values, 200)}`;
  });
  return clip(parts.join("; "), 1500);
}
