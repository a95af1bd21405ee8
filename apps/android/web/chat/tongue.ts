// Han characters, kana, and the punctuation that goes with them.
const EASTERN = /[\p{sc=Han}\u3040-\u30ff，。！？：]/gu;
const OTHER_WORD = /[^\P{L}\p{sc=Han}\u3040-\u30ff]+/gu;
// A name in either script says nothing of the language around it.
const FILE_NAME = /(?:[\w-]{1,60}|\p{sc=Han}[\p{sc=Han}\d_-]{0,60})\.[a-z][a-z\d]{1,4}\b/giu;

/** Two characters weigh as much as one word of another script. */
function isMostlyEastern(text: string): boolean {
  const count = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  return count(EASTERN) > 0 && count(EASTERN) >= 2 * count(OTHER_WORD);
}

function withoutNames(text: string): string {
  const rest = text.replace(FILE_NAME, " ");
  return /\p{L}/u.test(rest) ? rest : text;
}

/** The language in which to read one sentence of a reply: its own if that is Chinese or Japanese, else the reply's. */
export function tongueOf(sentence: string, reply: string, deviceLanguage: string): string {
  if ([sentence, reply].map(withoutNames).some(isMostlyEastern))
    return /[\u3040-\u30ff]/.test(withoutNames(reply)) ? "ja" : "zh";
  return /^(?!zh|ja)[a-z]+/.exec(deviceLanguage)?.[0] ?? "en";
}
