import { clip } from "@lyra/platform";
import { type DocumentReader, type DocumentText, LyraError } from "@lyra/tool-schemas";
import type { Parser } from "../parser.ts";
import { LARGEST_DOCUMENT, refuseOver } from "../tools/load.ts";
import type { Facts, Selection } from "./part.ts";

const USUAL_LENGTH = 30_000;
const LONG_PIECE = 4_000_000;
const SCANS_A_CALL = 3;
const MOST_SCANS_KEPT = 30;

/** An excerpt of a document as a model gets it. Recognised text is added here, and counts toward no offset. */
export async function read(
  parser: Parser,
  source: Uint8Array | { file: string; length: number },
  options: Parameters<DocumentReader>[1] & Selection,
): Promise<DocumentText & Facts> {
  const { name, signal, offset = 0, length = USUAL_LENGTH, drawScans, pages, sheet, password } = options;
  refuseOver(LARGEST_DOCUMENT, { shown: name, size: source.length });
  const input = source instanceof Uint8Array ? { bytes: source } : { file: source.file };
  const request = { ...input, pages, sheet, password, offset, length, scans: drawScans ? SCANS_A_CALL : 0 };
  const { pieces, next, end, ...facts } = await parser.run("read", request, { name, signal });
  if (offset > end)
    throw new LyraError("bad_arguments", `offset is ${offset}, but the text ends at ${end}. Start earlier.`);
  const texts = await Promise.all(
    pieces.map(
      async ({ text, drawn }) => text + (drawn ? await (await import("./ocr.ts")).recognise(drawn.grey, signal) : ""),
    ),
  );
  const media = pieces.flatMap(({ drawn, place }) => {
    const label = place && "page" in place ? `${name}, page ${place.page}` : `a page attached to ${name}`;
    return drawn ? { mime_type: drawn.type, data: Buffer.from(drawn.picture).toString("base64"), name: label } : [];
  });
  const unseen = pieces.filter(({ isScan, drawn }) => isScan && !drawn).length;
  const note = [
    end === 0 && (source.length > 0 ? "It holds no text." : "The file is empty: 0 bytes."),
    unseen > 0 && `${unseen} page(s) are scans, or have no readable text. Save the file, and read_document shows them.`,
    texts.some((text) => /\[Picture \d/.test(text)) &&
      `To see a picture, ${drawScans ? "" : "save the file and "}call read_document with its number as picture.`,
    pages && facts.pages === undefined && "pages was ignored: only PDFs and slides have fixed pages.",
    sheet && !facts.sheets && "sheet was ignored: this is no workbook.",
  ].filter(Boolean);
  return {
    ...facts,
    title: clip(facts.title ?? "", 300),
    text: next === undefined ? texts.join("").trimEnd() : texts.join(""),
    next_offset: next,
    note: note.join(" ") || undefined,
    media: media.length > 0 ? media : undefined,
  };
}

/** As `read`, to the end. Only so many scanned pages come as pictures too. */
export async function readAll(...[parser, source, options]: Parameters<typeof read>): ReturnType<typeof read> {
  const all = await read(parser, source, { ...options, length: LONG_PIECE });
  while (all.next_offset !== undefined) {
    const more = await read(parser, source, { ...options, length: LONG_PIECE, offset: all.next_offset });
    all.text += more.text;
    all.next_offset = more.next_offset;
    if (more.media) all.media = [...(all.media ?? []), ...more.media].slice(0, MOST_SCANS_KEPT);
  }
  return all;
}
