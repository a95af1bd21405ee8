import { randomUUID } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import { diskSpace, formatBytes } from "@lyra/platform";
import { LyraError, mapContent, say } from "@lyra/tool-schemas";

const PREFIX = "lyra-upload-";
const KEPT_MS = 3_600_000;
const ABANDONED_MS = 24 * KEPT_MS;
const LONGEST_NAME = 60;

/** Files from the page, streamed to a private folder, where they wait for the procedure that they are meant for. */
export interface Uploads {
  /** Gives the id for `use`. `size` is what the sender announced. */
  receive(name: string, size: number, body: AsyncIterable<Uint8Array> | Iterable<Uint8Array>): Promise<string>;
  /** Lends the file, under about its own name. It is deleted once `work` succeeds, and else kept for another try. */
  use<Result>(id: string, work: (file: string) => Promise<Result>): Promise<Result>;
  close(): Promise<void>;
}

const remove = (folder: string): Promise<void> => fs.promises.rm(folder, { recursive: true, force: true });

/** A server that was killed could not clear up. */
async function sweep(): Promise<void> {
  for (const name of (await fs.promises.readdir(os.tmpdir())).filter((name) => name.startsWith(PREFIX))) {
    const folder = path.join(os.tmpdir(), name);
    const { mtimeMs, uid } = await fs.promises.lstat(folder);
    if (uid === process.getuid?.() && Date.now() - mtimeMs > ABANDONED_MS) await remove(folder);
  }
}

export function createUploads(): Uploads {
  const waiting = new Map<string, { file: string; expiry?: NodeJS.Timeout }>();
  sweep().catch(() => {});

  async function drop(id: string): Promise<void> {
    const upload = waiting.get(id);
    waiting.delete(id);
    clearTimeout(upload?.expiry);
    if (upload) await remove(path.dirname(upload.file));
  }
  const keep = (id: string, file: string): unknown =>
    waiting.set(id, { file, expiry: setTimeout(() => void drop(id), KEPT_MS).unref() });

  return {
    async receive(typed, size, body) {
      const room = diskSpace(os.tmpdir()).free;
      if (size > room) {
        const free = formatBytes(room);
        throw new LyraError("too_large", say`${typed} is ${formatBytes(size)}, and ${free} is free. Make room first.`);
      }
      const name = [...typed.replace(/[\p{C}/]|^\.+$/gu, "_")].slice(-LONGEST_NAME).join("") || "file";
      const [id, file] = [randomUUID(), path.join(await fs.promises.mkdtemp(path.join(os.tmpdir(), PREFIX)), name)];
      waiting.set(id, { file });
      try {
        await pipeline(body, fs.createWriteStream(file));
      } catch (error) {
        await drop(id);
        throw error;
      }
      keep(id, file);
      return id;
    },
    async use(id, work) {
      const upload = waiting.get(id);
      if (!upload) throw new LyraError("not_found", say`That upload is no longer here. Pick the file again.`);
      clearTimeout(upload.expiry);
      try {
        const result = await work(upload.file);
        await drop(id);
        return result;
      } catch (error) {
        keep(id, upload.file);
        // The owner knows the file by its name, and not by its temporary folder.
        if (!(error instanceof LyraError)) throw error;
        const folder = path.dirname(upload.file) + path.sep;
        throw new LyraError(
          error.code,
          mapContent(error.problem, (text) => text.replaceAll(folder, "")),
          error,
        );
      }
    },
    close: async () => void (await Promise.all([...waiting.keys()].map(drop))),
  };
}
