// A few English words that say which files are meant, such as "all except PDFs" or "2023 statements", as a test of names.
import path from "node:path";
import { fold } from "@lyra/platform";
import { endingOf, endingsOf } from "./file-kinds.ts";

type NameTest = (name: string) => boolean;

const EXCEPT = /\b(?:except(?: for)?|but|other than|(?:that (?:are|is) )?not)\b/;
/** Other ways to spare files. A name that holds such a word does not explain it. */
const SPARING = /^(no|non|keep|keeping|leave|leaving|without|excluding)$/;
const SAME_AS: Record<string, string> = { jpeg: "jpg", heif: "heic", docx: "doc", xlsx: "xls", pptx: "ppt" };
const FILLER = /(?<!\S)(all|the|my|everything|files?)(?!\S)/g;

const singular = (word: string): string => word.replace(/(?<=...)s$/, "");

/** The parts of a list, less the words that choose nothing. */
export const termsOf = (text: string): string[] =>
  text
    .split(/,|\band\b|\bor\b/)
    .map((term) => term.replace(FILLER, "").trim())
    .filter(Boolean);

/** A Latin word or a number counts only whole, so "tax" is not in `taxi.pdf`. But a year starts a date. */
function hasWord(name: string, word: string): boolean {
  const stem = fold(path.parse(name).name);
  const isStart = /^\d{4,}$|\p{sc=Han}/u.test(word);
  return (stem.match(/\p{sc=Han}+|(?:(?!\p{sc=Han})\p{L})+|\d+/gu) ?? []).some((each) =>
    isStart ? each.startsWith(word) : singular(each) === singular(word),
  );
}

/**
 * A term is a file's name, a kind of file, or words of which each is a kind or is in some of the `names`. One that
 * `isSpared` is read widely, so that a doubt leaves a file alone.
 */
function testOf(term: string, names: string[], isSpared: boolean): NameTest | undefined {
  if (term.includes(".") && names.some((name) => fold(name) === term)) return (name) => fold(name) === term;
  const endings = endingsOf(term);
  if (endings) {
    const spelled = (ending: string): string => (isSpared ? (SAME_AS[ending] ?? ending) : ending);
    return (name) => endings.map(spelled).includes(spelled(endingOf(name).slice(1)));
  }
  const words = term.split(/ +/);
  if (words.length > 1) {
    const tests = words.map((word) => testOf(word, names, isSpared));
    return tests.every(Boolean) ? (name) => tests.every((test) => test?.(name)) : undefined;
  }
  if (SPARING.test(term) || !names.some((name) => hasWord(name, term))) return undefined;
  return (name) => hasWord(name, term) || (isSpared && fold(name).includes(singular(term)));
}

/** In "2023 photos and videos", the year may be that of the videos too. */
function isAmbiguous(terms: string[]): boolean {
  const qualified = terms.filter((term) => term.includes(" ") && !endingsOf(term));
  return qualified.length > 0 && qualified.length < terms.length;
}

/** Whether the description is of the folder itself, and not of files in it. */
export function isOfFolder(description: string, folder: string): boolean {
  const own = fold(path.basename(folder));
  const said = fold(description).replace(/^the /, "");
  return said === `${own} folder` || said === `folder ${own}` || (said === own && !endingsOf(own));
}

/** Nothing, if the description has a word that neither the kinds nor the names explain. */
export function testFor(description: string, folder: string, names: string[]): NameTest | undefined {
  const own = fold(path.basename(folder));
  // Alone, the name of a folder such as Videos is a kind.
  const phrases = [`in ${own} folder`, `from ${own} folder`, `in ${own}`, `from ${own}`, `${own} folder`];
  const text = phrases.reduce((rest, phrase) => rest.replace(` ${phrase} `, " "), ` ${fold(description)} `);
  const [wanted = [], spared = [], ...more] = text.split(EXCEPT).map(termsOf);
  if (isAmbiguous(wanted)) return undefined;
  const meant = wanted.map((term) => testOf(term, names, false));
  const excepted = spared.map((term) => testOf(term, names, true));
  const tests = [...meant, ...excepted];
  // "All" is also what a model says when it has not understood.
  if (more.length > 0 || tests.length === 0 || !tests.every(Boolean)) return undefined;
  return (name) => (meant.length === 0 || meant.some((test) => test?.(name))) && !excepted.some((test) => test?.(name));
}
