import { clip, formatBytes } from "@lyra/platform";
import { LyraError, say, type Words } from "@lyra/tool-schemas";

// Logs and tables pack some 10 to 50 times, and a bomb 1,000 times. A small archive may pack as it likes.
const MOST_RATIO = 200;
const ANY_RATIO_BYTES = 64 << 20;

export interface ArchiveEntry {
  /** Text where the archive says that it is UTF-8, and else the bytes. */
  name: string | Buffer;
  kind: "file" | "folder" | "link" | "other";
  size: number;
  modified: Date;
  /** The permission bits, if the archive has them. */
  mode?: number;
  /** Why it cannot be unpacked, to go on from the archive's name. */
  obstacle?: { problem: Words; instruction: string };
  /** Only until the next entry is taken. It throws if the bytes are not what the archive says. */
  read(): AsyncIterable<Buffer>;
}

export function refuseBomb(archive: { shown: string; size: number }, unpacked: number): void {
  if (unpacked <= Math.max(ANY_RATIO_BYTES, archive.size * MOST_RATIO)) return;
  throw new LyraError(
    "too_large",
    say`${archive.shown} unpacks to ${formatBytes(unpacked)} or more, over ${MOST_RATIO} times its size, as a zip bomb does.`,
    { instruction: "If the user trusts it, use a command." },
  );
}

export const ENCODING_ADVICE =
  "Give encoding: gbk if it is from Chinese Windows, or big5, shift_jis, euc-kr, cp866 or cp437.";

/** Reads entries' names, with `/` between folders. A name that does not fit the encoding is `garbled`. */
export async function nameReader(
  encoding?: string,
): Promise<(entry: ArchiveEntry) => { name: string; garbled: boolean }> {
  const iconv = encoding?.trim() ? (await import("iconv-lite")).default : undefined;
  if (encoding && iconv && (/base64|hex|utf-?(7|16|32)|ucs/i.test(encoding) || !iconv.encodingExists(encoding)))
    throw new LyraError(
      "bad_arguments",
      `encoding "${clip(encoding, 40)}" cannot be used. Give one such as gbk or cp437.`,
    );
  return ({ name }) => {
    const text = encoding && iconv && typeof name !== "string" ? iconv.decode(name, encoding) : name.toString();
    const garbled = text.includes("\uFFFD");
    // Only now, since a backslash's byte can be the second of a character in GBK, Big5 and Shift JIS.
    return { name: text.replaceAll("\\", "/"), garbled };
  };
}
