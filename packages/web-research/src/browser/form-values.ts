// Compares what a card showed with what a page holds or sends.
import type { Field } from "./in-page-form.ts";

/** Values by the name that they are sent under. */
export type Values = Map<string, string[]>;

/** What a page was found to send in place of its fields' values. `any` is a token that it makes anew each time. */
export type Rewrites = Map<string, string[] | "any">;

/** The name under which a submission's URL is compared. */
export const ADDRESS = "\0address";
// An amount is shorter than this, and a token or a timestamp is not.
const SHORTEST_TOKEN = 10;

export const keyOf = ({ name, label }: Field): string => name || label;

const filled = (values: string[] = []): string[] =>
  values.filter(Boolean).map((value) => value.replace(/\r\n?/g, "\n"));

export const isSame = (one?: string[], other?: string[]): boolean =>
  JSON.stringify(filled(one).sort()) === JSON.stringify(filled(other).sort());

export function valuesOf(fields: Field[]): Values {
  const groups = Map.groupBy(fields, keyOf);
  return new Map(groups.entries().map(([key, group]) => [key, group.flatMap(({ values }) => values)]));
}

/** The fields that hold something else now, with what they hold. */
export function changedFields(before: Field[], now: Field[], rewrites: Rewrites): Values {
  const old = valuesOf(before);
  const current = valuesOf(now);
  const keys = [...new Set([...old.keys(), ...current.keys()])];
  const changed = keys.filter((key) => rewrites.get(key) !== "any" && !isSame(old.get(key), current.get(key)));
  return new Map(changed.map((key) => [key, current.get(key) ?? []]));
}

/** Where a submission differs from the form that it is most like. Nothing may be added, dropped or altered. */
export function submissionDifferences(fields: Field[], rewrites: Rewrites, sent: Values): Values {
  const candidates = new Set(fields.filter(({ name }) => sent.has(name)).map(({ form }) => form));
  const forms = new Set(fields.map(({ form }) => form).filter((form) => form >= 0));
  const results = [...(candidates.size > 0 ? candidates : forms.size === 1 ? forms : [-1])].map((form) => {
    const own = fields.filter((field) => field.form === form && form >= 0);
    const loose = fields.filter((field) => field.form < 0 && sent.has(field.name));
    const expected = new Map([...valuesOf(loose), ...valuesOf(own)]);
    // Pages hash passwords, and the card shows none.
    const secrets = fields.filter(({ kind }) => kind === "secret").map(keyOf);
    const differing = [...new Set([...sent.keys(), ...expected.keys()])].filter((name) => {
      const wanted = rewrites.get(name) ?? expected.get(name);
      const isClickPosition = !wanted && /(^|\.)[xy]$/.test(name);
      // Against a second click, pages disable the button, which then is not sent.
      if (!sent.has(name) && own.find((field) => field.name === name)?.isButton) return false;
      return wanted !== "any" && !isClickPosition && !secrets.includes(name) && !isSame(wanted, sent.get(name));
    });
    return new Map(differing.map((name) => [name, sent.get(name) ?? []]));
  });
  return results.reduce((best, other) => (other.size < best.size ? other : best));
}

const YES = /^(true|1|on|yes)$/i;
const NO = /^(false|0|off|no|)$/i;
const isNumber = (text: string): boolean => /^-?(0|[1-9]\d{0,11})(\.\d+)?$/.test(text);

/** Whether a script's spelling, such as `12.5` or `true`, says what the fields of one name do. */
function agrees(group: Field[], sent: string): boolean {
  const plain = (text: string): string => text.replace(/\s+/g, " ").trim();
  const ticks = group.filter(({ kind }) => kind === "tick");
  const ticked = ticks.flatMap(({ values }) => values);
  if (ticks.length > 0 && ticked.every((value) => NO.test(value)) && NO.test(sent)) return true;
  if (ticked.some((value) => YES.test(value) || (ticks.length === 1 && !NO.test(value))) && YES.test(sent)) return true;
  return group
    .flatMap(({ values, chosen = [] }) => [...values, ...chosen])
    .some(
      (value) =>
        plain(value) === plain(sent) ||
        (isNumber(value) && isNumber(sent) && Number(value) === Number(sent)) ||
        // The number of a card or an account, without the spaces that it is shown with.
        (sent.length >= SHORTEST_TOKEN && value.replace(/\s/g, "") === sent),
    );
}

/** Where a script's request gives a field's name another value. In JSON a name can stand for several things. */
export function scriptDifferences(fields: Field[], rewrites: Rewrites, sent: Values, isJson: boolean): Values {
  const named = Map.groupBy(fields, keyOf);
  // JSON has `order[amount]` and `order.amount` as an `amount` within something.
  const nested = Map.groupBy(isJson ? fields : [], ({ name }) => name.match(/[^[\].]+/g)?.at(-1));
  return new Map(
    sent.entries().filter(([name, values]) => {
      const rewritten = rewrites.get(name);
      if (rewritten) return rewritten !== "any" && !isSame(rewritten, values);
      const group = named.get(name) ?? nested.get(name) ?? [];
      if (group.some(({ kind }) => kind === "secret")) return false;
      // Other things are called as an empty field is, so only an amount counts against one.
      if (!group.some((field) => field.kind === "tick" || filled(field.values).length > 0))
        return group.some(({ kind }) => kind === "text") && values.every((one) => isNumber(one) && Number(one) !== 0);
      const isShown = (value: string): boolean => agrees(group, value);
      return !(isJson ? values.some(isShown) : values.every(isShown));
    }),
  );
}

/** Keeps what the page would have sent, for the next card to show. */
export function noteRewrites(rewrites: Rewrites, fields: Field[], differences: Values): void {
  for (const [name, values] of differences) {
    const before = rewrites.get(name);
    const isHidden = name !== ADDRESS && fields.every((field) => keyOf(field) !== name || field.kind === "hidden");
    const isToken = isHidden && values.join("").length >= SHORTEST_TOKEN;
    rewrites.set(name, before === "any" || (isToken && before && !isSame(before, values)) ? "any" : values);
  }
}
