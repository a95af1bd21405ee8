import type { DocumentReader } from "@lyra/tool-schemas";
import type { Parser } from "./parser.ts";

/** Gives a parser of its own, whose code is loaded on first use. */
export function lazyParser(): () => Promise<Parser> {
  let parser: Promise<Parser> | undefined;
  return () => (parser ??= import("./parser.ts").then(({ createParser }) => createParser()));
}

/** Reads documents from their bytes, as `read_document` does. It is the port that the web and mail tools take. */
export function createDocumentReader(): DocumentReader {
  const parser = lazyParser();
  return async (bytes, options) => {
    const { title, text, next_offset, note, media } = await (await import("./read/read.ts")).read(
      await parser(),
      bytes,
      options,
    );
    return { title, text, next_offset, note, media };
  };
}
