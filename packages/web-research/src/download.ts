import { createHash, type Hash } from "node:crypto";
import fs from "node:fs";
import type { FileHandle } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { clip, diskSpace, formatBytes, mimeTypeOf } from "@lyra/platform";
import { LyraError, type Progress, say } from "@lyra/tool-schemas";
import { decompressed } from "./net/body.ts";
import {
  guardedFetch,
  type NetworkOptions,
  networkFailure,
  requireSuccess,
  type WebRequest,
  type WebResponse,
} from "./net/guarded-fetch.ts";
import { parseUrlArgument } from "./net/web-url.ts";

const MOST_FRUITLESS_TRIES = 3;
const RETRY_PAUSE_MS = 250;
const PROGRESS_INTERVAL_MS = 250;
const SPARE_DISK_BYTES = 64 << 20;

export interface DownloadOptions extends NetworkOptions {
  /** They do not follow a redirect to another origin. */
  headers?: Record<string, string>;
  /** The expected checksum, in hexadecimal. A file that fails it is emptied. */
  sha256?: string;
  /** Carries on from what the file already holds. Give `sha256` too: nothing else proves that the parts match. */
  resume?: boolean;
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
}

interface Downloaded {
  bytes: number;
  sha256: string;
}

/** A file that is being filled, and what is known of the rest. */
interface Transfer {
  path: string;
  file: FileHandle;
  hash: Hash;
  done: number;
  total?: number;
  /** Names the version being fetched, so that the server sends the rest of no other. */
  validator?: string;
  resumable: boolean;
}

/**
 * Streams a URL into the file at `path`, whose folder must exist, and picks a broken transfer up again where the server
 * allows. The URL is the caller's own choice, so its host may be private; a redirect reaches no other private host.
 * What arrived stays in the file after a failure, so write to a temporary name and rename it afterwards.
 */
export async function downloadToFile(url: string, path: string, options: DownloadOptions = {}): Promise<Downloaded> {
  return download({ url: parseUrlArgument(url), approved: "first-host" }, path, options);
}

/** A checksum as people paste it: in either case, perhaps after `sha256:` or before a file's name. */
export function parseChecksum(text: string | undefined): string | undefined {
  if (!text?.trim()) return undefined;
  const checksum = /^(?:sha-?256[:=]\s*)?([\da-f]{64})(?:\s|$)/.exec(text.trim().toLowerCase())?.[1];
  if (checksum) return checksum;
  throw new LyraError("bad_arguments", `sha256 must be 64 hexadecimal digits, not "${clip(text, 100)}".`);
}

export async function download(
  source: Pick<WebRequest, "url" | "approved">,
  path: string,
  options: DownloadOptions,
): Promise<Downloaded> {
  const { signal = new AbortController().signal, headers = {} } = options;
  const expected = parseChecksum(options.sha256);
  const secretHeaders = Object.fromEntries(Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value]));
  const file = await fs.promises.open(path, options.resume ? "a+" : "a");
  try {
    const transfer: Transfer = { path, file, hash: createHash("sha256"), done: 0, resumable: !!options.resume };
    if (options.resume) {
      for await (const chunk of file.createReadStream({ start: 0, autoClose: false, signal })) count(transfer, chunk);
    }
    await fetchWithRetries(transfer, { ...source, signal, secretHeaders }, options);
    const sha256 = transfer.hash.digest("hex");
    if (expected !== undefined && sha256 !== expected) {
      await file.truncate();
      throw new LyraError(
        "failed",
        say`The download's SHA-256 checksum is ${sha256}, not ${expected}, so it was discarded. Check the URL and the checksum.`,
      );
    }
    return { bytes: transfer.done, sha256 };
  } catch (error) {
    signal.throwIfAborted();
    throw error;
  } finally {
    await file.close();
  }
}

async function fetchWithRetries(transfer: Transfer, request: WebRequest, options: DownloadOptions): Promise<void> {
  let furthest = transfer.done;
  for (let fruitless = 0; ; ) {
    try {
      return await fetchRest(transfer, request, options);
    } catch (error) {
      // Only a broken connection has a cause. A refusal would just be repeated.
      const broken = error instanceof LyraError && error.cause !== undefined;
      fruitless = transfer.done > furthest ? 0 : fruitless + 1;
      furthest = Math.max(furthest, transfer.done);
      if (!broken || !transfer.resumable || fruitless >= MOST_FRUITLESS_TRIES) throw error;
      await sleep(RETRY_PAUSE_MS * 4 ** fruitless, undefined, { signal: request.signal });
    }
  }
}

async function fetchRest(transfer: Transfer, request: WebRequest, options: DownloadOptions): Promise<void> {
  const { done, validator } = transfer;
  const range = done > 0 && { range: `bytes=${done}-`, ...(validator && { "if-range": validator }) };
  const accept = request.secretHeaders?.accept ?? "*/*";
  const response = await guardedFetch(
    { ...request, headers: { accept, "accept-encoding": "identity", ...range } },
    options,
  );
  try {
    const [, start, total] = /^bytes (?:(\d+)-\d+|\*)\/(\d+)?/i.exec(response.header("content-range") ?? "") ?? [];
    if (range && response.status === 416) {
      if (Number(total) === done) return;
      await restart(transfer);
      return await fetchRest(transfer, request, options);
    }
    requireSuccess(response);
    const packed = isPackedForTransport(response);
    if (response.status !== 206) {
      await restart(transfer);
      transfer.total = (!packed && Number(response.header("content-length"))) || undefined;
      transfer.validator = validatorOf(response);
      transfer.resumable = !packed && Boolean(transfer.validator ?? options.sha256);
    } else if (
      Number(start) === done &&
      !packed &&
      (!validator || validator === (validatorOf(response) ?? validator))
    ) {
      transfer.total = Number(total) || transfer.total;
    } else {
      throw new LyraError("failed", say`${response.url.host} sent another part than the one asked for. Try again.`);
    }
    await receive(transfer, chunksOf(response, packed), options.onProgress);
    if (transfer.done < (transfer.total ?? 0)) throw networkFailure(new Error("it ended early"), response.url);
  } finally {
    response.body.destroy();
  }
}

/** Some servers compress although asked not to. Others label an archive as compressed, which must stay as it is. */
function isPackedForTransport({ header, url }: WebResponse): boolean {
  const isArchive =
    /\.(t?gz|svgz|br|zst)$/i.test(url.pathname) || /gzip/.test(mimeTypeOf(header("content-type"))?.subtype ?? "");
  return !isArchive && (header("content-encoding") ?? "identity") !== "identity";
}

function validatorOf({ header }: WebResponse): string | undefined {
  return header("etag")?.startsWith('"') ? header("etag") : header("last-modified");
}

async function* chunksOf(response: WebResponse, packed: boolean): AsyncGenerator<Buffer> {
  try {
    yield* packed ? await decompressed(response) : response.body;
  } catch (error) {
    // A stream that fails still holds what had arrived, and that need not be fetched again.
    while (!packed && response.body.readableLength > 0) yield response.body.read();
    throw networkFailure(error, response.url);
  }
}

async function receive(
  transfer: Transfer,
  chunks: AsyncIterable<Buffer>,
  onProgress: DownloadOptions["onProgress"],
): Promise<void> {
  const room = transfer.done + Math.max(diskSpace(transfer.path).free - SPARE_DISK_BYTES, 0);
  const report = (): void => onProgress?.({ done: transfer.done, total: transfer.total, unit: "bytes" });
  const reporting = setInterval(report, PROGRESS_INTERVAL_MS);
  try {
    for await (const chunk of chunks) {
      if (Math.max(transfer.total ?? 0, transfer.done + chunk.length) > room) {
        throw new LyraError(
          "too_large",
          say`The file needs more than the ${formatBytes(room)} that is free. Make room.`,
        );
      }
      await transfer.file.appendFile(chunk);
      count(transfer, chunk);
    }
    report();
  } finally {
    clearInterval(reporting);
  }
}

function count(transfer: Transfer, chunk: Buffer): void {
  transfer.hash.update(chunk);
  transfer.done += chunk.length;
}

async function restart(transfer: Transfer): Promise<void> {
  await transfer.file.truncate();
  transfer.hash = createHash("sha256");
  transfer.done = 0;
}
