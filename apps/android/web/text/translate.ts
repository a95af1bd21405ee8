import { computed, signal } from "@preact/signals";
import { stored } from "../stored.ts";
import type { CHINESE as FIRST } from "./zh/first.ts";
import type { CHINESE as LATER } from "./zh/later.ts";

/** English is the key, so a phrase with no translation does not compile. */
export type Phrase = keyof typeof FIRST | keyof typeof LATER;

export const chosenLanguage = stored<"auto" | "en" | "zh">("language", "auto");

const deviceLanguage = signal(navigator.language);
addEventListener("languagechange", () => {
  deviceLanguage.value = navigator.language;
});

export const language = computed(() => {
  if (chosenLanguage.value !== "auto") return chosenLanguage.value;
  return deviceLanguage.value.startsWith("zh") ? "zh" : "en";
});

const TABLES = { first: () => import("./zh/first.ts"), later: () => import("./zh/later.ts") };
const fetched: { first?: Promise<void>; later?: Promise<void> } = {};
const chinese = signal<Partial<Record<Phrase, string>>>({});

/** Resolves once that table is at hand, or at once for a reader of English. */
export async function loadChinese(table: keyof typeof TABLES): Promise<void> {
  if (language.peek() !== "zh") return;
  fetched[table] ??= TABLES[table]().then(({ CHINESE }) => {
    chinese.value = { ...chinese.peek(), ...CHINESE };
  });
  await fetched[table];
}

function inChinese(phrase: Phrase): string {
  const found = chinese.value[phrase];
  // Whatever showed the English is drawn again when the tables have come.
  if (found === undefined) void Promise.allSettled([loadChinese("first"), loadChinese("later")]);
  return found ?? phrase;
}

/** A phrase in the reader's language, with `values` in place of each `{}` in turn, or of `{1}`, `{2}` and so on. */
export function t(phrase: Phrase, ...values: (string | number | undefined)[]): string {
  let next = 0;
  const text = language.value === "zh" ? inChinese(phrase) : phrase;
  return text.replace(/\{(\d?)\}/g, (_, place) => String(values[place ? place - 1 : next++] ?? ""));
}

/** What only a reader of Chinese is shown, by a key that is no English text. */
export const optional = (key: string): string | undefined =>
  language.value === "zh" ? chinese.value[key as Phrase] : undefined;

/** The phrase for a name that the server gave, or the name itself if it is new. */
export function named(phrases: Record<string, Phrase>, name: string): string {
  const phrase = Object.hasOwn(phrases, name) && phrases[name];
  return phrase ? t(phrase) : name;
}

const locale = (): string => (navigator.language.startsWith(language.value) ? navigator.language : language.value);

/** A time, with as much of its date as is needed. */
export function when(time: string): string {
  const [date, now] = [new Date(time), new Date()];
  return date.toLocaleString(locale(), {
    ...(date.getFullYear() !== now.getFullYear() && { year: "numeric" }),
    ...(date.toDateString() !== now.toDateString() && { month: "short", day: "numeric" }),
    hour: "numeric",
    minute: "2-digit",
  });
}

export const compact = (count: number): string => count.toLocaleString(locale(), { notation: "compact" });

export const grouped = (count: number): string => count.toLocaleString(locale());
