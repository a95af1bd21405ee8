import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { crc32, createDeflateRaw } from "node:zlib";
import yauzl from "yauzl";
import { Refusal } from "../parser/protocol.ts";
import { keyOf } from "../read/package.ts";

const [UTF8_NAME, SIZES_FOLLOW] = [0x800, 8];
const DEFLATE = 8;
const FIRST_DAY = 0x21;

/** A part's new content, whole or in pieces, or `null` to remove it. Text is written as UTF-8. */
export type NewPart = string | Buffer | AsyncIterable<Buffer> | null;

interface Packed {
  method: number;
  checksum: number;
  size: number;
  data: Buffer;
}

async function pack(content: NonNullable<NewPart>): Promise<Packed> {
  const packed = { method: DEFLATE, checksum: 0, size: 0 };
  async function* counted(): AsyncGenerator<Buffer> {
    for await (const chunk of typeof content === "string" || Buffer.isBuffer(content)
      ? [Buffer.from(content)]
      : content) {
      if (chunk.length === 0) continue;
      packed.checksum = crc32(chunk, packed.checksum);
      packed.size += chunk.length;
      yield chunk;
    }
  }
  const data = await pipeline(Readable.from(counted()), createDeflateRaw(), buffer);
  return { ...packed, data };
}

/** Little-endian numbers, each after its size in bytes. */
function fields(...list: [size: number, value: number][]): Buffer {
  const bytes = Buffer.alloc(list.reduce((sum, [size]) => sum + size, 0));
  list.reduce((at, [size, value]) => bytes.writeUIntLE(value, at, size), 0);
  return bytes;
}

/**
 * A zipped document with some parts changed, added or removed. The others are copied as they are packed, in their
 * order. Names are matched as a `Package` matches them.
 */
export async function rewriteZip(file: Buffer, parts: Map<string, NewPart>): Promise<Buffer> {
  const end = file.lastIndexOf("PK\x05\x06", undefined, "latin1");
  const zip = await yauzl.fromBufferPromise(file.subarray(0, end + 22 + file.readUInt16LE(end + 20)), {
    decodeStrings: false,
  });
  const changed = new Map([...parts].map(([name, content]) => [keyOf(name), { name, content }]));
  const body: Buffer[] = [];
  const directory: Buffer[] = [];
  const seen = new Set<string>();
  let offset = 0;

  function add(name: Buffer, { method, checksum, size, data }: Packed, entry?: yauzl.Entry): void {
    const flags = entry ? entry.generalPurposeBitFlag & ~SIZES_FOLLOW : UTF8_NAME;
    const common = fields(
      [2, 20],
      [2, flags],
      [2, method],
      [2, entry?.lastModFileTime ?? 0],
      [2, entry?.lastModFileDate ?? FIRST_DAY],
      [4, checksum],
      [4, data.length],
      [4, size],
      [2, name.length],
      [2, 0],
    );
    const place = fields([6, 0], [4, entry?.externalFileAttributes ?? 0], [4, offset]);
    directory.push(Buffer.concat([fields([4, 0x02014b50], [2, entry?.versionMadeBy ?? 20]), common, place, name]));
    body.push(fields([4, 0x04034b50]), common, name, data);
    offset += 4 + common.length + name.length + data.length;
  }

  for await (const entry of zip.eachEntry()) {
    const key = keyOf(entry.fileNameRaw.toString());
    if (key.startsWith("_xmlsignatures/"))
      throw new Refusal(
        "failed",
        "is digitally signed, and a change would break the signature. Edit an unsigned copy.",
      );
    const content = changed.get(key)?.content;
    if (seen.has(key) && content !== undefined) throw new Error(`it holds ${key} twice`);
    seen.add(key);
    if (content === undefined) {
      const header = entry.relativeOffsetOfLocalHeader;
      const start = header + 30 + file.readUInt16LE(header + 26) + file.readUInt16LE(header + 28);
      const data = file.subarray(start, start + entry.compressedSize);
      add(
        entry.fileNameRaw,
        { method: entry.compressionMethod, checksum: entry.crc32, size: entry.uncompressedSize, data },
        entry,
      );
    } else if (content !== null) add(entry.fileNameRaw, await pack(content), entry);
  }
  for (const [key, { name, content }] of changed)
    if (!seen.has(key) && content !== null) add(Buffer.from(name), await pack(content));
  const listing = Buffer.concat(directory);
  const count = directory.length;
  return Buffer.concat([
    ...body,
    listing,
    fields([4, 0x06054b50], [4, 0], [2, count], [2, count], [4, listing.length], [4, offset], [2, 0]),
  ]);
}
