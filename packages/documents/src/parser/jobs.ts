import { readFile } from "node:fs/promises";
import type { EditRequest, Patched } from "../edit/patchers.ts";
import type { Merged, MergeSource } from "../pdf/merge.ts";
import type { Converted, ConvertRequest } from "../picture/convert.ts";
import type { Grey } from "../picture/grey.ts";
import type { PictureInput, Redrawn, RedrawRequest } from "../picture/redraw.ts";
import type { Excerpt, ExcerptRequest } from "../read/excerpt.ts";
import type { PictureRequest } from "../read/find-picture.ts";
import type { Table, TableRequest } from "../table/read-table.ts";
import type { Sheet } from "../write/cells.ts";

/** All that the parser's process can do. Each job takes one value, and loads its own code. */
export const JOBS = {
  read: async (request: ExcerptRequest): Promise<Excerpt> => (await import("../read/excerpt.ts")).excerpt(request),
  findPicture: async (request: PictureRequest): Promise<Uint8Array> =>
    (await import("../read/find-picture.ts")).findPicture(request),
  redraw: async (request: RedrawRequest): Promise<Redrawn> => (await import("../picture/redraw.ts")).redraw(request),
  convert: async (request: ConvertRequest): Promise<Converted> =>
    (await import("../picture/convert.ts")).convert(request),
  picturePage: async (picture: PictureInput & { count?: number }): Promise<Uint8Array> =>
    (await import("../pdf/picture-page.ts")).picturePage(picture),
  merge: async (sources: MergeSource[]): Promise<Merged> => (await import("../pdf/merge.ts")).merge(sources),
  greyPicture: async (picture: PictureInput): Promise<Grey> =>
    (await import("../picture/grey.ts")).greyPicture(picture),
  // It reads the file itself, since sending it would copy it twice in each process.
  readTable: async ({ file, ...request }: Omit<TableRequest, "bytes"> & { file: string }): Promise<Table> =>
    (await import("../table/read-table.ts")).readTable({ ...request, bytes: await readFile(file) }),
  edit: async (request: EditRequest): Promise<Patched> => (await import("../edit/patch.ts")).patch(request),
  writeXlsx: async (sheets: Sheet[]): Promise<{ bytes: Uint8Array; notes: string[] }> =>
    (await import("../write/xlsx.ts")).writeXlsx(sheets),
  writeDocx: async (markdown: string): Promise<Uint8Array> => (await import("../write/docx.ts")).writeDocx(markdown),
};

export type Jobs = typeof JOBS;
