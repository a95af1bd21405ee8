import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { newId } from "./ids.ts";
import { isAlive } from "./process-alive.ts";

/** Which processes are doing one thing now: an empty file for each, named for its process. */
export interface RollCall {
  join(): void;
  leave(): void;
  /** Counts those who joined, this one included, and forgets the ones that were killed. */
  count(): { alive: number; killed: number };
}

export function openRollCall(folder: string): RollCall {
  const own = path.join(folder, `${process.pid}-${newId()}`);
  return {
    join() {
      fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
      fs.writeFileSync(own, "");
    },
    leave: () => fs.rmSync(own, { force: true }),
    count() {
      const names = fs.existsSync(folder) ? fs.readdirSync(folder) : [];
      // After a restart, an old id may be a new process's.
      const booted = Date.now() - os.uptime() * 1000;
      const killed = names.filter((name) => {
        const joined = fs.statSync(path.join(folder, name), { throwIfNoEntry: false })?.mtimeMs ?? 0;
        return joined < booted || !isAlive(Number.parseInt(name, 10));
      });
      for (const name of killed) fs.rmSync(path.join(folder, name), { force: true });
      return { alive: names.length - killed.length, killed: killed.length };
    },
  };
}
