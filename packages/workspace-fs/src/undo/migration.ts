import fs from "node:fs";
import path from "node:path";
import { codeOf } from "@lyra/platform";
import { writeAtomicSync } from "@lyra/platform/atomic-write";

/**
 * Rewrites a record of version 1 as one of version 2. Version 1 kept the old file beside the
 * record, as `ID.copy`, and marked no step as made. A kill leaves a record that can be migrated again.
 */
export function migrateRecord(file: string, text: string): void {
  const end = text.lastIndexOf("}") + 1;
  const record: { steps: { before: string }[] } = JSON.parse(text);
  const { dir: folder, name: id } = path.parse(file);

  fs.mkdirSync(path.join(folder, "copies"), { recursive: true, mode: 0o700 });
  try {
    fs.renameSync(path.join(folder, `${id}.copy`), path.join(folder, "copies", id));
  } catch (error) {
    if (codeOf(error) !== "ENOENT") throw error;
  }

  const steps = record.steps.map((step) => (step.before.startsWith("file:") ? { ...step, copy: id } : step));
  const migrated = JSON.stringify({ ...record, version: 2, steps }) + " ".repeat(steps.length) + text.slice(end);
  writeAtomicSync(file, migrated, "kill");
}
