import type { CommandOutput, OutputCapture, ToolContext } from "@lyra/tool-schemas";
import { formatBytes } from "@lyra/tool-schemas/internal";
import type { Job } from "../jobs/store.ts";
import { type Cleaner, createCleaner } from "./cleaner.ts";
import { openLog } from "./log.ts";

/** How much output one result holds, in bytes. */
export const RESULT_LIMIT = 32 * 1024;
const PIECE = 64 * 1024;
const LIVE_LIMIT = 8192;
const LIVE_MS = 100;

interface Ends {
  cleaner: Cleaner;
  head: string;
  tail: string;
  bytes: number;
}

/** Keeps both ends of each stream for the result, writes the job's log, and reports live output. */
export function captureOutput(job: Job, progress: ToolContext["progress"]): OutputCapture {
  const log = openLog(job.outputFile);
  const empty = (): Ends => ({ cleaner: createCleaner(), head: "", tail: "", bytes: 0 });
  const streams = { stdout: empty(), stderr: empty() };
  let live = "";
  let timer: NodeJS.Timeout | undefined;
  let ended = false;

  function add(ends: Ends, text: string): void {
    log.write(text);
    ends.bytes += Buffer.byteLength(text);
    if (ends.head.length < RESULT_LIMIT) ends.head += text;
    ends.tail = lastOf(ends.tail + text, RESULT_LIMIT);
    live = lastOf(live + text, LIVE_LIMIT);
  }

  function report(): void {
    timer = undefined;
    if (live) progress({ output: live.length > LIVE_LIMIT ? `…\n${wholeLines(live.slice(-LIVE_LIMIT))}` : live });
    live = "";
    const message = ended ? "" : streams.stderr.cleaner.unfinished() || streams.stdout.cleaner.unfinished();
    if (message) progress({ message });
  }

  return {
    write(stream, bytes) {
      if (ended) return;
      const ends = streams[stream];
      for (let at = 0; at < bytes.length; at += PIECE) add(ends, ends.cleaner.push(bytes.subarray(at, at + PIECE)));
      timer ??= setTimeout(report, LIVE_MS);
    },
    async end(): Promise<CommandOutput> {
      const { stdout, stderr } = streams;
      if (!ended) {
        ended = true;
        clearTimeout(timer);
        for (const ends of [stdout, stderr]) add(ends, ends.cleaner.end());
        report();
        log.close();
      }
      // Each stream may use what the other leaves of the limit.
      const room = (other: Ends): number => RESULT_LIMIT - Math.min(other.bytes, RESULT_LIMIT / 2);
      return {
        stdout: shorten(stdout, room(stderr)),
        stderr: shorten(stderr, room(stdout)),
        ...(stdout.bytes + stderr.bytes > RESULT_LIMIT && { output_file: job.outputFile, job_id: job.id }),
      };
    },
  };
}

/** More than the last `length` characters if there are more, cut seldom so that small writes stay cheap. */
function lastOf(text: string, length: number): string {
  return text.length > 3 * length ? text.slice(-2 * length) : text;
}

function wholeLines(tail: string): string {
  const start = tail.indexOf("\n") + 1;
  return start < tail.length / 2 ? tail.slice(start) : tail;
}

function shorten({ head, tail, bytes }: Ends, room: number): string {
  if (bytes <= room) return head;
  const half = Math.floor(room / 2);
  const start = Buffer.from(head)
    .toString("utf8", 0, half)
    .replace(/\uFFFD$/, "");
  const end = Buffer.from(tail)
    .subarray(-half)
    .toString()
    .replace(/^\uFFFD+/, "");
  const lineEnd = start.lastIndexOf("\n");
  const gap = `[about ${formatBytes(bytes - room)} left out: use read_job_output, or search output_file]`;
  return `${lineEnd > start.length / 2 ? start.slice(0, lineEnd) : start}\n${gap}\n${wholeLines(end)}`;
}
