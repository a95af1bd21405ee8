// A folder's files in groups that a request is likely to treat alike, so that a few questions settle hundreds of files.
import path from "node:path";
import { fold } from "@lyra/platform";
import { endingOf } from "./file-kinds.ts";
import { mentions } from "./named.ts";

const stemOf = (name: string): string => fold(path.parse(name).name);
/** `screenshot` of `Screenshot_2026.png`. */
const prefixOf = (name: string): string => /\p{L}+/u.exec(stemOf(name))?.[0] ?? "";

/** Without a plural's s. Chinese has no spaces, so any two characters count as a word. */
function wordsIn(request: string): string[] {
  const text = fold(request);
  const spaced = text.match(/(?:(?!\p{sc=Han})\p{L}){3,}/gu) ?? [];
  const pairs = [...text.matchAll(/(?=(\p{sc=Han}{2}))/gu)].map(([, pair = ""]) => pair);
  return [...spaced.map((word) => word.replace(/(?<=...)s$/, "")), ...pairs];
}

/**
 * Files stay together if they have one ending, hold the same words of the request, and start alike or like no other.
 * Of the latter, a group has at most `mostUnlike`. A file that the request names is a group of its own.
 */
export function groupsOf(names: string[], request: string, mostUnlike: number): string[][] {
  const words = wordsIn(request);
  const numbers = request.match(/\d+/g) ?? [];
  const start = (name: string): string => `${endingOf(name)}/${prefixOf(name)}`;
  const byStart = Map.groupBy(names, start);
  const isOfSeries = (name: string): boolean => (byStart.get(start(name))?.length ?? 0) > 1;
  const groups = Map.groupBy(names, (name) => {
    if (mentions(request, name)) return `/${name}`;
    const stem = stemOf(name);
    const own: string[] = stem.match(/\d+/g) ?? [];
    const held = [
      ...words.filter((word) => stem.includes(word)),
      ...numbers.filter((number) => own.includes(number) || (number.length >= 4 && stem.includes(number))),
    ];
    return [isOfSeries(name) ? start(name) : endingOf(name), ...held].join("/");
  });
  return [...groups.values()].flatMap((group) =>
    isOfSeries(group[0] ?? "") ? [group] : [...Map.groupBy(group, (_, at) => Math.floor(at / mostUnlike)).values()],
  );
}
