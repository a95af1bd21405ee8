// Without a terminal, rish loses stderr and reorders stdout. So the far side writes both, in numbered pieces, to a
// folder that both users can reach, and this side reads and deletes them.
import { shellQuote } from "@lyra/platform";
import type { OnData } from "./start.ts";

export interface Spool {
  /** The script's exit code, as soon as it is written. */
  exited: Promise<number>;
  exitCode(): number | undefined;
  /** Settles when both streams have been read to their end. */
  closed: Promise<unknown>;
  /** Passes on all that has been written so far. */
  drain(): void;
  close(): void;
}

/** Wraps `body` for the far side. It waits while three pieces are unread, so a flood cannot fill the disk. */
export function spooled(folder: string, body: string): string {
  return `cd ${shellQuote(folder)} || exit
pump() {
  n=0
  while dd bs=65536 count=32 of=$1.$n 2>/dev/null && [ -s $1.$n ]; do
    n=$((n + 1))
    while [ -e $1.$((n - 3)) ]; do sleep 0.05; done
  done
  : >$1.end
}
{ { (${body}); echo $? >exit; } 2>&1 >&3 3>&- | pump stderr 3>&-; } 3>&1 | pump stdout`;
}

export function followSpool(folder: string, onData: OnData): Spool {
  const fs = process.getBuiltinModule("node:fs");
  const exited = Promise.withResolvers<number>();
  const closed = Promise.withResolvers<void>();
  const cursors = (["stdout", "stderr"] as const).map((stream) => ({ stream, piece: 0, offset: 0, done: false }));
  const buffer = Buffer.alloc(65536);
  const has = (name: string): boolean => fs.existsSync(`${folder}/${name}`);
  let exitCode: number | undefined;
  let idle = 0;

  function advance(cursor: (typeof cursors)[number]): void {
    const { stream } = cursor;
    // Looked at before reading, or the last bytes could come in between.
    const last = has(`${stream}.end`);
    for (let pieces = 0; pieces < 5 && has(`${stream}.${cursor.piece}`); pieces++) {
      const file = `${folder}/${stream}.${cursor.piece}`;
      const whole = has(`${stream}.${cursor.piece + 1}`);
      const fd = fs.openSync(file, "r");
      const read = (): number => fs.readSync(fd, buffer, 0, buffer.length, cursor.offset);
      for (let size = read(); size > 0; size = read()) {
        cursor.offset += size;
        idle = 0;
        onData(stream, Buffer.from(buffer.subarray(0, size)));
      }
      fs.closeSync(fd);
      if (!whole) break;
      fs.unlinkSync(file);
      cursor.piece++;
      cursor.offset = 0;
    }
    cursor.done = last;
  }

  function drain(): void {
    try {
      const written = exitCode === undefined && has("exit") ? fs.readFileSync(`${folder}/exit`, "utf8") : "";
      if (/^\d+\n$/.test(written)) exitCode = Number(written);
      for (const cursor of cursors) advance(cursor);
    } catch {
      // Any app may clear shared storage. The launcher's exit still ends the call.
    }
    if (exitCode !== undefined) exited.resolve(exitCode);
    if (exitCode !== undefined && cursors.every((cursor) => cursor.done)) closed.resolve();
  }

  // A quiet job is polled less and less often, to spare the battery.
  function poll(): void {
    drain();
    timer = setTimeout(poll, Math.min(10 + 2 * idle++, 500));
  }
  let timer = setTimeout(poll, 10);

  return {
    exited: exited.promise,
    exitCode: () => exitCode,
    closed: closed.promise,
    drain,
    close() {
      clearTimeout(timer);
      try {
        fs.rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
      } catch {
        // The far side is still writing. Removing the job tries again.
      }
    },
  };
}
