import type { AuditEntry, AuditSink } from "./audit-entry.ts";

const MOST_QUEUED = 500;
const LONGEST_WAIT_MS = 200;

/** A sink that can also hold entries back and write them together, since a commit costs more than a file's reading. */
export interface AuditQueue extends AuditSink {
  /** The entry is written within a moment, and always before any that is appended after it. */
  enqueue(entry: AuditEntry): void;
}

export function createAuditQueue(sink: AuditSink): AuditQueue {
  let queued: AuditEntry[] = [];
  let timer: NodeJS.Timeout | undefined;

  function flush(): void {
    clearTimeout(timer);
    timer = undefined;
    if (queued.length > 0) sink.appendAll?.(queued);
    queued = [];
  }

  function flushQuietly(): void {
    try {
      flush();
    } catch {
      // They stay queued, and the next entry reports the failure.
    }
  }

  return {
    append(entry) {
      flush();
      sink.append(entry);
    },
    enqueue(entry) {
      if (!sink.appendAll) return sink.append(entry);
      if (queued.length >= MOST_QUEUED) flush();
      queued.push(entry);
      timer ??= setTimeout(flushQuietly, LONGEST_WAIT_MS).unref();
    },
  };
}
