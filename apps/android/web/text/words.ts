// What the server says, in the reader's language.
import { spell, type Text, type Words } from "@lyra/tool-schemas";
import { signal } from "@preact/signals";
import { actionName } from "./tools.ts";
import { language, optional } from "./translate.ts";

const table = signal<Record<string, string>>({});
let fetched: Promise<void> | undefined;

/** Resolves once the server's phrases are at hand, or cannot be had; at once for a reader of English. */
export async function loadWords(): Promise<void> {
  if (language.peek() !== "zh") return;
  fetched ??= import("./zh/server.ts").then(
    ({ CHINESE }) => {
      table.value = CHINESE;
    },
    () => {
      fetched = undefined;
    },
  );
  await fetched;
}

const translated = (phrase: string): string | undefined =>
  Object.hasOwn(table.value, phrase) ? table.value[phrase] : undefined;

const nameTool = (tool: string): string => `“${actionName(tool)}”`;

/** The text, in Chinese for a reader of it. Whatever showed the English is drawn again when the table has come. */
export function said(text: Text): string {
  if (language.value !== "zh" || typeof text === "string") return spell(text, undefined, nameTool);
  void loadWords();
  return spell(text, (phrase) => translated(phrase) ?? optional(phrase) ?? phrase, nameTool);
}

/** A text that comes with no words, if all of it is phrases that take no values, such as why a tool is unavailable. */
function whole(text: string): string | undefined {
  if (text.includes("{}")) return undefined;
  const phrase = Object.keys(table.value).find((start) => start.endsWith(".") && text.startsWith(`${start} `));
  const rest = phrase && whole(text.slice(phrase.length + 1));
  return translated(text) ?? (phrase && rest && translated(phrase) + rest);
}

/** As `said`, for a text that may have no words since it never holds content. */
export function fixed(english: string, words?: Words): string {
  if (language.value !== "zh" || words) return said(words ?? english);
  void loadWords();
  return whole(english) ?? english;
}

/** An error. One that cannot be translated is led by a line for its code. */
export function explained(english: string, code = "failed", words?: Words): string {
  const text = fixed(english, words);
  return text === english ? (optional(`error ${code}`) ?? optional("error failed") ?? "") + english : text;
}
