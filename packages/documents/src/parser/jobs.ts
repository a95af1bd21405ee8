import type { Redrawn } from "../picture/redraw.ts";
import type { Excerpt, ExcerptRequest } from "../read/excerpt.ts";
import type { PictureRequest } from "../read/find-picture.ts";

/** All that the parser's process can do. Each job takes one value, and loads its own code. */
export const JOBS = {
  read: async (request: ExcerptRequest): Promise<Excerpt> => (await import("../read/excerpt.ts")).excerpt(request),
  findPicture: async (request: PictureRequest): Promise<Uint8Array> =>
    (await import("../read/find-picture.ts")).findPicture(request),
  redraw: async (request: { bytes: Uint8Array; isUpright?: boolean }): Promise<Redrawn> =>
    (await import("../picture/redraw.ts")).redraw(request),
  writeDocx: async (markdown: string): Promise<Uint8Array> => (await import("../write/docx.ts")).writeDocx(markdown),
};

export type Jobs = typeof JOBS;
