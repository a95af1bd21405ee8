import { execFile } from "node:child_process";

/** Sets whether Termux keeps the phone awake, and resolves once that is so. Off a phone it does nothing. */
export type WakeLock = (wanted: boolean) => Promise<void>;

export function createWakeLock(termux: boolean): WakeLock {
  let held = false;
  let settled = Promise.resolve();
  return (wanted) => {
    if (!termux || wanted === held) return settled;
    held = wanted;
    const program = wanted ? "termux-wake-lock" : "termux-wake-unlock";
    // One at a time, or a slow lock could land after its unlock. Work goes on without the lock if it fails.
    settled = settled.then(() => new Promise((resolve) => execFile(program, { timeout: 10_000 }, () => resolve())));
    return settled;
  };
}
