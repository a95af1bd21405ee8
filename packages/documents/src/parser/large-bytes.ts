// Node's channel copies a message twice in each process. So a large file goes beside it, through a pipe of its own.
import { readSync, writeSync } from "node:fs";
import type { Readable } from "node:stream";

export const PIPE = 4;
const LARGE = 1 << 18;

/** A job's input or result without its `bytes`, if those are many. */
export function splitBytes(value: unknown): { rest: unknown; bytes?: Uint8Array } {
  const bytes = (value as { bytes?: unknown } | undefined)?.bytes;
  if (!(bytes instanceof Uint8Array) || bytes.length < LARGE) return { rest: value };
  return { rest: { ...(value as object), bytes: undefined }, bytes };
}

/** In the host. It never settles if the pipe closes first. */
export function receiveBytes(pipe: Readable, size: number): Promise<Buffer> {
  const bytes = Buffer.allocUnsafe(size);
  let length = 0;
  return new Promise((resolve) => {
    pipe.on("data", function onData(chunk: Buffer) {
      length += chunk.copy(bytes, length);
      if (length < size) return;
      pipe.off("data", onData).pause();
      resolve(bytes);
    });
    pipe.resume();
  });
}

/** In the parser's process, whose end of the pipe blocks. */
export function readBytes(size: number): Buffer {
  const bytes = Buffer.allocUnsafe(size);
  for (let length = 0; length < size; ) {
    const count = readSync(PIPE, bytes, length, size - length, null);
    if (count === 0) process.exit();
    length += count;
  }
  return bytes;
}

export function writeBytes(bytes: Uint8Array): void {
  for (let length = 0; length < bytes.length; ) length += writeSync(PIPE, bytes, length);
}
