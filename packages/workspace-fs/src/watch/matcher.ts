import type { WrittenPath } from "@lyra/tool-schemas";
import { spellingKey } from "../scope/paths.ts";

/** Answers for any real path what a script's writes have to do with it. Storage may ignore letter case, so this does. */
export interface Matcher {
  /** The writes that name it, or a folder that it is in. */
  covering(real: string): WrittenPath[];
  /** Whether something in this folder may be named. */
  leadsThrough(real: string): boolean;
}

export const isExact = (write: WrittenPath, real: string): boolean =>
  !write.pattern && spellingKey(write.path) === spellingKey(real);

export const losesContent = ({ action }: WrittenPath): boolean => action === "delete" || action === "overwrite";

export function createMatcher(writes: WrittenPath[]): Matcher {
  const compiled = writes.map((write) => ({
    write,
    key: write.path === "/" ? "" : spellingKey(write.path),
    pattern: (write.pattern ?? []).map((source) => new RegExp(`^${source}$`, "s")),
  }));
  const byKey = Map.groupBy(compiled, ({ key }) => key);
  const ways = new Set<string>();
  for (const key of byKey.keys())
    for (let end = key.lastIndexOf("/"); end > 0; end = key.lastIndexOf("/", end - 1)) ways.add(key.slice(0, end));

  /** The writes that fit the path as far as both go, each with how many names further the path goes. */
  function fitting(real: string): { write: WrittenPath; further: number }[] {
    const found: { write: WrittenPath; further: number }[] = [];
    const key = spellingKey(real);
    for (let end = key.length, depth = 0; end >= 0; end = end === 0 ? -1 : key.lastIndexOf("/", end - 1), depth++) {
      for (const { write, pattern } of byKey.get(key.slice(0, end)) ?? []) {
        const names = pattern.length > 0 && depth > 0 ? real.split("/").slice(-depth) : [];
        if (names.every((name, at) => pattern[at]?.test(name) ?? true))
          found.push({ write, further: depth - pattern.length });
      }
    }
    return found;
  }

  return {
    covering: (real) =>
      fitting(real).flatMap(({ write, further }) => (further === 0 || (further > 0 && !write.shallow) ? write : [])),
    leadsThrough: (real) => ways.has(spellingKey(real)) || fitting(real).some(({ further }) => further < 0),
  };
}
