import { isDeepStrictEqual } from "node:util";
import {
  type ConversationState,
  LyraError,
  type Output,
  type Plan,
  type Progress,
  riskAtMost,
  type SecretGuard,
  say,
  spell,
  type Text,
} from "@lyra/tool-schemas";

/** Gives a JSON value with every known secret in its strings replaced. The value itself is left as it is. */
export type Mask = <Value>(value: Value) => Value;

const MASKED = "[secret]";
// Masking a shorter value would garble ordinary text, and give the value away by where it struck.
const SHORTEST_SECRET = 6;

/** Copies only the parts that change, since a script's result can be a table of half a million rows. */
export function mapStrings<Value>(value: Value, change: (text: string) => string): Value {
  if (typeof value === "string") return change(value) as Value;
  if (typeof value !== "object" || value === null || "toJSON" in value) return value;
  const items = Array.isArray(value) ? value : Object.values(value);
  const mapped = items.map((item) => mapStrings(item, change));
  const isSame = mapped.every((item, at) => Object.is(item, items[at]));
  if (Array.isArray(value)) return (isSame ? value : mapped) as Value;
  // An instance of a class may hold text that was not looked at.
  if (isSame && Object.getPrototypeOf(value) === Object.prototype) return value;
  return Object.fromEntries(Object.keys(value).map((key, at) => [key, mapped[at]])) as Value;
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

const masksIn = (text: string): number => text.split(MASKED).length - 1;

function losesSecret(before: string, after: string, mask: Mask): boolean {
  const secretsIn = (text: string): number => masksIn(mask(text)) - masksIn(text);
  return masksIn(after) > masksIn(before) && secretsIn(after) < secretsIn(before);
}

function diffLosesSecret(diff: string, mask: Mask): boolean {
  const side = (sign: string): string =>
    diff
      .split("\n")
      .filter((line) => line.startsWith(sign))
      .join("\n");
  return diff.includes(MASKED) && losesSecret(side("-"), side("+"), mask);
}

const lostSecret = (where: Text): LyraError =>
  new LyraError("bad_arguments", say`This would replace a real key or password${where} with its mask.`, {
    instruction: MASK_NOTE,
  });

export function secretGuard(secrets: string[], mask: Mask): SecretGuard | undefined {
  if (formsOf(secrets).length === 0) return undefined;
  return {
    mask,
    holdsMask: (text) => text.includes(MASKED),
    refuseLoss(before, after, file) {
      if (losesSecret(before, after, mask)) throw lostSecret(say` in ${file}`);
    },
  };
}

/**
 * Refuses what a plan's preview shows to write the mask where a secret stood. Masked in its turn, it would hide that.
 * A script may write anywhere, also on a server, so it may not hold the mask once the model has had one to copy.
 */
export function refuseLostSecret({ preview, risk }: Plan, mask: Mask, { sawMask }: ConversationState): void {
  if (preview?.kind === "diff" && diffLosesSecret(preview.text, mask)) throw lostSecret("");
  if (sawMask && preview?.kind === "command" && preview.text.includes(MASKED) && !riskAtMost(risk, "sensitive"))
    throw new LyraError("bad_arguments", say`This could write the mask over a real key or password.`, {
      instruction: MASK_NOTE,
    });
}

/** Masks a call's output. Where a program has put the mask over a key after all, the diff and a warning say so. */
export function maskOutput(output: Output, mask: Mask, state: ConversationState): Output {
  const lost = output.file_changes?.filter(({ diff }) => diffLosesSecret(diff, mask)) ?? [];
  const unhide = (line: string): string =>
    mask(line) === line ? line : mask(line).replaceAll(MASKED, "[the real key]");
  const file_changes = output.file_changes?.map((change) =>
    lost.includes(change) ? { ...change, diff: change.diff.replace(/^-.*/gm, unhide) } : change,
  );
  const shown = { ...output, ...(file_changes && { file_changes }) };
  const masked = mask(shown);
  // Masking copies a warning's words, whether or not it changes them.
  const spelt = (one: Output): Output => ({ ...one, warning: spell(one.warning ?? "") });
  if (!isDeepStrictEqual(spelt(masked), spelt(shown))) state.sawMask = true;
  if (lost.length === 0) return masked;
  const files = lost.map(({ path }) => path).join(", ");
  return {
    ...masked,
    warning: say`A real key in ${files} was replaced with ${MASKED}. To get it back, undo this change.`,
  };
}

/** Hides the named arguments' values whole. Arguments that never parsed may hold one anywhere. */
export function hideArguments(args: unknown, names: string[] = []): unknown {
  if (names.length === 0) return args;
  if (typeof args !== "object" || args === null || Array.isArray(args)) return MASKED;
  return Object.fromEntries(Object.entries(args).map(([key, value]) => [key, names.includes(key) ? MASKED : value]));
}
