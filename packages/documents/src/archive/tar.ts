import { pipeline } from "node:stream/promises";
import { createGunzip } from "node:zlib";
import { type FileSource, LyraError, say } from "@lyra/tool-schemas";
import tar from "tar-stream";
import { type ArchiveEntry, refuseBomb } from "./entry.ts";

const KINDS: Record<string, ArchiveEntry["kind"]> = {
  file: "file",
  "contiguous-file": "file",
  directory: "folder",
  link: "link",
  symlink: "link",
};

/** The entries of a tar. It has no directory, so reaching one means reading all that is before it. */
export async function* tarEntries(
  file: FileSource,
  isGzip: boolean,
  signal: AbortSignal,
): AsyncGenerator<ArchiveEntry> {
  // Latin-1 keeps the bytes of a name. The types lack these options, which the manual gives.
  const parser = tar.extract({ filenameEncoding: "latin1", allowUnknownFormat: true } as never);
  const source = await file.open();
  let [unpacked, declared, count] = [0, 0, 0];
  async function* counting(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
    for await (const chunk of chunks) {
      unpacked += chunk.length;
      refuseBomb(file, unpacked);
      yield chunk;
    }
  }
  const stages = [source, ...(isGzip ? [createGunzip({ chunkSize: 1 << 17 })] : []), counting, parser];
  const flowing = pipeline(stages as never[], { signal });
  flowing.catch(() => {});
  try {
    for await (const body of parser) {
      const { name, type, size = 0, mtime, mode = 0 } = body.header;
      const { pax } = body.header as { pax?: Record<string, string> };
      if (!Number.isSafeInteger(size) || size < 0) throw new Error("a size is wrong");
      declared += size;
      count++;
      if (isGzip) refuseBomb(file, declared);
      // A sparse file's bytes are stored in another form.
      const isSparse = Object.keys(pax ?? {}).some((key) => key.startsWith("GNU.sparse."));
      yield {
        name: pax?.path ?? Buffer.from(name, "latin1"),
        kind: (!isSparse && KINDS[type ?? ""]) || "other",
        size,
        modified: pax?.mtime ? new Date(Number(pax.mtime) * 1000) : (mtime ?? new Date()),
        mode: mode & 0o777 || undefined,
        read: () => body as AsyncIterable<Buffer>,
      };
      body.resume();
    }
    await flowing;
  } catch (error) {
    // The parser hears only that its input closed.
    source.destroy();
    const cause = await flowing.then(
      () => error,
      (first) => (first?.code === "ERR_STREAM_PREMATURE_CLOSE" ? error : first),
    );
    if (count > 0 || !isGzip || cause instanceof LyraError || String(cause?.code).startsWith("Z_")) throw cause;
    throw new LyraError("bad_arguments", say`${file.shown} is one file packed with gzip, and no tar.`, {
      instruction: "Run: gunzip -k FILE",
    });
  } finally {
    source.destroy();
    parser.destroy();
  }
}
