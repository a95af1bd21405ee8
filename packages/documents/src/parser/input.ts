import fs from "node:fs";
import { fileKind, KIND_BYTES } from "@lyra/platform/file-kind";
import type { Selection } from "../read/part.ts";

// A link or a pipe may have taken the file's place since the host looked at it.
const AS_PLANNED = fs.constants.O_RDONLY | fs.constants.O_NOFOLLOW | fs.constants.O_NONBLOCK;
// A smaller one is quicker to read at once.
const LARGE_PDF = 8 << 20;

/** A file's bytes, or its path, so that the host need not hold it too. */
export type Input = { bytes: Uint8Array } | { file: string };

type Loaded = { bytes: Uint8Array } & Pick<Selection, "pdf">;

/** Does a job on a file's bytes. With `takesPdf`, a large PDF stays on the disk, and `bytes` are only its start. */
export async function withInput<Request extends Input, Result>(
  request: Request,
  job: (request: Request & Loaded) => Promise<Result>,
  { takesPdf = false } = {},
): Promise<Result> {
  if ("bytes" in request) return job(request as Request & Loaded);
  const file = fs.openSync(request.file, AS_PLANNED);
  try {
    const { size } = fs.fstatSync(file);
    const read = (into: Buffer, at: number): boolean => fs.readSync(file, into, 0, into.length, at) === into.length;
    const start = Buffer.alloc(KIND_BYTES);
    if (takesPdf && size > LARGE_PDF && read(start, 0) && fileKind(start) === "pdf")
      return await job({ ...request, bytes: start, pdf: { size, read } } as Request & Loaded);
    return await job({ ...request, bytes: fs.readFileSync(file) } as Request & Loaded);
  } finally {
    fs.closeSync(file);
  }
}
