import fs from "node:fs";
import path from "node:path";

/**
 * Where a program that some tests need is, for `describe.skipIf(!requireProgram(...))`.
 * A missing one is reported and skipped; under CI it fails the test file.
 */
export function requireProgram(name: string, install: string, suits = (_file: string) => true): string | undefined {
  const folders = [...(process.env.PATH ?? "").split(path.delimiter), "/usr/sbin"];
  const found = folders.map((folder) => path.join(folder, name)).find((file) => fs.existsSync(file) && suits(file));
  return found ?? reportMissing(name, install);
}

/** The same rule for anything else that is missing, such as a model file. */
export function reportMissing(what: string, install: string): undefined {
  if (process.env.CI) throw new Error(`${what} is missing, and CI runs every test. ${install}`);
  process.stderr.write(`Skipping the tests that need ${what}. ${install}\n`);
}
