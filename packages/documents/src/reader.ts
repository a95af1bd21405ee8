import type { DocumentReader, PicturePreparer } from "@lyra/tool-schemas";
import { lazyParser } from "./lazy-parser.ts";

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

/** Makes pictures small, upright and free of metadata. It is the port that `view_image` and the gate take. */
export function createPicturePreparer(): PicturePreparer {
  const parser = lazyParser();
  return async (bytes, options) => (await import("./picture/prepare.ts")).prepare(parser, bytes, options);
}
