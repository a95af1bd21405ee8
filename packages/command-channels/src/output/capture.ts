import { isAscii } from "node:buffer";
import fs from "node:fs";
import { formatBytes } from "@lyra/platform";
import type { CommandOutput, OutputCapture, ToolContext } from "@lyra/tool-schemas";
import { statOf } from "../host.ts";
import type { Job } from "../jobs/store.ts";
import { type Cleaner, createCleaner } from "./cleaner.ts";
import { openLog } from "./log.ts";

/** How much output one result holds, in bytes. */
export const RESULT_LIMIT = 32 * 1024;
const PIECE = 64 * 1024;
const LIVE_LIMIT = 8192;
const LIVE_MS = 100;
// A log holds at least this much before it leaves anything out.
const LOGGED_WHOLE = 14 * 1024 * 1024;

export const NOT_UTF8 =
  "Some output is not UTF-8, and shows as \uFFFD. If it is text, find out its encoding and pipe it through iconv -f ENCODING -t utf-8.";

interface Tail {
  add(text: string): void;
  text(): string;
}

interface Ends {
  cleaner: Cleaner;
  strict: InstanceType<typeof TextDecoder>;
  head: string;
  tail: Tail;
  bytes: number;
}

/** Keeps both ends of each stream for the result, writes the job's log, and reports live output. */
export function captureOutput(job: Job, progress: ToolContext["progress"]): OutputCapture {
  const log = openLog(job.outputFile);
  const empty = (): Ends => ({
    cleaner: createCleaner(),
    strict: new TextDecoder("utf-8", { fatal: true }),
    head: "",
    tail: createTail(RESULT_LIMIT),
    bytes: 0,
  });
  const streams = { stdout: empty(), stderr: empty() };
  let live = createTail(LIVE_LIMIT);
  let timer: NodeJS.Timeout | undefined;
  let ended = false;
  let garbled = false;
  let lost = false;

  function checkEncoding({ strict }: Ends, bytes?: Uint8Array): void {
    try {
      if (!garbled && !(bytes && isAscii(bytes))) strict.decode(bytes, { stream: !!bytes });
    } catch {
      garbled = true;
    }
  }

  function closeLog(): void {
    log.close();
    const bytes = streams.stdout.bytes + streams.stderr.bytes;
    lost = (statOf(job.outputFile)?.size ?? 0) < Math.min(bytes, LOGGED_WHOLE);
    // Part of a log is of little use, and the room is needed to store the result.
    if (lost) fs.rmSync(job.outputFile, { force: true });
  }

  function add(ends: Ends, text: string): void {
    log.write(text);
    ends.bytes += Buffer.byteLength(text);
    if (ends.head.length < RESULT_LIMIT) ends.head += text;
    ends.tail.add(text);
    live.add(text);
  }

  function report(): void {
    timer = undefined;
    const text = live.text();
    live = createTail(LIVE_LIMIT);
    if (text) progress({ output: text.length > LIVE_LIMIT ? `…\n${wholeLines(text.slice(-LIVE_LIMIT))}` : text });
    const message = ended ? "" : streams.stderr.cleaner.unfinished() || streams.stdout.cleaner.unfinished();
    if (message) progress({ message });
  }

  return {
    write(stream, bytes) {
      if (ended) return;
      const ends = streams[stream];
      checkEncoding(ends, bytes);
      for (let at = 0; at < bytes.length; at += PIECE) add(ends, ends.cleaner.push(bytes.subarray(at, at + PIECE)));
      timer ??= setTimeout(report, LIVE_MS);
    },
    async end(): Promise<CommandOutput> {
      const { stdout, stderr } = streams;
      if (!ended) {
        ended = true;
        clearTimeout(timer);
        for (const ends of [stdout, stderr]) add(ends, ends.cleaner.end());
        for (const ends of [stdout, stderr]) checkEncoding(ends);
        report();
        closeLog();
      }
      // Each stream may use what the other leaves of the limit.
      const room = (other: Ends): number => RESULT_LIMIT - Math.min(other.bytes, RESULT_LIMIT / 2);
      const rest = lost
        ? " and not kept, as the disk is full"
        : ": call read_job_output with job_id, or grep output_file";
      return {
        stdout: shorten(stdout, room(stderr), rest),
        stderr: shorten(stderr, room(stdout), rest),
        ...(garbled && { encoding_note: NOT_UTF8 }),
        ...(stdout.bytes + stderr.bytes > RESULT_LIMIT && !lost && { output_file: job.outputFile, job_id: job.id }),
      };
    },
  };
}

/** Keeps at least the last `length` characters. Nothing is cut or copied, which keeps a flood cheap. */
function createTail(length: number): Tail {
  let older = "";
  let newer = "";
  return {
    add(text) {
      if (newer.length > length) [older, newer] = [newer, ""];
      newer += text;
    },
    text: () => older + newer,
  };
}

function wholeLines(tail: string): string {
  const start = tail.indexOf("\n") + 1;
  return start < tail.length / 2 ? tail.slice(start) : tail;
}

function shorten({ head, tail, bytes }: Ends, room: number, rest: string): string {
  if (bytes <= room) return head;
  const half = Math.floor(room / 2);
  const start = Buffer.from(head)
    .toString("utf8", 0, half)
    .replace(/\uFFFD$/, "");
  const end = Buffer.from(tail.text())
    .subarray(-half)
    .toString()
    .replace(/^\uFFFD+/, "");
  const lineEnd = start.lastIndexOf("\n");
  const gap = `[about ${formatBytes(bytes - room)} left out${rest}]`;
  return `${lineEnd > start.length / 2 ? start.slice(0, lineEnd) : start}\n${gap}\n${wholeLines(end)}`;
}
