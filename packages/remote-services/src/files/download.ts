import { open } from "node:fs/promises";
import { Writable } from "node:stream";
import { messageOf } from "@lyra/platform";
import { LyraError, type ToolContext } from "@lyra/tool-schemas";
import { notFound, type RemoteEntry, ServerRefusal } from "./connection.ts";
import { type FileServer, inSession } from "./session.ts";

export type TransferContext = Partial<Pick<ToolContext, "signal" | "progress" | "draft">>;

const PROGRESS_INTERVAL_MS = 100;

/** Counts a transfer's bytes, and reports them now and then and at the end. */
export function byteCounter({ progress }: TransferContext, total?: number): { done: number; add(bytes: number): void } {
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
  if (entry.kind === "folder") throw new ServerRefusal("bad_arguments", `${path} is a folder. Name one file in it.`);
  return entry;
}

export function findFile(server: FileServer, path: string, { signal }: TransferContext): Promise<RemoteEntry> {
  return inSession(server, path, { signal }, async (connection, at) => expectFile(await connection.stat(at), at));
}

/** Streams a file into `localFile`, and gives its size. If this throws, `localFile` is the caller's to remove. */
export async function download(
  server: FileServer,
  path: string,
  localFile: string,
  context: TransferContext,
): Promise<number> {
  const file = await open(localFile, "w");
  try {
    return await inSession(server, path, { signal: context.signal }, async (connection, at) => {
      const entry = expectFile(await connection.stat(at), at);
      const { size } = entry;
      const received = byteCounter(context, size);
      const sink = new Writable({
        write(chunk: Buffer, _encoding, next) {
          received.add(chunk.length);
          file.appendFile(chunk).then(
            () => next(),
            (error) => next(new LyraError("failed", `The download could not be saved: ${messageOf(error)}`)),
          );
        },
      });
      await connection.read(entry, sink);
      if (received.done >= (size ?? 0)) return received.done;
      throw new LyraError("failed", `The connection was lost after ${received.done} of ${size} bytes. Try again.`);
    });
  } finally {
    await file.close();
  }
}
