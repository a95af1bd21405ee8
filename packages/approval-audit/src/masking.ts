/** Copies a JSON value with every known secret in its strings replaced. */
export type Mask = <Value>(value: Value) => Value;

const MASKED = "[secret]";
// Masking a shorter value would garble ordinary text, and give the value away by where it struck.
const SHORTEST_SECRET = 6;

export function mapStrings<Value>(value: Value, change: (text: string) => string): Value {
  if (typeof value === "string") return change(value) as Value;
  if (Array.isArray(value)) return value.map((item) => mapStrings(item, change)) as Value;
  if (typeof value !== "object" || value === null || "toJSON" in value) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapStrings(item, change)])) as Value;
}

export function createMask(secrets: string[]): Mask {
  const forms = secrets
    .filter((secret) => secret.length >= SHORTEST_SECRET)
    .flatMap((secret) => [secret, encodeURIComponent(secret.toWellFormed()), JSON.stringify(secret).slice(1, -1)]);
  const longestFirst = [...new Set(forms)].sort((a, b) => b.length - a.length);
  if (longestFirst.length === 0) return (value) => value;
  return (value) =>
    mapStrings(value, (text) => longestFirst.reduce((rest, form) => rest.replaceAll(form, MASKED), text));
}

/** Hides the named arguments' values whole. Arguments that never parsed may hold one anywhere. */
export function hideArguments(args: unknown, names: string[] = []): unknown {
  if (names.length === 0) return args;
  if (typeof args !== "object" || args === null || Array.isArray(args)) return MASKED;
  return Object.fromEntries(Object.entries(args).map(([key, value]) => [key, names.includes(key) ? MASKED : value]));
}
