import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { onTestFinished } from "vitest";

/** A real folder holding `files`, removed when the running test ends. */
export function scratch(files: Record<string, string | Uint8Array> = {}, parent = os.tmpdir()): string {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(parent, "lyra-test-")));
  // A mount is thrown away whole, and FUSE removes no folder while a file in it is open.
  if (parent === os.tmpdir()) onTestFinished(() => fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), content);
  }
  return folder;
}
