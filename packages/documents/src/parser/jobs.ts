import type { Grey } from "../picture/grey.ts";
import type { PictureInput, Redrawn, RedrawRequest } from "../picture/redraw.ts";
import type { Excerpt, ExcerptRequest } from "../read/excerpt.ts";
import type { PictureRequest } from "../read/find-picture.ts";

/** All that the parser's process can do. Each job takes one value, and loads its own code. */
export const JOBS = {
  read: async (request: ExcerptRequest): Promise<Excerpt> => (await import("../read/excerpt.ts")).excerpt(request),
  findPicture: async (request: PictureRequest): Promise<Uint8Array> =>
    (await import("../read/find-picture.ts")).findPicture(request),
  redraw: async (request: RedrawRequest): Promise<Redrawn> => (await import("../picture/redraw.ts")).redraw(request),
  greyPicture: async (picture: PictureInput): Promise<Grey> =>
    (await import("../picture/grey.ts")).greyPicture(picture),
  writeDocx: async (markdown: string): Promise<Uint8Array> => (await import("../write/docx.ts")).writeDocx(markdown),
};

export type Jobs = typeof JOBS;
