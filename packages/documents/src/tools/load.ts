import { formatBytes } from "@lyra/platform";
import { fileKind, KIND_BYTES } from "@lyra/platform/file-kind";
import { type FileSource, LyraError, say, type Words } from "@lyra/tool-schemas";

export const LARGEST_DOCUMENT = 100 << 20;

export function refuseOver(
  limit: number,
  { shown, size }: Pick<FileSource, "shown" | "size">,
  advice: Words = say`Split it first.`,
): void {
  if (size <= limit) return;
  throw new LyraError("too_large", say`${shown} is ${formatBytes(size)}, over ${formatBytes(limit)}. ${advice}`);
}

/** A file's bytes, no more than it had when it was planned on. */
export async function load(file: FileSource): Promise<Buffer> {
  const bytes = Buffer.allocUnsafe(file.size);
  let length = 0;
  for await (const chunk of await file.open()) {
    length += (chunk as Buffer).copy(bytes, length);
    if (length === bytes.length) break;
  }
  return bytes.subarray(0, length);
}

export const kindOf = async (file: FileSource): Promise<ReturnType<typeof fileKind>> =>
  fileKind(await load({ ...file, size: Math.min(file.size, KIND_BYTES) }));
