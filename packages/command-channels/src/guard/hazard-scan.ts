import { HAZARDS } from "./rules/hazards.ts";

const MAX_PIECE_LENGTH = 4096;

/**
 * For a script too long or deep to follow: the pieces that could be dangerous, or could steer one that is, found
 * without regard to quotes or nesting.
 */
export function scanForHazards(script: string, dataFolderName: string): string[] {
  const programs = HAZARDS.flatMap((hazard) => hazard.programs.split(/\s+/)).join("|");
  const start = new RegExp(`(?<![\\w.-])(?:(?:${programs}|find|cd)(?:\\.\\w+)?\\s|\\w{1,64}=[/~$])|>\\s*/dev/`);
  const text = script
    .replace(/\\\n|["'\\]/g, "")
    .replace(/\$\{(\w+)\}/g, "$$$1")
    .replace(/[ \t]+/g, " ");
  const pieces = new Set<string>();
  for (const [piece] of text.matchAll(/[^;&|()`\n]+/g)) {
    const index = piece.search(start);
    if (index >= 0) pieces.add(shorten(piece.slice(index)));
    if (piece.includes(dataFolderName) || piece.includes(".lyra")) pieces.add(shorten(piece));
  }
  const forkBomb = /([\w:.-]{1,64}) ?\(\)\s*\{\s*\1 ?[|&] ?\1 ?&?[\s;]*\}/.exec(text);
  const download = /\b(curl|wget) [^\n;|]{0,2000}\|( ?sudo)? ?(ba|da|z)?sh\b/.exec(text);
  return [...pieces, ...[forkBomb, download].flatMap((match) => match?.[0] ?? [])];
}

/** Drops the words of a very long command that are neither options nor paths of any consequence. */
function shorten(piece: string): string {
  if (piece.length <= MAX_PIECE_LENGTH) return piece;
  return [...new Set(piece.split(" "))].filter((word, index) => index < 3 || /^([-/~$.*>]|of=)/.test(word)).join(" ");
}

/** Whether a piece has a word short enough to be a protected folder or a device, or is blocked whatever its words. */
export function mayBeBlocked(piece: string): boolean {
  return /^cd|^mk|\(\)|\.lyra|\/dev\/|[ =](~|\$[A-Z]+|\.{1,2}|\*|\/[a-z]*)(\/[a-z]*)?(\/0)?[/*]*( |$)/.test(piece);
}
