import type { Message } from "@lyra/agent-core";
import { fold, splitChinese } from "@lyra/platform";
import { isNote } from "../undo-notes.ts";

const AROUND = 120;
// Accents, and the vowel signs that Arabic and Hebrew mostly leave out. In other scripts a mark is part of its letter.
const OPTIONAL_MARKS = /(?=\p{Mn})[\u0300-\u036f\u0591-\u05c7\u064b-\u0670]|\u0640/gu;
// Slow to make, so it waits for its first use.
const punctuationAround = (): RegExp =>
  /^[\p{Ps}\p{Pi}'¿¡]+(?=\p{L})|(?<=[\p{L}\p{M}\p{N}])[\p{Pe}\p{Pf}\p{Term}']+$/gu;

/** The names of what the person attached to a message. */
export function attachedNames({ attachments = [], media = [] }: Omit<Message & { role: "user" }, "role">): string[] {
  const names = [...media, ...attachments].flatMap(({ name }) => (name && !isNote(name) ? name : []));
  return [...new Set(names)];
}

/** What a search finds a message by: also its files' names, and a call's question and its answer. Changing this needs a migration. */
export function searchedText(message: Message): string {
  const linesOf = (parts: unknown[]): string => parts.filter((part) => part && typeof part === "string").join("\n");
  if (message.role === "summary") return "";
  if (message.role === "tool") return linesOf([Object(message.result.content).answer]);
  if (message.role === "user") return linesOf([message.content, ...attachedNames(message)]);
  return linesOf([message.content, ...(message.calls ?? []).map((call) => Object(call.arguments).question)]);
}

/** Text as it is indexed and searched: no letter case, width or accents. Changing this needs a migration. */
export function searchForm(text: string): string {
  const plain = fold(text).normalize("NFD").replace(OPTIONAL_MARKS, "").normalize("NFC");
  const letters = plain.replaceAll("ß", "ss").replaceAll("ς", "σ").replaceAll("ı", "i");
  return letters.replace(/[‘’]/g, "'").replaceAll("\0", " ");
}

/** The words of a query, without the quotes, brackets and commas that people put around them. */
export function searchWords(query: string): string[] {
  const words = searchForm(query).split(/[\s,、。;"“”「」]+/u);
  return [
    ...new Set(
      words
        .map((word) => word.replace(punctuationAround(), ""))
        .flatMap(splitChinese)
        .filter(Boolean),
    ),
  ];
}

/** The part of `text` around the first place that holds `word`, on one line. */
export function excerpt(text: string, word: string): string {
  const folded = Math.max(0, searchForm(text).indexOf(word));
  // Folding changes lengths, so the place in the original is found by halving.
  let [low, high] = [0, text.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (searchForm(text.slice(0, middle)).length < folded) low = middle + 1;
    else high = middle;
  }
  const [start, end] = [Math.max(0, low - AROUND), low + word.length + AROUND];
  const piece = text
    .slice(start, end)
    .replace(/\p{Surrogate}/gu, "")
    .replace(/\s+/g, " ");
  return `${start > 0 ? "…" : ""}${piece}${end < text.length ? "…" : ""}`;
}
