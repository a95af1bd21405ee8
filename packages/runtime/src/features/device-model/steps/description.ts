// A few English words that say which files are meant, such as "all except PDFs" or "2023 statements", as a test of names.
import path from "node:path";
import { fold } from "@lyra/platform";
import { endingOf, endingsOf } from "./file-kinds.ts";

type NameTest = (name: string) => boolean;

const EXCEPT = /\b(?:except(?: for)?|but|other than|(?:that (?:are|is) )?not)\b/;
const FILLER = /(?<!\S)(all|the|my|everything|files?)(?!\S)/g;

/** The parts of a list, less the words that choose nothing. */
export const termsOf = (text: string): string[] =>
  text
    .split(/,|\band\b|\bor\b/)
    .map((term) => term.replace(FILLER, "").trim())
    .filter(Boolean);

/** A term is a kind of file, or words of which each is a kind or starts a word in some of the `names`. */
function testOf(term: string, names: string[]): NameTest | undefined {
  const endings = endingsOf(term);
  if (endings) return (name) => endings.includes(endingOf(name).slice(1));
  const words = term.split(/ +/);
  if (words.length > 1) {
    const tests = words.map((word) => testOf(word, names));
    return tests.every(Boolean) ? (name) => tests.every((test) => test?.(name)) : undefined;
  }
  const start = term.replace(/(?<=...)s$/, "");
  const test: NameTest = (name) =>
    (fold(path.parse(name).name).match(/\p{L}+|\d+/gu) ?? []).some((word) => word.startsWith(start));
  return names.some(test) ? test : undefined;
}

/** Nothing, if the description has a word that neither the kinds nor the names explain. */
export function testFor(description: string, folder: string, names: string[]): NameTest | undefined {
  const own = fold(path.basename(folder));
  // Alone, the name of a folder such as Videos is a kind.
  const phrases = [`in ${own} folder`, `from ${own} folder`, `in ${own}`, `from ${own}`, `${own} folder`];
  const text = phrases.reduce((rest, phrase) => rest.replace(` ${phrase} `, " "), ` ${fold(description)} `);
  const [meant = [], excepted = [], ...more] = text
    .split(EXCEPT)
    .map((part) => termsOf(part).map((term) => testOf(term, names)));
  const tests = [...meant, ...excepted];
  // "All" is also what a model says when it has not understood.
  if (more.length > 0 || tests.length === 0 || !tests.every(Boolean)) return undefined;
  return (name) => (meant.length === 0 || meant.some((test) => test?.(name))) && !excepted.some((test) => test?.(name));
}
