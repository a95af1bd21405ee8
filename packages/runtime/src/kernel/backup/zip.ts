import fs from "node:fs";
import path from "node:path";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { clip, formatBytes, messageOf } from "@lyra/platform";
import { openZip, type Zip, type ZipEntry } from "@lyra/platform/zip";
import { LyraError, say, type Text } from "@lyra/tool-schemas";
import yazl from "yazl";
import { isMetadataFile, type SetFile } from "./file-set.ts";

const MOST_ENTRIES = 50_000;
export const LARGEST_ZIP = 2 * 2 ** 30;
const MOST_UNPACKED = 4 * 2 ** 30;
// Text packs some 5 to 20 times, and a bomb 1000 times. Small archives may pack as they like.
const MOST_RATIO = 200;
const ANY_RATIO_BYTES = 64 << 20;

export const tooLarge = (what: Text, limit: number): LyraError =>
  new LyraError("too_large", say`${what} is over the limit of ${formatBytes(limit)}, so nothing was changed.`);

function damaged(shown: string, cause: unknown): LyraError {
  if (cause instanceof LyraError) return cause;
  const problem = clip(messageOf(cause).split(". ")[0] ?? "", 120);
  return new LyraError("failed", say`${shown} is cut short, damaged or not a zip (${problem}). Get a whole copy.`, {
    cause,
  });
}

function safeName({ name, kind }: ZipEntry, shown: string): string {
  const isLink = kind === "link";
  if (!isLink && !/^[a-z]:|^\/|\0/i.test(name) && !name.split("/").includes("..")) return path.posix.normalize(name);
  const problem = isLink ? say`a link, which could lead` : say`which leads`;
  throw new LyraError("invalid_path", say`${shown} holds "${clip(name, 100)}", ${problem} outside it. It was refused.`);
}

async function listFiles(zip: Zip, shown: string): Promise<SetFile[]> {
  async function* checked(entry: ZipEntry): AsyncGenerator<Buffer> {
    try {
      yield* entry.read();
    } catch (error) {
      throw damaged(shown, error);
    }
  }

  if (zip.count > MOST_ENTRIES)
    throw new LyraError("too_large", say`${shown} holds more than ${MOST_ENTRIES} files, so nothing was changed.`);
  const limit = Math.min(MOST_UNPACKED, Math.max(ANY_RATIO_BYTES, zip.size * MOST_RATIO));
  const files = new Map<string, SetFile>();
  let unpacked = 0;
  for await (const entry of zip.entries()) {
    const name = safeName(entry, shown);
    const { size, mode = 0 } = entry;
    unpacked += size;
    if (unpacked > limit) throw tooLarge(say`Unpacked, ${shown}`, limit);
    if (entry.encrypted) throw new LyraError("failed", say`${shown} has a zip password. Pack it again without one.`);
    if (files.has(name)) throw new Error(`${name} is in it twice`);
    if (entry.kind === "folder" || isMetadataFile(name)) continue;
    files.set(name, { name, size, executable: (mode & 0o100) > 0, read: () => checked(entry) });
  }
  return [...files.values()];
}

/** Gives `work` the files of a zip whose names and sizes are safe. Reading one checks its checksum. */
export async function withZip<Value>(
  file: string,
  shown: string,
  work: (files: SetFile[]) => Promise<Value>,
): Promise<Value> {
  const refuse = (error: unknown): never => {
    throw damaged(shown, error);
  };
  const zip = await openZip(file).catch(refuse);
  try {
    if (zip.size > LARGEST_ZIP) throw tooLarge(shown, LARGEST_ZIP);
    return await work(await listFiles(zip, shown).catch(refuse));
  } finally {
    await zip.close();
  }
}

export interface NewEntry extends Pick<SetFile, "name" | "executable"> {
  read(): Iterable<string> | AsyncIterable<Buffer>;
}

/** Streams the entries into a zip, one at a time. */
export async function writeZip(file: string, entries: NewEntry[], signal?: AbortSignal): Promise<void> {
  const zip = new yazl.ZipFile();
  const output = zip.outputStream as Readable;
  let input: Readable | undefined;
  const fail = (error: Error): void => void output.destroy(error);
  zip.on("error", fail);
  for (const { name, executable, read } of entries) {
    zip.addReadStreamLazy(name, { mode: executable ? 0o100700 : 0o100600 }, (give) => {
      input = Readable.from(read(), { objectMode: false }).on("error", fail);
      give(null, input);
    });
  }
  zip.end();
  try {
    await pipeline(output, fs.createWriteStream(file, { mode: 0o600, flush: true }), { signal });
  } finally {
    input?.destroy();
  }
}
