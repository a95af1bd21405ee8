import type { Parser } from "./parser.ts";

/** Gives a parser of its own, whose code is loaded on first use. */
export function lazyParser(): () => Promise<Parser> {
  let parser: Promise<Parser> | undefined;
  return () => (parser ??= import("./parser.ts").then(({ createParser }) => createParser()));
}
