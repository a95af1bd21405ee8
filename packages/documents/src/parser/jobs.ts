import type { Redrawn } from "../picture/redraw.ts";
import type { Excerpt, ExcerptRequest } from "../read/excerpt.ts";

/** All that the parser's process can do. Each job takes one value, and loads its own code. */
export const JOBS = {
  read: async (request: ExcerptRequest): Promise<Excerpt> => (await import("../read/excerpt.ts")).excerpt(request),
  redraw: async (request: { bytes: Uint8Array; isUpright?: boolean }): Promise<Redrawn> =>
    (await import("../picture/redraw.ts")).redraw(request),
  writeDocx: async (markdown: string): Promise<Uint8Array> => (await import("../write/docx.ts")).writeDocx(markdown),
};

export type Jobs = typeof JOBS;
