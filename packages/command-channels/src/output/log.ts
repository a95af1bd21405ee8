/** A text file that never passes 16 MiB, and holds the start and the true end of what was written. */
export interface Log {
  write(text: string): void;
  /** Writes the end kept so far, then a line in progress that the next write replaces. */
  flush(unfinished?: string): void;
  close(): void;
}

export function openLog(file: string): Log {
  const fs = process.getBuiltinModule("node:fs");
  const MIB = 1024 * 1024;
  const HEAD = 14.5 * MIB;
  const TAIL = MIB / 2;
  const fd = fs.openSync(file, "w", 0o600);
  // Past the head, text waits here for a flush, so that a flood does not wear out a phone's flash memory.
  let tail = Buffer.alloc(0);
  let written = 0;
  let kept = 0;
  let dropped = 0;
  let flushed = false;

  function put(bytes: Buffer): void {
    try {
      fs.writeSync(fd, bytes, 0, bytes.length, written);
      if (flushed) fs.ftruncateSync(fd, written + bytes.length);
    } catch {
      // A full disk costs the log, not the command.
    }
  }

  function keep(text: string): void {
    if (tail.length === 0) tail = Buffer.alloc(2 * TAIL);
    if (kept + Buffer.byteLength(text) > tail.length) {
      let start = kept - TAIL;
      while (((tail[start] ?? 0) & 0xc0) === 0x80) start++;
      tail.copyWithin(0, start, kept);
      dropped += start;
      kept -= start;
    }
    kept += tail.write(text, kept);
  }

  function flush(unfinished = ""): void {
    const gap = dropped ? `\n[${dropped} bytes left out: a job keeps at most 16 MiB of output]\n` : "";
    flushed = true;
    put(Buffer.concat([Buffer.from(gap), tail.subarray(0, kept), Buffer.from(unfinished)]));
  }

  return {
    // `text` comes from at most one 64 KiB read, so it is always smaller than the tail.
    write(text) {
      if (!text) return;
      if (written >= HEAD) {
        keep(text);
        return;
      }
      const bytes = Buffer.from(text);
      put(bytes);
      flushed = false;
      written += bytes.length;
    },
    flush,
    close() {
      flush();
      fs.closeSync(fd);
    },
  };
}
