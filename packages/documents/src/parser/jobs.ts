import { constants, readFile } from "node:fs/promises";
import type { EditRequest, Patched } from "../edit/patchers.ts";
import type { Merged, MergeSource } from "../pdf/merge.ts";
import type { Converted, ConvertRequest } from "../picture/convert.ts";
import type { Grey } from "../picture/grey.ts";
import type { PictureInput, Redrawn, RedrawRequest } from "../picture/redraw.ts";
import type { Excerpt, ExcerptRequest } from "../read/excerpt.ts";
import type { PictureRequest } from "../read/find-picture.ts";
import type { Table, TableRequest } from "../table/read-table.ts";
import type { Sheet } from "../write/cells.ts";

// A link or a pipe may have taken the file's place since the host looked at it.
const AS_PLANNED = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;

/** A file's bytes, or its path, so that the host need not hold it too. */
export type Input = { bytes: Uint8Array } | { file: string };

const loaded = async <Request extends Input>(request: Request): Promise<Request & { bytes: Uint8Array }> =>
  "bytes" in request
    ? (request as Request & { bytes: Uint8Array })
    : { ...request, bytes: await readFile(request.file, { flag: AS_PLANNED }) };

type With<Request> = Omit<Request, "bytes"> & Input;

/** All that the parser's process can do. Each job takes one value, and loads its own code. */
export const JOBS = {
  read: async (request: With<ExcerptRequest>): Promise<Excerpt> =>
    (await import("../read/excerpt.ts")).excerpt(await loaded(request)),
  findPicture: async (request: With<PictureRequest>): Promise<Uint8Array> =>
    (await import("../read/find-picture.ts")).findPicture(await loaded(request)),
  redraw: async (request: RedrawRequest): Promise<Redrawn> => (await import("../picture/redraw.ts")).redraw(request),
  convert: async (request: ConvertRequest): Promise<Converted> =>
    (await import("../picture/convert.ts")).convert(request),
  picturePage: async (picture: PictureInput & { count?: number }): Promise<Uint8Array> =>
    (await import("../pdf/picture-page.ts")).picturePage(picture),
  merge: async (sources: MergeSource[]): Promise<Merged> => (await import("../pdf/merge.ts")).merge(sources),
  greyPicture: async (picture: PictureInput): Promise<Grey> =>
    (await import("../picture/grey.ts")).greyPicture(picture),
  readTable: async (request: With<TableRequest>): Promise<Table> =>
    (await import("../table/read-table.ts")).readTable(await loaded(request)),
  edit: async (request: With<EditRequest>): Promise<Patched> =>
    (await import("../edit/patch.ts")).patch(await loaded(request)),
  writeXlsx: async (sheets: Sheet[]): Promise<{ bytes: Uint8Array; notes: string[] }> =>
    (await import("../write/xlsx.ts")).writeXlsx(sheets),
  writeDocx: async (markdown: string): Promise<Uint8Array> => (await import("../write/docx.ts")).writeDocx(markdown),
};

export type Jobs = typeof JOBS;
