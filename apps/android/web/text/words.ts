// What the server says, in the reader's language.
import { escapeLine, spell, type Words } from "@lyra/tool-schemas/internal";
import { signal } from "@preact/signals";
import { language, optional, t } from "./translate.ts";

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

/** `words` in Chinese for a reader of it. Whatever showed the English is drawn again when the table has come. */
export function said(english: string, words?: Words): string {
  if (language.value !== "zh" || !words) return english;
  void loadWords();
  return spell(words, (phrase) => translated(phrase) ?? phrase);
}

/** A text that holds no content, such as the name of a finding, and so is its own phrase. */
export const fixed = (phrase: string): string => (phrase.includes("{") ? phrase : said(phrase, { phrase, values: [] }));

function aboutTool(kind: "name of" | "about", tool: string): string | undefined {
  const text = optional(`${kind} ${tool.replace(/^global_/, "")}`);
  return text && tool.startsWith("global_") ? t("In shared storage: {}", text) : text;
}

/** A tool of an MCP server keeps the name and the description that it came with. */
export const toolName = (tool: string): string => aboutTool("name of", tool) ?? escapeLine(tool);

export const toolDescription = (tool: string, english: string): string => aboutTool("about", tool) ?? english;
