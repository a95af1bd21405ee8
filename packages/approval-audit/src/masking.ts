import { LyraError, type Plan, type Progress } from "@lyra/tool-schemas";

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

/** The ways in which the secrets may be spelt, longest first. */
function formsOf(secrets: string[]): string[] {
  const forms = secrets
    .filter((secret) => secret.length >= SHORTEST_SECRET)
    .flatMap((secret) => [secret, encodeURIComponent(secret.toWellFormed()), JSON.stringify(secret).slice(1, -1)]);
  return [...new Set(forms)].sort((a, b) => b.length - a.length);
}

export function createMask(secrets: string[]): Mask {
  const longestFirst = formsOf(secrets);
  if (longestFirst.length === 0) return (value) => value;
  return (value) =>
    mapStrings(value, (text) => longestFirst.reduce((rest, form) => rest.replaceAll(form, MASKED), text));
}

/** The length of the longest end of `text` that is the start of `form`, and not all of it. */
function overlap(text: string, form: string): number {
  let length = Math.min(form.length - 1, text.length);
  while (length > 0 && !text.endsWith(form.slice(0, length))) length--;
  return length;
}

/** Masks progress. Live output can break in the middle of a secret, so an end that may start one waits for more. */
export function maskProgress(
  secrets: string[],
  mask: Mask,
  report?: (update: Progress) => void,
): { progress(update: Progress): void; flush(): void } {
  let held = "";
  return {
    progress(update) {
      if (!update.output) return report?.(mask(update));
      const text = mask(held + update.output);
      const end = text.length - Math.max(0, ...formsOf(secrets).map((form) => overlap(text, form)));
      held = text.slice(end);
      report?.({ ...mask(update), output: text.slice(0, end) });
    },
    flush() {
      if (held) report?.({ output: held });
    },
  };
}

/** Ends a message in which a secret was masked, since the mask cannot be quoted back. */
export const MASK_NOTE = `${MASKED} stands for a value that is kept from you. Edit around it.`;

/** Refuses a change that writes the mask where a secret stood. Its diff, being masked too, would not show the loss. */
export function refuseLostSecret({ preview }: Plan, mask: Mask): void {
  if (preview?.kind !== "diff" || !preview.text.includes(MASKED)) return;
  const side = (sign: string): string =>
    preview.text
      .split("\n")
      .filter((line) => line.startsWith(sign))
      .join("\n");
  const masksIn = (text: string): number => text.split(MASKED).length;
  const [removed, added] = [side("-"), side("+")];
  if (masksIn(added) > masksIn(removed) && mask(removed) !== removed) {
    throw new LyraError("bad_arguments", `This would replace a real key or password with its mask. ${MASK_NOTE}`);
  }
}

/** Hides the named arguments' values whole. Arguments that never parsed may hold one anywhere. */
export function hideArguments(args: unknown, names: string[] = []): unknown {
  if (names.length === 0) return args;
  if (typeof args !== "object" || args === null || Array.isArray(args)) return MASKED;
  return Object.fromEntries(Object.entries(args).map(([key, value]) => [key, names.includes(key) ? MASKED : value]));
}
