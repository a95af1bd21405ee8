import { clip, messageOf } from "@lyra/platform";
import { fileKind, KIND_BYTES } from "@lyra/platform/file-kind";
import { type FileSource, LyraError, say } from "@lyra/tool-schemas";
import { load } from "../tools/load.ts";
import type { ArchiveEntry } from "./entry.ts";

const OTHER_KINDS = Object.entries({
  RAR: "Rar!",
  "7z": "7z\xbc\xaf",
  xz: "\xfd7zXZ",
  bzip2: "BZh",
  zstd: "(\xb5/\xfd",
});

/** A parser's complaint, as an error that names the archive. The system's errors and Lyra's stay as they are. */
export function damaged(file: FileSource, error: unknown, signal: AbortSignal): unknown {
  if (signal.aborted) return signal.reason;
  if (error instanceof LyraError || (error as NodeJS.ErrnoException)?.syscall) return error;
  const cause = clip(messageOf(error).split(/\. |\n/)[0] ?? "", 120);
  return new LyraError("failed", say`${file.shown} is damaged or cut short (${cause}). Get a whole copy.`);
}

/** The entries of a zip, a tar or a tar.gz, whatever it is named. Memory stays flat, however large it is. */
export async function* entriesOf(
  file: FileSource,
  signal: AbortSignal,
  onCount?: (count: number) => void,
): AsyncGenerator<ArchiveEntry> {
  const bytes = await load({ ...file, size: Math.min(file.size, KIND_BYTES) });
  const start = bytes.toString("latin1");
  const isZip = /^PK(00|\p{Cc}{2})/u.test(start) && fileKind(bytes) !== "archive";
  if (!isZip && fileKind(bytes) !== "archive") {
    const [other] = OTHER_KINDS.find(([, sign]) => start.startsWith(sign)) ?? [];
    const problem = other ? say`is packed with ${other}. Use a command, such as 7z x or tar xf` : say`is no archive`;
    throw new LyraError("bad_arguments", say`${file.shown} ${problem}. Only zip, tar and tar.gz can be opened here.`);
  }
  try {
    const entries = isZip
      ? (await import("./zip.ts")).zipEntries(await file.onDisk(), onCount)
      : (await import("./tar.ts")).tarEntries(file, start.startsWith("\x1f\x8b"), signal);
    for await (const entry of entries) {
      signal.throwIfAborted();
      yield entry;
    }
  } catch (error) {
    throw damaged(file, error, signal);
  }
}
