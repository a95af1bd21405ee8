/** Whether one of this user's processes has the id. Another user's cannot be a Lyra on this data folder. */
export function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
