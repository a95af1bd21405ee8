import fs from "node:fs";

const PAGE_BYTES = 32 * 1024;
const LONGEST_LINE = 4096;

/** One part of a log. The pages of a log join to give all of it. */
export interface LogPage {
  /** From 1. */
  page: number;
  pages: number;
  text: string;
}

/** Where a page that is due at the start of `bytes` begins: at the next line, or in a long one at the next character. */
function breakIn(bytes: Buffer): number {
  const lineEnd = bytes.subarray(0, LONGEST_LINE).indexOf("\n");
  return lineEnd >= 0
    ? lineEnd + 1
    : Math.max(
        bytes.findIndex((byte) => (byte & 0xc0) !== 0x80),
        0,
      );
}

/** By default the last page, which takes the remainder too, so that it is never a mere scrap. Pages hold still as a log grows. */
export async function readLogPage(file: string, wanted = Infinity): Promise<LogPage> {
  const size = fs.statSync(file, { throwIfNoEntry: false })?.size ?? 0;
  const pages = Math.max(Math.floor(size / PAGE_BYTES), 1);
  const page = Math.min(wanted, pages);
  if (size === 0) return { page, pages, text: "" };
  const start = (page - 1) * PAGE_BYTES;
  const bytes = Buffer.concat(await fs.createReadStream(file, { start, end: start + 2 * PAGE_BYTES }).toArray());
  const end = page === pages ? bytes.length : PAGE_BYTES + breakIn(bytes.subarray(PAGE_BYTES));
  return { page, pages, text: bytes.toString("utf8", page === 1 ? 0 : breakIn(bytes), end) };
}
