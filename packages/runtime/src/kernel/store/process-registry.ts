import fs from "node:fs";
import path from "node:path";
import { isOrphaned, ownedName } from "@lyra/platform/process";

/** Which processes are doing one thing now: an empty file for each, named for its process. */
export interface ProcessRegistry {
  join(): void;
  leave(): void;
  /** Counts those who joined, this one included, and forgets the ones that were killed. */
  count(): { alive: number; killed: number };
}

export function openProcessRegistry(folder: string): ProcessRegistry {
  const own = path.join(folder, ownedName());
  return {
    join() {
      fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
      fs.writeFileSync(own, "");
    },
    leave: () => fs.rmSync(own, { force: true }),
    count() {
      const names = fs.existsSync(folder) ? fs.readdirSync(folder) : [];
      const killed = names.filter(isOrphaned);
      for (const name of killed) fs.rmSync(path.join(folder, name), { force: true });
      return { alive: names.length - killed.length, killed: killed.length };
    },
  };
}
