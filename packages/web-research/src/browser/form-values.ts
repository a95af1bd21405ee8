// Compares what a card showed with what a page holds or sends.
import type { Field } from "./in-page-form.ts";
import type { Leaf } from "./request-values.ts";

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

// What scripts send with any request. It would tell a person nothing, and much of it is new each time.
const BOOKKEEPING =
  /(^| )(ids?|uuid|key|[cx]srf\w*|\w*token|nonce|\w*captcha|signature|hash|session|fingerprint|timestamp|ts|elapsed|ms|timezone|tz|locale|lang|language|version|jsonrpc|typename|url|referr?er|utm|agent|at)$|^(query|operation name|action|event)$/;
const ENVELOPE = /^(meta|metadata|context|client|device|browser|extensions|headers|analytics|tracking|telemetry)$/i;

const wordsOf = (name: string): string =>
  name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replace(/[^a-z\d]+/gi, " ")
    .trim()
    .toLowerCase();

/**
 * What JSON that carries the form says besides: a value that is no field's, and not `shown` otherwise. A sign-in is let
 * be, since the password that goes out is on no card.
 */
export function jsonAdditions(fields: Field[], rewrites: Rewrites, leaves: Leaf[], shown: string[]): Values {
  if (leaves.length === 0 || fields.some(({ kind }) => kind === "secret")) return new Map();
  const nameOf = ({ path }: Leaf): string => path.at(-1) ?? "";
  const said = leaves.filter(({ value }) => !NO.test(value));
  const entered = fields.filter(({ kind, values }) => kind !== "hidden" && filled(values).length > 0);
  const carried = entered.filter((field) => said.some(({ value }) => agrees([field], value)));
  const isNamed = said.some((leaf) =>
    fields.some((field) => field.name === nameOf(leaf) && agrees([field], leaf.value)),
  );
  if (!isNamed && carried.length <= entered.length / 2) return new Map();
  const isNew = ({ path, value }: Leaf): boolean =>
    !BOOKKEEPING.test(wordsOf(path.at(-1) ?? "")) &&
    !path.some((name) => ENVELOPE.test(name)) &&
    !shown.includes(value) &&
    !fields.some((field) => agrees([field], value));
  const added = new Set(said.filter(isNew).map(nameOf));
  const groups = Map.groupBy(leaves, nameOf)
    .entries()
    .filter(([name]) => added.has(name) && !rewrites.has(name));
  return new Map(groups.map(([name, group]) => [name, group.map(({ value }) => value)]));
}

/** Where the address of a picture or a script gives a field another value. Names such as `q` mean other things there. */
export function resourceDifferences(fields: Field[], rewrites: Rewrites, sent: Values): Values {
  const held = valuesOf(fields);
  const hasField = sent.entries().some(([name, values]) => filled(values).length > 0 && isSame(values, held.get(name)));
  const isAmount = (name: string): boolean => name.length > 2 && filled(held.get(name)).some(isNumber);
  const differences = scriptDifferences(fields, rewrites, sent, false);
  return new Map(differences.entries().filter(([name]) => hasField || isAmount(name)));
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
