import { setImmediate as nextTurn } from "node:timers/promises";
import { promisify } from "node:util";
import { LyraError } from "@lyra/tool-schemas";
import { clip, codeOf, formatBytes, messageOf } from "@lyra/tool-schemas/internal";

const MOST_PAGES = 500;
const LONGEST_TEXT = 4_000_000;
const LARGEST_STREAM = 128 << 20;

/** A PDF's text, under a heading for each page. */
export async function readPdf(
  bytes: Buffer,
  signal: AbortSignal,
): Promise<{ title: string; text: string; note?: string }> {
  await refuseHugeStreams(bytes, signal);
  const { getDocument } = await import("unpdf/pdfjs");
  const task = getDocument({ data: new Uint8Array(bytes), verbosity: 0, useSystemFonts: true });
  try {
    const pdf = await task.promise;
    const { Title } = (await pdf.getMetadata()).info as { Title?: string };
    let text = "";
    let read = 0;
    while (read < Math.min(pdf.numPages, MOST_PAGES) && text.length < LONGEST_TEXT) {
      // The library never yields by itself, and a cancel or the time limit needs a turn to arrive.
      await nextTurn(undefined, { signal });
      const { items } = await (await pdf.getPage(++read)).getTextContent();
      const page = items.map((item) => ("str" in item ? item.str + (item.hasEOL ? "\n" : "") : "")).join("");
      if (page.trim()) text += `## Page ${read}\n\n${page.trim()}\n\n`;
    }
    const document = { title: clip(Title ?? "", 300), text: text.trimEnd() };
    if (read < pdf.numPages) {
      return { ...document, note: `Only ${read} of ${pdf.numPages} pages were read. download_file can save it all.` };
    }
    return text ? document : { ...document, note: "This PDF has no text that can be read. It may be a scan." };
  } catch (error) {
    throw new LyraError("not_text", `This PDF cannot be read (${messageOf(error)}). download_file can save it.`);
  } finally {
    await task.destroy();
  }
}

/** The library unpacks a stream whole and has no limit, so each is tried here first. It may be packed many times over. */
async function refuseHugeStreams(bytes: Buffer, signal: AbortSignal): Promise<void> {
  const inflate = promisify((await import("node:zlib")).inflate);
  for (const { index, 0: keyword } of bytes.toString("latin1").matchAll(/\bstream *(\r\n?|\n)/g)) {
    try {
      for (let data = bytes.subarray(index + keyword.length); !signal.aborted; ) {
        data = await inflate(data, { maxOutputLength: LARGEST_STREAM, chunkSize: 256 << 10 });
      }
    } catch (error) {
      // Any other failure means that it is not packed, or no longer.
      if (codeOf(error) !== "ERR_BUFFER_TOO_LARGE") continue;
      const limit = formatBytes(LARGEST_STREAM);
      throw new LyraError("too_large", `Part of this PDF unpacks to over ${limit}. download_file can save it.`);
    }
    signal.throwIfAborted();
  }
}
