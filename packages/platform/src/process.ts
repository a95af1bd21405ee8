import fs from "node:fs";
import { codeOf } from "./text.ts";

/** Names one process for good: a pid alone is given out again. */
export interface ProcessIdentity {
  pid: number;
  start: string;
}

export interface ProcessRow extends ProcessIdentity {
  parent: number;
  group: number;
  /** The value of the environment variable that was asked for. */
  variable?: string;
}

interface Query {
  pid?: number;
  variable?: string;
}

/** The living processes that this user can see, or only the one with `pid`. Android hides those of other apps. */
export const listProcesses = (query: Query = {}): ProcessRow[] =>
  process.platform === "darwin" ? listWithPs(query) : listWithProc(query);

export function identify(pid: number | undefined): ProcessIdentity | undefined {
  const [row] = pid === undefined ? [] : listProcesses({ pid });
  return row && { pid: row.pid, start: row.start };
}

/**
 * With `start`, whether that very process runs, as whichever user. Without it, whether one of this user's has the id:
 * the id of a killed Lyra soon goes to another user's process, and on Android every other app is another user.
 */
export function isAlive(pid: number, start?: string | null): boolean {
  if (!(pid > 0)) return false;
  try {
    process.kill(pid, 0);
  } catch (error) {
    if (codeOf(error) !== "EPERM" || !start) return false;
  }
  // `ps` takes milliseconds, and macOS collects its orphans, so no zombie lasts there.
  if (!start && process.platform === "darwin") return true;
  const found = identify(pid);
  return found !== undefined && (!start || asWord(found.start) === asWord(start));
}

const asWord = (start: string): string => start.replace(/[^\da-z]/gi, "");
let startOfThis: string | undefined;

/** This process's start, to be stored beside its id for `isAlive`. */
export function ownStart(): string {
  startOfThis ??= asWord(identify(process.pid)?.start ?? "");
  return startOfThis;
}

/** A new file name, `PID.START-RANDOM`, from which `isOrphaned` can tell that this process has ended. */
export function ownedName(): string {
  const random = Math.floor(Math.random() * 2 ** 32).toString(16);
  return `${process.pid}.${ownStart()}-${random.padStart(8, "0")}`;
}

export function isOrphaned(name: string): boolean {
  const [, pid, start] = /^(\d+)(?:\.(\w*))?-/.exec(name) ?? [];
  return !isAlive(Number(pid), start);
}

function readProc(name: string): string {
  try {
    return fs.readFileSync(`/proc/${name}`, "utf8");
  } catch {
    return ""; // Ended, or hidden.
  }
}

function listWithProc({ pid: only, variable }: Query): ProcessRow[] {
  const boot = readProc("sys/kernel/random/boot_id").slice(0, 8);
  const setting = variable && new RegExp(`(?:^|\0)${variable}=([^\0]+)`);
  const pids = only ? [only] : fs.readdirSync("/proc").map(Number).filter(Number.isInteger);
  return pids.flatMap((pid) => {
    const stat = readProc(`${pid}/stat`);
    // The program's name comes before these fields, in brackets, and may hold anything.
    const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    // A killed process stays as a zombie until its parent collects it, which a container's first may never do.
    if (!stat || fields[0] === "Z") return [];
    return {
      pid,
      start: `${boot}:${fields[19]}`,
      parent: Number(fields[1]),
      group: Number(fields[2]),
      variable: setting && readProc(`${pid}/environ`).match(setting)?.[1],
    };
  });
}

/** For macOS, which has no `/proc`. */
export function listWithPs({ pid: only, variable }: Query = {}): ProcessRow[] {
  const which = only ? ["eww", "-p", String(only)] : ["axeww"];
  const { stdout } = process
    .getBuiltinModule("node:child_process")
    .spawnSync("/bin/ps", [...which, "-o", "pid=,ppid=,pgid=,state=,lstart=,command="], {
      env: { LC_ALL: "C", TZ: "UTC" },
      encoding: "utf8",
      maxBuffer: 64 * 1024 * 1024,
    });
  const setting = variable && new RegExp(` ${variable}=(\\S+)`);
  const rows = (stdout ?? "").matchAll(/^ *(\d+) +(\d+) +(\d+) +[^Z ]\S* +(.{24})(.*)$/gm);
  return [...rows].map(([, pid, parent, group, start = "", command = ""]) => ({
    pid: Number(pid),
    start,
    parent: Number(parent),
    group: Number(group),
    variable: setting && command.match(setting)?.[1],
  }));
}
