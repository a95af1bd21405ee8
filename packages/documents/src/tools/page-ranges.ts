import { clip } from "@lyra/platform";
import { LyraError } from "@lyra/tool-schemas";

/** "2-5", "3", "7-" or several of these, however the dash and the comma were typed. */
export function pageRanges(typed: string): [number, number][] {
  const ranges = typed
    .normalize("NFKC")
    .replace(/\s+/g, " ")
    .replace(/ ?[\p{Pd}~] ?/gu, "-")
    .split(/[,、;\s]+/);
  return ranges.filter(Boolean).map((range) => {
    const [, from, dash, to] = /^(\d+)(-)?(\d*)$/.exec(range) ?? [];
    const [first, last] = [Number(from), dash ? Number(to || Number.POSITIVE_INFINITY) : Number(from)];
    if (first >= 1 && last >= first) return [first, last];
    throw new LyraError("bad_arguments", `pages is "${clip(typed, 40)}". Give it as "3", "2-5" or "1,4-6", from 1.`);
  });
}
