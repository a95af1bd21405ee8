import fs from "node:fs";
import path from "node:path";

const LOOK_MS = 900;
// A process that is killed, or a time that passes, changes what is true and no file.
const AT_LEAST_EVERY_MS = 15_000;

/** A mark that differs once any process has changed the data folder. It tells a page to load its lists again. */
export function watchRevision(data: string): () => number {
  let [looked, seen, revision] = [0, "", 0];
  function stamp(name: string): string {
    const stats = fs.statSync(path.join(data, name), { throwIfNoEntry: false });
    return `${stats?.size} ${stats?.mtimeMs}`;
  }
  return () => {
    const now = performance.now();
    if (looked && now - looked < LOOK_MS) return revision;
    // SQLite's readers write to its shared memory.
    const names = fs.readdirSync(data).filter((name) => !name.endsWith("-shm"));
    const state = [Math.floor(now / AT_LEAST_EVERY_MS), ...names.map(stamp)].join();
    if (state !== seen) revision++;
    [looked, seen] = [now, state];
    return revision;
  };
}
