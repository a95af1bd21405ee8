import path from "node:path";
import { codeOf } from "@lyra/platform";
import { LyraError, say, type Text } from "@lyra/tool-schemas";

// biome-ignore lint/suspicious/noControlCharactersInRegex: Android forbids exactly these.
const ANDROID_FORBIDS = /["*:<>?\\|\x00-\x1f\x7f]/g;

/** Node reads the bytes of a name that are not UTF-8 as U+FFFD, and such a name then leads nowhere. */
export const isGarbled = (name: string): boolean => name.includes("\uFFFD");

export const GARBLED = say`A name with \uFFFD in it is not stored as UTF-8, so only a command can reach it. Rename it with one, such as convmv.`;

/** The result of `work`, or nothing where the system refuses it. */
export function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof LyraError || !codeOf(error)) throw error;
  }
}

/** The nearest name that Android's storage can hold. */
export const androidName = (name: string): string =>
  name.replace(ANDROID_FORBIDS, (sign) => (sign === ":" ? "-" : "_"));

/** The error for a path with a name that Android's storage cannot hold, if it has one. */
export function forbiddenName(name: string): LyraError | undefined {
  const storable = androidName(name);
  if (storable === name) return;
  return new LyraError(
    "invalid_path",
    say`This storage cannot hold the name ${JSON.stringify(name)}. Use ${JSON.stringify(storable)}, or another without " * : < > ? \\ | or control characters.`,
  );
}

export function changedSince(shown: string): LyraError {
  return new LyraError("conflict", say`${shown} changed in the meantime, so nothing was done. Look at it again first.`);
}

/** Turns a system error about `shown` into one that says what to do next. */
export function explain(error: unknown, shown: string): unknown {
  if (error instanceof LyraError) return error;
  const code = codeOf(error);
  const failure = (kind: LyraError["code"], message: Text): LyraError => new LyraError(kind, message, { cause: error });
  if (code === "EPERM" || code === "EINVAL") {
    const { dest, path: file = "" } = error as { dest?: string; path?: string };
    const refusal = forbiddenName(path.basename(dest ?? file));
    if (refusal) return refusal;
  }
  const { path: about = "" } = error as { path?: string };
  if (code === "ENOENT" && isGarbled(about)) return failure("invalid_path", say`Cannot take ${about}. ${GARBLED}`);
  switch (code) {
    case "ENOSPC":
    case "EDQUOT":
      return failure("failed", say`The disk is full, so ${shown} was left as it was. Free some space and try again.`);
    case "EFBIG":
      return failure("too_large", say`${shown} would be too large for this storage, and was left as it was.`);
    case "EACCES":
    case "EPERM":
    case "EROFS":
      return failure("failed", say`No permission for ${shown} (${code}). It must be allowed, or another place used.`);
    case "ENOTDIR":
      return failure("invalid_path", say`Part of ${shown} is a file, not a folder. Check the path.`);
    case "ENAMETOOLONG":
      return failure("invalid_path", say`The path is too long. Use a shorter one, with at most 255 bytes to a name.`);
    case "ENOENT":
    case "EEXIST":
    case "ENOTEMPTY":
    case "ELOOP":
      return changedSince(shown);
    default:
      return error;
  }
}

/** Runs `work`, and explains the system errors that it meets. */
export async function explaining<T>(shown: string, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw explain(error, shown);
  }
}
