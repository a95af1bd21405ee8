import { shellQuote } from "@lyra/platform";

// An expanded word is a string in which Unicode noncharacters stand for what only running it would tell.
// They pass through the parser as letters, so they keep their meaning inside `sh -c` and `eval`.

/** Any text. */
export const UNKNOWN = "\uFDD0";
/** Any text, fetched from the network. */
export const DOWNLOAD = "\uFDD1";
/** The next character is a live wildcard. */
export const GLOB = "\uFDD2";
/** Takes no room. The word is a guess, or may be several: enough to refuse a command, never to trust one. */
export const UNCERTAIN = "\uFDD3";
/** One word ends and the next begins. */
export const BREAK = "\uFDD4";
/** Unquoted `{`, `,`, `}` and `~`, until they are expanded. */
export const SYNTAX = { "{": "\uFDD5", ",": "\uFDD6", "}": "\uFDD7", "~": "\uFDD8" } as const;

/** The pattern `*`. */
export const EVERYTHING = `${GLOB}*`;

export function hasPlaceholders(text: string): boolean {
  return /[\uFDD0-\uFDD8]/.test(text);
}

export function hasUnknown(text: string): boolean {
  return text.includes(UNKNOWN) || text.includes(DOWNLOAD);
}

/** Whether the word is known exactly. A glob is: it counts as file names. */
export function isCertain(word: string): boolean {
  return !hasUnknown(word) && !word.includes(UNCERTAIN);
}

export function bestGuess(word: string): string {
  return word.replaceAll(UNCERTAIN, "");
}

/** Text computed from `sources` in a way that is not followed. */
export function derivedFrom(...sources: string[]): string {
  return sources.some((source) => source.includes(DOWNLOAD)) ? DOWNLOAD : UNKNOWN;
}

/** A word as a shell would read it back, with its wildcards left live. */
export function quote(word: string): string {
  if (!word.includes(GLOB)) return shellQuote(word);
  const pieces = word.split(/\uFDD2(\[[\w!^.-]+\]|.)/);
  return pieces.map((piece, index) => (index % 2 === 1 || piece === "" ? piece : shellQuote(piece))).join("");
}
