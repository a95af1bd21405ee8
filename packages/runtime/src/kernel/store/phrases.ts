// The owner's language, for what is said while no host is there to translate it. The host that has the translations
// stores them, so that the service needs no tables of its own.
import type { Database } from "@lyra/approval-audit/internal";
import { spell, type Text } from "@lyra/tool-schemas";
import { getMark, setMark } from "./marks.ts";

const MARK = "phrases";

/** Each `say` phrase, and what stands for it. A tool's name is under `name of <tool>`, shared with its twin. */
export type Phrases = Record<string, string>;

/** With none, it is English. */
export function storePhrases(database: Database, phrases: Phrases | undefined): void {
  // A write tells every open page to load its lists again.
  if (JSON.stringify(getMark(database, MARK)) !== JSON.stringify(phrases)) setMark(database, MARK, phrases);
}

/** Spells texts in the owner's language. A phrase that it lacks stays English, as all do if the store cannot be read. */
export function inOwnersLanguage(database: () => Database): (text: Text) => string {
  let phrases: Phrases = {};
  try {
    phrases = getMark<Phrases>(database(), MARK) ?? {};
  } catch {
    // That may be the very thing to tell of.
  }
  const stored = (key: string): string | undefined => (Object.hasOwn(phrases, key) ? phrases[key] : undefined);
  function nameTool(tool: string): string {
    const own = tool.replace(/^global_/, "");
    return `“${stored(`name of ${own}`) ?? own.replace(/_+/g, " ")}”`;
  }
  return (text) => spell(text, (phrase) => stored(phrase) || phrase, nameTool);
}
