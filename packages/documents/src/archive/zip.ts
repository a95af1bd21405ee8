import { crc32 } from "node:zlib";
import yauzl from "yauzl";
import type { Entry } from "./entry.ts";

const UTF8_FLAG = 0x800;
const UNICODE_PATH = 0x7075;
const UNIX_SYSTEMS = [3, 19];
const KINDS: Record<number, Entry["kind"]> = { 0: "file", 8: "file", 4: "folder", 10: "link" };

/** WinRAR, 7-Zip and Info-ZIP may add a UTF-8 name, which holds only while the first name is unchanged. */
function nameOf({ fileNameRaw, generalPurposeBitFlag, extraFields }: yauzl.Entry): Entry["name"] {
  const second = extraFields.find(({ id }) => id === UNICODE_PATH)?.data;
  if (second && second.length > 5 && second.readUInt32LE(1) === crc32(fileNameRaw)) return second.toString("utf8", 5);
  return generalPurposeBitFlag & UTF8_FLAG ? fileNameRaw.toString() : fileNameRaw;
}

function obstacleOf(entry: yauzl.Entry): string | undefined {
  if (entry.isEncrypted()) return "is locked with a password. Unpack it with a command, such as 7z x.";
  if (entry.compressionMethod === 0 || entry.compressionMethod === 8) return undefined;
  return `is packed by a method other than deflate (${entry.compressionMethod}). Unpack it with a command, such as 7z x.`;
}

/** The entries of a zip, from its directory. `onCount` hears how many there are before the first. */
export async function* zipEntries(real: string, onCount?: (count: number) => void): AsyncGenerator<Entry> {
  const zip = await yauzl.openPromise(real, { decodeStrings: false, autoClose: false });
  try {
    onCount?.(zip.entryCount);
    for await (const entry of zip.eachEntry()) {
      const mode = UNIX_SYSTEMS.includes(entry.versionMadeBy >> 8) ? entry.externalFileAttributes >>> 16 : 0;
      const [size, last] = [entry.uncompressedSize, entry.fileNameRaw.at(-1)];
      const isFolder = last === 0x2f || (size === 0 && (last === 0x5c || (entry.externalFileAttributes & 0x10) > 0));
      yield {
        name: nameOf(entry),
        // A zip made from a pipe has the pipe's mode, and its content.
        kind: isFolder ? "folder" : (KINDS[mode >> 12] ?? (size > 0 ? "file" : "other")),
        size,
        modified: entry.getLastModDate(),
        executable: (mode & 0o100) > 0,
        obstacle: obstacleOf(entry),
        async *read() {
          let sum = 0;
          // The library stops an entry that grows past the size that it declares.
          for await (const chunk of await zip.openReadStreamPromise(entry)) {
            sum = crc32(chunk, sum);
            yield chunk;
          }
          if (sum !== entry.crc32) throw new Error("a checksum is wrong");
        },
      };
    }
  } finally {
    zip.close();
  }
}
