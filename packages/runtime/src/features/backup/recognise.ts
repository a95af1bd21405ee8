import fs from "node:fs";
import path from "node:path";
import { text } from "node:stream/consumers";
import { withZip } from "../../kernel/backup/zip.ts";

const MANIFEST = /"lyra-backup"|"lyra_backup_manifest_v/;
const LARGEST_MANIFEST = 1 << 20;
const PARTS = /^(conversations\.jsonl|(settings|secrets|rules|memories|schedules|usage)\.json)$/;

const startOf = (file: string, bytes: number): Promise<string> =>
  text(fs.createReadStream(file, { end: bytes - 1, encoding: "latin1" }));

function holdsManifest(zip: string): Promise<boolean> {
  return withZip(zip, zip, async (files) => {
    for (const { name, size, read } of files)
      if (path.basename(name) === "manifest.json" && size < LARGEST_MANIFEST && MANIFEST.test(await text(read())))
        return true;
    return false;
  });
}

/** Whether a file is a backup, or a part of one that was unpacked. It goes by content, since a backup can have any name. */
export async function isBackup(file: string): Promise<boolean> {
  const manifest = path.join(path.dirname(file), "manifest.json");
  if (PARTS.test(path.basename(file)) && MANIFEST.test(await startOf(manifest, 4096).catch(() => ""))) return true;
  const start = await startOf(file, 64);
  if (start.startsWith("age-encryption.org/v1\n-> scrypt")) return true;
  // One that is cut short has no manifest, and is known by its first file.
  return start.startsWith("PK") && holdsManifest(file).catch(() => start.startsWith("settings.json", 30));
}
