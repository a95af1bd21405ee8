import { isDeepStrictEqual } from "node:util";
import { joined, LyraError, say, type Text, type Words } from "@lyra/tool-schemas";
import type { Mode } from "./section.ts";

/** One item that an import adds (no `before`), removes (no `after`) or changes. */
export interface Difference<Item> {
  key: string;
  before?: Item;
  after?: Item;
}

export const keyed = <Item>(items: Item[], key: (item: Item) => string): Map<string, Item> =>
  new Map(items.map((item) => [key(item), item]));

/** As JSON, where an absent field and an undefined one are alike. */
export const same = (a: unknown, b: unknown): boolean =>
  isDeepStrictEqual(JSON.parse(JSON.stringify([a])), JSON.parse(JSON.stringify([b])));

/** `merge` only adds what is missing, and says which items it kept although they differ. */
export function differences<Item>(
  here: Map<string, Item>,
  there: Map<string, Item>,
  mode: Mode,
): { changes: Difference<Item>[]; kept: string[] } {
  const all = [...new Set([...there.keys(), ...here.keys()])]
    .map((key) => ({ key, before: here.get(key), after: there.get(key) }))
    .filter(({ before, after }) => !same(before, after));
  if (mode === "replace") return { changes: all, kept: [] };
  return {
    changes: all.filter(({ before }) => before === undefined),
    kept: all.filter(({ before, after }) => before !== undefined && after !== undefined).map(({ key }) => key),
  };
}

export function describe<Item>(changes: Difference<Item>[], words: (item: Item, key: string) => Words): Words[] {
  return changes.map(({ key, before, after }) => {
    if (after === undefined) return say`Remove ${words(before as Item, key)}`;
    return before === undefined ? say`Add ${words(after, key)}` : say`Change ${words(after, key)}`;
  });
}

/** A sentence for `leftOut`, if there is anything to name. */
export const naming = (what: Words, names: Text[]): Words[] =>
  names.length ? [say`${what}: ${joined(names, ", ")}`] : [];

export const keptLocally = (what: Words, keys: Text[]): Words[] =>
  naming(say`${what} that differ here, and stay so`, keys);

/** Compares by id, except that a merge also skips what is here under another id. */
export function compare<Item extends { id: string }>(
  [here, there]: [Item[], Item[]],
  mode: Mode,
  { noun, most, essence }: { noun: Words; most: number; essence(item: Item): string },
): { changes: Difference<Item>[]; leftOut: Words[] } {
  const known = new Set(mode === "merge" ? here.map(essence) : []);
  const fresh = there.filter((item) => !known.has(essence(item)));
  const { changes, kept } = differences(
    keyed(here, ({ id }) => id),
    keyed(fresh, ({ id }) => id),
    mode,
  );
  const total = mode === "merge" ? here.length + changes.length : fresh.length;
  if (total <= most) return { changes, leftOut: keptLocally(noun, kept) };
  throw new LyraError("too_large", say`${noun} would number ${total}, and the limit is ${most}. Delete some first.`);
}
