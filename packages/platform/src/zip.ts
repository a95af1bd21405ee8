import { isUtf8 } from "node:buffer";
import fs, { type FileHandle } from "node:fs/promises";
import { Readable } from "node:stream";
import { crc32 } from "node:zlib";
import yauzl from "yauzl";

const UTF8_FLAG = 0x800;
const UNICODE_PATH = 0x7075;
const UNIX_SYSTEMS = [3, 19];
const KINDS: Record<number, ZipEntry["kind"]> = { 0: "file", 8: "file", 4: "folder", 10: "link" };
const END_RECORD_BYTES = 22;
const MOST_PADDING = 1 << 20;
const CHUNK_BYTES = 1 << 16;

export interface ZipEntry {
  /** As UTF-8 if it can be, which macOS writes without saying so, and else as CP437. It may lead anywhere. */
  name: string;
  /** Its bytes, where the zip does not say how they are encoded. */
  rawName?: Buffer;
  kind: "file" | "folder" | "link" | "other";
  size: number;
  packedSize: number;
  modified: Date;
  /** The permission bits, if it was packed on a system that has them. */
  mode?: number;
  encrypted: boolean;
  /** 0 is stored and 8 is deflate. No other can be read. */
  method: number;
  /** Throws if the bytes are not what the zip says. */
  read(): AsyncGenerator<Buffer>;
}

export interface Zip {
  size: number;
  count: number;
  /** From the zip's directory, once. */
  entries(): AsyncGenerator<ZipEntry>;
  close(): Promise<void>;
}

/** Opens a zip by its path, or from its bytes. Limits, and what a name may be, are for the caller. */
export async function openZip(source: string | Buffer): Promise<Zip> {
  const options = { decodeStrings: false, autoClose: false };
  if (typeof source !== "string")
    return zipOf(await yauzl.fromBufferPromise(source.subarray(0, unpaddedSize(source, source.length)), options));
  const file = await fs.open(source);
  try {
    const { size } = await file.stat();
    const tail = Buffer.allocUnsafe(Math.min(size, MOST_PADDING));
    const { bytesRead } = await file.read(tail, 0, tail.length, size - tail.length);
    const length = unpaddedSize(tail.subarray(0, bytesRead), size);
    return zipOf(await yauzl.fromRandomAccessReaderPromise(readerOf(file), length, options), file);
  } catch (error) {
    await file.close();
    throw error;
  }
}

/** Some downloads have padding or a page of HTML after the zip's last record, which the library refuses. */
function unpaddedSize(tail: Buffer, size: number): number {
  const at = tail.lastIndexOf("PK\x05\x06", undefined, "latin1");
  if (at < 0 || at + END_RECORD_BYTES > tail.length) return size;
  const position = size - tail.length + at;
  // In a zip that was cut short, the last record may be that of a zip inside it.
  const followsDirectory = tail.readUInt32LE(at + 16) + tail.readUInt32LE(at + 12) === position;
  const isZip64 = tail.toString("latin1", at - 20, at - 16) === "PK\x06\x07";
  return followsDirectory || isZip64 ? Math.min(size, position + END_RECORD_BYTES + tail.readUInt16LE(at + 20)) : size;
}

/** The library's own reader of files cannot be told where the zip ends. */
function readerOf(file: FileHandle): yauzl.RandomAccessReader {
  async function* range(start: number, end: number): AsyncGenerator<Buffer> {
    for (let position = start; position < end; ) {
      const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(Math.min(CHUNK_BYTES, end - position)), {
        position,
      });
      if (bytesRead === 0) throw new Error("unexpected end of file");
      position += bytesRead;
      yield buffer.subarray(0, bytesRead);
    }
  }
  type Done = (error: Error | null, bytesRead?: number) => void;
  return Object.assign(new (yauzl.RandomAccessReader as unknown as new () => yauzl.RandomAccessReader)(), {
    createReadStream: ({ start, end }: { start: number; end: number }) =>
      Readable.from(range(start, end), { objectMode: false }),
    read: (buffer: Buffer, offset: number, length: number, position: number, done: Done) =>
      void file.read(buffer, offset, length, position).then(({ bytesRead }) => done(null, bytesRead), done),
  });
}

function zipOf(zip: yauzl.ZipFile, file?: FileHandle): Zip {
  return {
    size: zip.fileSize,
    count: zip.entryCount,
    async *entries() {
      for await (const entry of zip.eachEntry()) yield entryOf(zip, entry);
    },
    close: async () => file?.close(),
  };
}

/** WinRAR, 7-Zip and Info-ZIP may add a UTF-8 name, which holds only while the first name is unchanged. */
function namesOf({ fileNameRaw, generalPurposeBitFlag, extraFields }: yauzl.Entry): Pick<ZipEntry, "name" | "rawName"> {
  const second = extraFields.find(({ id }) => id === UNICODE_PATH)?.data;
  const hasSecond = second && second.length > 5 && second.readUInt32LE(1) === crc32(fileNameRaw);
  const bytes = hasSecond ? second.subarray(5) : fileNameRaw;
  const declared = hasSecond || (generalPurposeBitFlag & UTF8_FLAG) > 0;
  return {
    name: yauzl.getFileNameLowLevel(declared || isUtf8(bytes) ? UTF8_FLAG : 0, bytes, [], false),
    rawName: declared ? undefined : bytes,
  };
}

function entryOf(zip: yauzl.ZipFile, entry: yauzl.Entry): ZipEntry {
  const mode = UNIX_SYSTEMS.includes(entry.versionMadeBy >> 8) ? entry.externalFileAttributes >>> 16 : 0;
  const size = entry.uncompressedSize;
  const last = entry.fileNameRaw.at(-1);
  const isFolder = last === 0x2f || (size === 0 && (last === 0x5c || (entry.externalFileAttributes & 0x10) > 0));
  return {
    ...namesOf(entry),
    // A zip made from a pipe has the pipe's mode, and its content.
    kind: isFolder ? "folder" : (KINDS[mode >> 12] ?? (size > 0 ? "file" : "other")),
    size,
    packedSize: entry.compressedSize,
    modified: entry.getLastModDate(),
    mode: mode & 0o777 || undefined,
    encrypted: entry.isEncrypted(),
    method: entry.compressionMethod,
    async *read() {
      let sum = 0;
      // The library stops an entry that grows past the size that it declares.
      for await (const chunk of await zip.openReadStreamPromise(entry)) {
        sum = crc32(chunk, sum);
        yield chunk;
      }
      if (sum !== entry.crc32) throw new Error("wrong checksum");
    },
  };
}
