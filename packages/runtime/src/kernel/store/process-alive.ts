import fs from "node:fs";

/** A killed process keeps its id until its parent collects it, which the first process of a container may never do. */
function isZombie(pid: number): boolean {
  const file = `/proc/${pid}/stat`;
  return fs.existsSync(file) && /\) Z [^)]*$/.test(fs.readFileSync(file, "latin1"));
}

/** Whether one of this user's processes has the id. Another user's cannot be a Lyra on this data folder. */
export function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0) && !isZombie(pid);
  } catch {
    return false;
  }
}
