import fs from "node:fs";
import { Writable } from "node:stream";
import { isDiskFull, messageOf } from "@lyra/platform";
import { LyraError, type ToolContext } from "@lyra/tool-schemas";
import { DiskFull } from "../failures.ts";
import { notFound, type RemoteConnection, type RemoteEntry, ServerRefusal } from "./connection.ts";
import { type FileServer, inSession } from "./session.ts";

export type TransferContext = Partial<Pick<ToolContext, "signal" | "progress" | "draft">>;

const PROGRESS_INTERVAL_MS = 100;

export interface ByteCounter {
  done: number;
  add(bytes: number): void;
}

/** Counts a transfer's bytes, and reports them now and then and at the end. */
export function byteCounter({ progress }: TransferContext, total?: number): ByteCounter {
  let reported = 0;
  return {
    done: 0,
    add(bytes) {
      this.done += bytes;
      if (this.done !== total && Date.now() - reported < PROGRESS_INTERVAL_MS) return;
      reported = Date.now();
      progress?.({ done: this.done, total, unit: "bytes" });
    },
  };
}

function expectFile(entry: RemoteEntry | undefined, path: string): RemoteEntry {
  if (!entry) throw notFound(path);
  if (entry.kind === "folder")
    throw new ServerRefusal("bad_arguments", `${path} is a folder. Name one file in it, or use copy_folder.`);
  return entry;
}

export function findFile(server: FileServer, path: string, { signal }: TransferContext): Promise<RemoteEntry> {
  return inSession(server, path, { signal }, async (connection, at) => expectFile(await connection.stat(at), at));
}

/** An entry's time in milliseconds, unless the server gave none or only its own wording. */
export function timeOf(modified?: string): number | undefined {
  return modified && /^\d{4}-\d\d-\d\dT/.test(modified) ? Date.parse(modified) : undefined;
}

/** A transfer that ended with no error, and short of the size that was listed. */
export class EndedEarly extends LyraError {}

const unsaved = (error: unknown): LyraError =>
  isDiskFull(error)
    ? new DiskFull(error)
    : new LyraError("failed", `The download could not be saved: ${messageOf(error)}`, { cause: error });

/** How much of a part is fetched again, to see that the rest belongs to it. */
const OVERLAP_BYTES = 16 * 1024;

/** What is held of a file is the start of another version. */
export class OtherVersion extends LyraError {}

const otherVersion = ({ path }: RemoteEntry): OtherVersion =>
  new OtherVersion("conflict", `${path} changed on the server during the download. Try again.`);

/** Streams a file into `localFile`, which holds its first `held` bytes, and dates it. Gives the size. */
export async function receive(
  connection: RemoteConnection,
  file: RemoteEntry,
  localFile: string,
  { held = 0, modified, received }: { held?: number; modified?: number; received: ByteCounter },
): Promise<number> {
  // Writing through the thread pool would take longer than fetching a small file.
  const fd = fs.openSync(localFile, held > 0 ? "r+" : "w");
  const start = Math.max(held - OVERLAP_BYTES, 0);
  const overlap = Buffer.alloc(held - start);
  let size = start;
  let isOtherVersion = false;
  const sink = new Writable({
    write(chunk: Buffer, _encoding, next) {
      const expected = overlap.subarray(size - start, size - start + chunk.length);
      isOtherVersion = !expected.equals(chunk.subarray(0, expected.length));
      if (isOtherVersion) return next(otherVersion(file));
      try {
        for (let at = expected.length; at < chunk.length; ) at += fs.writeSync(fd, chunk, at, undefined, size + at);
      } catch (error) {
        return next(unsaved(error));
      }
      size += chunk.length;
      received.add(chunk.length - expected.length);
      next();
    },
  });
  try {
    if (held > 0) fs.readSync(fd, overlap, 0, overlap.length, start);
    await connection.read(file, sink, start);
  } catch (error) {
    throw isOtherVersion ? otherVersion(file) : error;
  } finally {
    // A destroyed stream writes no more, so the descriptor is free for another file.
    sink.on("error", () => {}).destroy();
    fs.closeSync(fd);
  }
  if (size < (file.size ?? 0))
    throw new EndedEarly("failed", `The connection was lost after ${size} of ${file.size} bytes. Try again.`);
  try {
    if (modified !== undefined) fs.utimesSync(localFile, new Date(), new Date(modified));
  } catch {
    // Shared storage may refuse, and the file is whole all the same.
  }
  return size;
}

/** Gives the size. If this throws, `localFile` is the caller's to remove. */
export function download(
  server: FileServer,
  path: string,
  localFile: string,
  context: TransferContext,
): Promise<number> {
  return inSession(server, path, { signal: context.signal }, async (connection, at) => {
    const file = expectFile(await connection.stat(at), at);
    const received = byteCounter(context, file.size);
    return receive(connection, file, localFile, { modified: timeOf(file.modified), received });
  });
}
