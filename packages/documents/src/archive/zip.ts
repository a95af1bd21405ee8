import { openZip, type ZipEntry } from "@lyra/platform/zip";
import { say } from "@lyra/tool-schemas";
import type { ArchiveEntry } from "./entry.ts";

function obstacleOf({ encrypted, method }: ZipEntry): ArchiveEntry["obstacle"] {
  const instruction = "Unpack it with a command, such as 7z x.";
  if (encrypted) return { problem: say`is locked with a password.`, instruction };
  if (method === 0 || method === 8) return undefined;
  return { problem: say`is packed by a method other than deflate (${method}).`, instruction };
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
