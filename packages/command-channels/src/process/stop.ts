import { setTimeout as sleep } from "node:timers/promises";
import type { ProcessIdentity, ProcessRow } from "@lyra/platform/process";
import { isSame, processTable } from "./table.ts";

const GRACE_MS = 1000;
const GIVE_UP_MS = 4000;

/** A job's processes: those that carry its id or are `known`, with their descendants and the groups that they lead. */
export function membersOf(job: string, known: ProcessIdentity[], table: ProcessRow[]): ProcessRow[] {
  const members = new Set(table.filter((row) => row.variable === job || known.some((one) => isSame(row, one))));
  for (const { pid } of members) {
    for (const row of table) if (row.parent === pid || row.group === pid) members.add(row);
  }
  return [...members].filter((row) => row.pid !== process.pid);
}

/** Asks a job's processes to end, then kills those that remain. Gives whether all are gone. */
export async function stopProcesses(job: string, known: ProcessIdentity[]): Promise<boolean> {
  const started = Date.now();
  let members = known;
  for (let round = 0; ; round++) {
    // Each round starts from the last, since a child is hard to find once its parent has ended.
    members = membersOf(job, members, processTable());
    const waited = Date.now() - started;
    if (members.length === 0 || (waited > GIVE_UP_MS && round > 3)) return members.length === 0;
    if (round === 0 || waited > GRACE_MS) {
      for (const { pid } of members) sendSignal(pid, round === 0 ? "SIGTERM" : "SIGKILL");
    }
    await sleep(50);
  }
}

/** Gives whether the process, or with a negative `pid` the group, exists and is ours to signal. */
export function sendSignal(pid: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(pid, signal);
  } catch {
    return false;
  }
}
