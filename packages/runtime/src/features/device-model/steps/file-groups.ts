// A folder's files in groups that a request is likely to treat alike, so that a few questions settle hundreds of files.
import path from "node:path";
import { fold } from "@lyra/platform";
import { endingOf } from "./file-kinds.ts";

const stemOf = (name: string): string => fold(path.parse(name).name);
/** `screenshot` of `Screenshot_2026.png`. */
const prefixOf = (name: string): string => /^\p{L}*/u.exec(stemOf(name))?.[0] ?? "";

/** Without a plural's s. Chinese has no spaces, so any two characters count as a word. */
function wordsIn(request: string): string[] {
  const text = fold(request);
  const spaced = text.match(/(?:(?!\p{sc=Han})\p{L}){3,}|\d{2,}/gu) ?? [];
  const pairs = [...text.matchAll(/(?=(\p{sc=Han}{2}))/gu)].map(([, pair = ""]) => pair);
  return [...spaced.map((word) => word.replace(/(?<=...)s$/, "")), ...pairs];
}

/** Files stay together if they have one ending, hold the same words of the request, and start alike or like no other. */
export function groupsOf(names: string[], request: string): string[][] {
  const words = wordsIn(request);
  const start = (name: string): string => `${endingOf(name)}/${prefixOf(name)}`;
  const byStart = Map.groupBy(names, start);
  const groups = Map.groupBy(names, (name) => {
    const isOfSeries = (byStart.get(start(name))?.length ?? 0) > 1;
    return [isOfSeries ? start(name) : endingOf(name), ...words.filter((word) => stemOf(name).includes(word))].join(
      "/",
    );
  });
  return [...groups.values()];
}
