// QuickJS has no Intl, and its toLocaleString ignores the locale. Both are passed to the host's, which knows the device's.

const FORMATTERS: Record<string, string[]> = {
  Collator: ["compare"],
  DateTimeFormat: ["format", "formatToParts", "formatRange"],
  DisplayNames: ["of"],
  ListFormat: ["format", "formatToParts"],
  NumberFormat: ["format", "formatToParts", "formatRange"],
  PluralRules: ["select"],
  RelativeTimeFormat: ["format", "formatToParts"],
};
const DATE_METHODS = ["toLocaleString", "toLocaleDateString", "toLocaleTimeString"] as const;
const MOST_CACHED = 100;
const LONGEST_REQUEST = 100_000;

/** Runs inside the sandbox, and is given `formatWithIntl`. */
export const INTL_PRELUDE = `(host) => {
  const { parse, stringify } = JSON;
  // Numbers go as text, since JSON has no NaN and no BigInt.
  const pack = (value) =>
    value instanceof Date || typeof value === "number" ? { number: String(+value) }
    : typeof value === "bigint" ? String(value)
    : value;
  function ask(kind, locales, options, method, values) {
    const { value, name, message } = parse(host(stringify([kind, locales, options, method, values.map(pack)])));
    if (message === undefined) return value;
    throw new (name === "TypeError" ? TypeError : RangeError)(message);
  }
  const define = (on, name, value) => Object.defineProperty(on, name, { value, writable: true, configurable: true });
  define(globalThis, "Intl", {});
  for (const [kind, methods] of Object.entries(${JSON.stringify(FORMATTERS)})) {
    Intl[kind] = function (locales, options) {
      const bound = (method) => [method, (...values) => ask(kind, locales, options, method, values.slice(0, 2))];
      return Object.fromEntries([...methods, "resolvedOptions"].map(bound));
    };
  }
  for (const method of ${JSON.stringify(DATE_METHODS)}) {
    define(Date.prototype, method, function (locales, options) {
      return ask("Date", locales, options, method, [this]);
    });
  }
  for (const { prototype } of [Number, BigInt]) {
    define(prototype, "toLocaleString", function (locales, options) {
      return ask("NumberFormat", locales, options, "format", [this.valueOf()]);
    });
  }
  define(String.prototype, "localeCompare", function (other, locales, options) {
    return ask("Collator", locales, options, "compare", [String(this), String(other)]);
  });
}`;

type Formatter = Record<string, (...values: unknown[]) => unknown>;
type Constructors = Record<string, new (locales: unknown, options: unknown) => Formatter>;

const cached = new Map<string, Formatter>();

function format(request: string): unknown {
  if (request.length > LONGEST_REQUEST) throw new RangeError("The text is too long to format or compare by locale.");
  const [kind, givenLocales, givenOptions, method, packed] = JSON.parse(request);
  const locales = givenLocales ?? undefined;
  const options = givenOptions ?? undefined;
  const values = packed.map((value?: { number?: string }) =>
    value?.number ? Number(value.number) : (value ?? undefined),
  );
  const ofDate = kind === "Date" && DATE_METHODS.find((name) => name === method);
  if (ofDate) return new Date(values[0])[ofDate](locales, options);
  const Kind = Object.hasOwn(FORMATTERS, kind) && (Intl as unknown as Constructors)[kind];
  if (!Kind || (method !== "resolvedOptions" && !FORMATTERS[kind]?.includes(method)))
    throw new TypeError("Scripts do not have this part of Intl.");
  const key = JSON.stringify([kind, locales, options]);
  if (cached.size >= MOST_CACHED) cached.clear();
  const formatter = cached.get(key) ?? new Kind(locales, options);
  cached.set(key, formatter);
  return formatter[method]?.(...values);
}

/** Answers one request of `INTL_PRELUDE`. */
export function formatWithIntl(request: string): string {
  try {
    return JSON.stringify({ value: format(request) });
  } catch (error) {
    const { name, message } = error as Error;
    return JSON.stringify({ name, message });
  }
}
