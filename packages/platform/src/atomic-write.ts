import fs from "node:fs";
import path from "node:path";
import { isOrphaned, ownedName } from "./process.ts";

const TEMPORARY = /^\.lyra-(\d+(?:\.\w*)?-[\da-f]{8})\.tmp$/;

export const isTemporary = (name: string): boolean => TEMPORARY.test(name);

/** A free path, which `sweep` clears once this process has ended. */
export const temporaryIn = (folder: string): string => path.join(folder, `.lyra-${ownedName()}.tmp`);

function discard(temporary: string): void {
  try {
    fs.rmSync(temporary, { recursive: true, force: true });
  } catch {
    // The next sweep tries again.
  }
}

/** Removes the temporary files that killed processes left in a folder. */
export function sweep(folder: string): void {
  try {
    for (const name of fs.readdirSync(folder)) {
      const owner = TEMPORARY.exec(name)?.[1];
      if (owner && isOrphaned(owner)) discard(path.join(folder, name));
    }
  } catch {
    // A folder that cannot be listed may still be written to.
  }
}

/** Has `fill` write a temporary file, and puts that in the place of `file` in one step. */
export async function writeAtomic(file: string, fill: (temporary: string) => Promise<unknown>): Promise<void> {
  sweep(path.dirname(file));
  const temporary = temporaryIn(path.dirname(file));
  try {
    await fill(temporary);
    fs.renameSync(temporary, file);
  } catch (error) {
    discard(temporary);
    throw error;
  }
}

/**
 * Replaces a private file in one step. It is on the disk first, so that a flat battery cannot leave it empty, unless
 * `durability` says that it need only outlast a `kill`, or is a `cache` that may be missing for a moment.
 */
export function writeAtomicSync(file: string, data: string | Uint8Array, durability?: "kill" | "cache"): void {
  sweep(path.dirname(file));
  const temporary = temporaryIn(path.dirname(file));
  try {
    fs.writeFileSync(temporary, data, { mode: 0o600, flush: !durability });
    // Renaming over a file makes ext4 write the new one out first.
    if (durability === "cache") fs.rmSync(file, { force: true });
    fs.renameSync(temporary, file);
  } catch (error) {
    discard(temporary);
    throw error;
  }
}
