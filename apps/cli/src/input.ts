import { decodeUtf8, formatBytes } from "@lyra/platform";
import { LyraError } from "@lyra/tool-schemas";

/**
 * All of standard input, as UTF-8 text. More than `maxBytes` is refused. With `patienceMs`, a pipe that stays silent
 * for that long at its start gives nothing: it may be one that was inherited, and that nobody will write to.
 */
export async function readInput(options: { maxBytes: number; patienceMs?: number }): Promise<string | undefined> {
  const bytes = await readInputBytes(() => options.maxBytes, options.patienceMs);
  return bytes && decodeText(bytes, "The input");
}

/** As `readInput`, for bytes whose limit depends on how they start. */
export async function readInputBytes(
  limitFor: (start: Buffer) => number,
  patienceMs?: number,
): Promise<Buffer | undefined> {
  const { stdin } = process;
  const chunks: Buffer[] = [];
  let size = 0;
  const { promise: ended, resolve, reject } = Promise.withResolvers<boolean>();
  const timer = patienceMs === undefined ? undefined : setTimeout(resolve, patienceMs, false);
  stdin.on("error", reject).on("end", () => resolve(true));
  stdin.on("data", (chunk: Buffer) => {
    clearTimeout(timer);
    chunks.push(chunk);
    size += chunk.length;
    const maxBytes = limitFor(chunks[0] ?? chunk);
    if (size <= maxBytes) return;
    reject(new LyraError("too_large", `The input is over ${formatBytes(maxBytes)}. Save it as a file, and name that.`));
  });
  try {
    return (await ended) ? Buffer.concat(chunks) : undefined;
  } finally {
    clearTimeout(timer);
    stdin.pause();
  }
}

export function decodeText(bytes: Uint8Array, what: string): string {
  try {
    return decodeUtf8(bytes, { fatal: true });
  } catch {
    throw new LyraError("not_text", `${what} is not UTF-8 text. Convert it first, with iconv for example.`);
  }
}
