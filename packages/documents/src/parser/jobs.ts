import type { EditRequest, Patched } from "../edit/patchers.ts";
import type { Merged, MergeSource } from "../pdf/merge.ts";
import type { Converted, ConvertRequest } from "../picture/convert.ts";
import type { Grey } from "../picture/grey.ts";
import type { PictureInput, Redrawn, RedrawRequest } from "../picture/redraw.ts";
import type { Excerpt, ExcerptRequest } from "../read/excerpt.ts";
import type { PictureRequest } from "../read/find-picture.ts";
import type { Table, TableRequest } from "../table/read-table.ts";
import type { Sheet } from "../write/cells.ts";
import { type Input, withInput } from "./input.ts";

type With<Request> = Omit<Request, "bytes"> & Input;

/** All that the parser's process can do. Each job takes one value, and loads its own code. */
export const JOBS = {
  read: async (request: With<ExcerptRequest>): Promise<Excerpt> =>
    withInput(request, (await import("../read/excerpt.ts")).excerpt, { takesPdf: true }),
  findPicture: async (request: With<PictureRequest>): Promise<Uint8Array> =>
    withInput(request, (await import("../read/find-picture.ts")).findPicture, { takesPdf: true }),
  redraw: async (request: RedrawRequest): Promise<Redrawn> => (await import("../picture/redraw.ts")).redraw(request),
  convert: async (request: ConvertRequest): Promise<Converted> =>
    (await import("../picture/convert.ts")).convert(request),
  picturePage: async (picture: PictureInput & { count?: number }): Promise<Uint8Array> =>
    (await import("../pdf/picture-page.ts")).picturePage(picture),
  merge: async (sources: MergeSource[]): Promise<Merged> => (await import("../pdf/merge.ts")).merge(sources),
  greyPicture: async (picture: PictureInput): Promise<Grey> =>
    (await import("../picture/grey.ts")).greyPicture(picture),
  readTable: async (request: With<TableRequest>): Promise<Table> =>
    withInput(request, (await import("../table/read-table.ts")).readTable),
  edit: async (request: With<EditRequest>): Promise<Patched> =>
    withInput(request, (await import("../edit/patch.ts")).patch),
  writeXlsx: async (sheets: Sheet[]): Promise<{ bytes: Uint8Array; notes: string[] }> =>
    (await import("../write/xlsx.ts")).writeXlsx(sheets),
  writeDocx: async (markdown: string): Promise<Uint8Array> => (await import("../write/docx.ts")).writeDocx(markdown),
};

export type Jobs = typeof JOBS;
