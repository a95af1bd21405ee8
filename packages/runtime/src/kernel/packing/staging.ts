import fs from "node:fs";
import path from "node:path";
import type { Core } from "../core.ts";

const STALE_MS = 24 * 3_600_000;

/** Lends `work` a private folder beside the data, so that what it prepares can be renamed into place. */
export async function withScratch<Value>(core: Core, work: (folder: string) => Promise<Value>): Promise<Value> {
  const root = core.dataPath("tmp");
  const remove = (folder: string): void => fs.rmSync(folder, { recursive: true, force: true });
  fs.mkdirSync(root, { recursive: true, mode: 0o700 });
  // A killed process leaves its folder behind.
  for (const left of fs.readdirSync(root).map((name) => path.join(root, name))) {
    if (Date.now() - (fs.lstatSync(left, { throwIfNoEntry: false })?.mtimeMs ?? 0) > STALE_MS) remove(left);
  }
  const folder = fs.mkdtempSync(path.join(root, "staged-"));
  try {
    return await work(folder);
  } finally {
    remove(folder);
  }
}

export interface FileChanges {
  /** Moves `staged` to `place`, instead of whatever is there. Without `staged`, empties the place. */
  put(place: string, staged?: string): void;
  /** Notes a small file that is about to be rewritten. */
  guard(file: string): void;
}

/** One database transaction, whose changes to files are taken back with it. */
export function allOrNothing(core: Core, scratch: string, work: (changes: FileChanges) => void): void {
  const undo: (() => void)[] = [];
  function move(from: string, to: string): void {
    fs.mkdirSync(path.dirname(to), { recursive: true });
    fs.renameSync(from, to);
    undo.push(() => fs.renameSync(to, from));
  }
  const aside = (): string => path.join(scratch, `old-${undo.length}`);
  const changes: FileChanges = {
    put(place, staged) {
      if (fs.lstatSync(place, { throwIfNoEntry: false })) move(place, aside());
      if (staged) move(staged, place);
    },
    guard(file) {
      if (!fs.existsSync(file)) return void undo.push(() => fs.rmSync(file, { force: true }));
      const [real, copy] = [fs.realpathSync(file), aside()];
      fs.copyFileSync(real, copy);
      undo.push(() => fs.renameSync(copy, real));
    },
  };
  try {
    core.database().transaction(() => work(changes), { durable: true });
  } catch (error) {
    for (const step of undo.reverse()) step();
    throw error;
  }
}
