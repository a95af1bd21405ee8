import { randomUUID } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { codeOf } from "@lyra/platform";
import { attempt } from "../disk/failures.ts";
import { isRunning } from "../disk/temporary.ts";
import type { WatchedCommand } from "../watch/settle.ts";

const BEAT_MS = 1000;
/** Process ids are used again, so work that has been silent this long is over whoever has its id now. */
const SILENT_MS = 30 * 60_000;
const LOCK_MS = 5000;

/** What a kill would leave half done. */
export interface Work {
  /** A folder of temporary files. */
  staging?: string;
  command?: WatchedCommand;
}

interface Noted extends Work {
  /** When its process was last known to run. */
  alive: number;
  end(): void;
}

export interface Running {
  /** Gives the function that says that the work is over. */
  begin(work: Work): () => void;
  all(): Noted[];
  abandoned(): Noted[];
}

export function createRunning(history: string): Running {
  const folder = path.join(history, "running");

  function read(name: string): (Noted & { pid: number })[] {
    const file = path.join(folder, name);
    const noted = { pid: Number.parseInt(name, 10), alive: 0, end: () => fs.rmSync(file, { force: true }) };
    try {
      noted.alive = fs.statSync(file).mtimeMs;
      const { version, ...work } = JSON.parse(fs.readFileSync(file, "utf8"));
      return version === 1 ? [{ ...work, ...noted }] : [];
    } catch {
      return [noted];
    }
  }
  const all = (): ReturnType<typeof read> => (fs.existsSync(folder) ? fs.readdirSync(folder).flatMap(read) : []);

  return {
    all,
    abandoned: () =>
      all().filter(({ pid, alive }) => pid !== process.pid && (!isRunning(pid) || Date.now() - alive > SILENT_MS)),
    begin(work) {
      const file = path.join(folder, `${process.pid}-${randomUUID().slice(0, 8)}.json`);
      attempt(() => fs.mkdirSync(folder, { recursive: true, mode: 0o700 }));
      attempt(() => fs.writeFileSync(file, JSON.stringify({ version: 1, ...work }), { mode: 0o600 }));
      const beat = setInterval(() => attempt(() => fs.utimesSync(file, new Date(), new Date())), BEAT_MS).unref();
      return () => {
        clearInterval(beat);
        attempt(() => fs.unlinkSync(file));
      };
    },
  };
}

/** Gives whether the lock was taken. It is a link, since that is made with its content in one step. */
function lock(file: string): boolean {
  let [holder, since] = ["", 0];
  for (;;) {
    try {
      fs.symlinkSync(`${process.pid} ${randomUUID().slice(0, 8)}`, file);
      return true;
    } catch (error) {
      if (codeOf(error) !== "EEXIST") return false;
    }
    const now = attempt(() => fs.readlinkSync(file)) ?? "";
    if (now !== holder || since === 0) [holder, since] = [now, performance.now()];
    const dead = holder !== "" && !isRunning(Number.parseInt(holder, 10));
    if (!dead && performance.now() - since < LOCK_MS) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    // The holder may have ended in good order just now, and another have taken its place.
    else if ((attempt(() => fs.readlinkSync(file)) ?? "") === holder) fs.rmSync(file, { force: true });
  }
}

/** Keeps other processes out while `work` checks a file and replaces it, which it does before its first `await`. */
export function exclusively<T>(history: string, work: () => T): T {
  const file = path.join(history, "lock");
  const locked = lock(file);
  try {
    return work();
  } finally {
    if (locked) attempt(() => fs.unlinkSync(file));
  }
}
