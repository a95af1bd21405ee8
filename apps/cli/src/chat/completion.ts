import { readdirSync } from "node:fs";
import { fold } from "@lyra/platform";
import type { Places } from "@lyra/runtime";
import { locate } from "./attachments.ts";

/** What the end of the draft may be the start of. Each option is to stand in place of `typed`. */
export interface Completion {
  typed: string;
  options: string[];
}

/** Completes a /command at the start of the draft, or an @file at its end. */
export function complete(draft: string, commands: string[], places: Places): Completion {
  if (/^\/[\p{L}\p{N}_-]*$/u.test(draft)) return starting(draft, commands);
  const [, folder = "", name] = /(?<![\w.])@([^@\n]*\/)?([^@/\n]*)$/.exec(draft.slice(-300)) ?? [];
  return name === undefined ? { typed: "", options: [] } : starting(name, entries(locate(folder, places), name));
}

function starting(typed: string, words: string[]): Completion {
  return { typed, options: words.filter((word) => fold(word).startsWith(fold(typed))) };
}

function entries(folder: string, typed: string): string[] {
  try {
    return readdirSync(folder, { withFileTypes: true })
      .filter(({ name }) => typed.startsWith(".") || !name.startsWith("."))
      .map((entry) => entry.name + (entry.isDirectory() ? "/" : ""));
  } catch {
    return [];
  }
}

/** The longest start that all the options share. */
export function commonStart([first = "", ...others]: string[]): string {
  const letters = [...first];
  while (!others.every((option) => option.startsWith(letters.join("")))) letters.pop();
  return letters.join("");
}
