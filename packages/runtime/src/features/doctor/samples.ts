// The files and the script that the doctor's checks start from.
import zlib from "node:zlib";

/** Leaves a workbook, and its sum of 42 in a.txt. */
export const SAMPLE_SCRIPT = `
  await tools.write_document({ path: "sums.xlsx", sheets: [{ name: "Sums", rows: [["Amount"], [2], [3]] }] });
  await tools.edit_document({ path: "sums.xlsx", cells: [{ at: "A3", rows: [[40]] }] });
  const { rows } = await tools.read_table({ path: "sums.xlsx" });
  await tools.write_file({ path: "a.txt", content: String(rows[0].Amount + rows[1].Amount) });`;

/** One page that shows `text`, which must be plain ASCII with no brackets. */
export function samplePdf(text: string): Buffer {
  const content = `BT /F1 24 Tf 72 700 Td (${text}) Tj ET`;
  const objects = [
    "<</Type/Catalog/Pages 2 0 R>>",
    "<</Type/Pages/Kids[3 0 R]/Count 1>>",
    "<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents 4 0 R/Resources<</Font<</F1 5 0 R>>>>>>",
    `<</Length ${content.length}>>\nstream\n${content}\nendstream`,
    "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
  ];
  let body = "%PDF-1.4\n";
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [index, object] of objects.entries()) {
    table += `${String(body.length).padStart(10, "0")} 00000 n \n`;
    body += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }
  return Buffer.from(
    `${body}${table}trailer\n<</Size ${objects.length + 1}/Root 1 0 R>>\nstartxref\n${body.length}\n%%EOF\n`,
  );
}

function pngChunk(type: string, data: Buffer): Buffer {
  const chunk = Buffer.alloc(data.length + 12);
  chunk.writeUInt32BE(data.length);
  chunk.write(type, 4);
  data.copy(chunk, 8);
  chunk.writeUInt32BE(zlib.crc32(chunk.subarray(4, -4)), chunk.length - 4);
  return chunk;
}

/** An 8-bit greyscale gradient. */
export function samplePng(width: number, height: number): Buffer {
  const header = Buffer.alloc(13);
  header.writeUInt32BE(width);
  header.writeUInt32BE(height, 4);
  header[8] = 8;
  // A row starts with its filter, and 0 is none.
  const row = Uint8Array.from({ length: width + 1 }, (_, x) => (x * 255) / width);
  return Buffer.concat([
    Buffer.from("\x89PNG\r\n\x1a\n", "latin1"),
    pngChunk("IHDR", header),
    pngChunk("IDAT", zlib.deflateSync(Buffer.alloc(row.length * height, row))),
    pngChunk("IEND", Buffer.alloc(0)),
  ]);
}
