import type { Question } from "./context.ts";
import { spell, type Words } from "./words.ts";

/** A tool's own question, in English and in words that a host can translate. An option takes no values. */
export function wordedQuestion(
  words: Words,
  { title, options, secret }: { title?: Words; options?: Words[]; secret?: boolean } = {},
): Question {
  return {
    question: spell(words),
    words,
    ...(title && { title: spell(title), titleWords: title }),
    ...(options && { options: options.map((option) => spell(option)) }),
    ...(secret && { secret }),
  };
}
