import { computed } from "@preact/signals";
import { stored } from "../stored.ts";
import { CHINESE } from "./chinese.ts";

/** English is the key, so a phrase with no translation does not compile. */
export type Phrase = keyof typeof CHINESE;

export const chosenLanguage = stored<"auto" | "en" | "zh">("language", "auto");

export const language = computed(() => {
  if (chosenLanguage.value !== "auto") return chosenLanguage.value;
  return navigator.language.startsWith("zh") ? "zh" : "en";
});

/** A phrase in the reader's language, with `value` in place of its `{}`. */
export function t(phrase: Phrase, value: string | number = ""): string {
  return (language.value === "zh" ? CHINESE[phrase] : phrase).replace("{}", () => String(value));
}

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
