import { openZip, type ZipEntry } from "@lyra/platform/zip";
import type { ArchiveEntry } from "./entry.ts";

function obstacleOf({ encrypted, method }: ZipEntry): string | undefined {
  if (encrypted) return "is locked with a password. Unpack it with a command, such as 7z x.";
  if (method === 0 || method === 8) return undefined;
  return `is packed by a method other than deflate (${method}). Unpack it with a command, such as 7z x.`;
}

/** The entries of a zip, from its directory. `onCount` hears how many there are before the first. */
export async function* zipEntries(real: string, onCount?: (count: number) => void): AsyncGenerator<ArchiveEntry> {
  const zip = await openZip(real);
  try {
    onCount?.(zip.count);
    for await (const entry of zip.entries())
      yield { ...entry, name: entry.rawName ?? entry.name, obstacle: obstacleOf(entry) };
  } finally {
    await zip.close();
  }
}
