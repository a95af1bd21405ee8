import { writeAtomicSync } from "@lyra/platform/atomic-write";
import { LyraError } from "@lyra/tool-schemas";
import { textOf } from "./host.ts";

const VERSION = 1;

/** Replaces a small JSON record in one step, since other processes read it at any time. */
export function writeRecord(file: string, record: object): void {
  writeAtomicSync(file, JSON.stringify({ version: VERSION, ...record }), "kill");
}

/** Nothing for a record that is missing, or that a power cut left unreadable. */
export function readRecord<Fields>(file: string): Fields | undefined {
  let record: (Fields & { version?: number }) | undefined;
  try {
    record = JSON.parse(textOf(file) ?? "");
  } catch {
    return undefined;
  }
  if ((record?.version ?? 0) > VERSION) {
    throw new LyraError("failed", `${file} was written by a newer Lyra. Update Lyra to use it.`);
  }
  return record?.version === VERSION ? record : undefined;
}
