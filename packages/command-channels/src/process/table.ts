import { namesIn, textOf } from "../host.ts";

/** Set to a job's id in all its processes. It finds those that left the group and lost their parent. */
export const JOB_VARIABLE = "LYRA_JOB";

/** Names one process for good: a pid alone is given out again. */
export interface Identity {
  pid: number;
  start: string;
}

export interface ProcessRow extends Identity {
  parent: number;
  group: number;
  job?: string;
}

/** The living processes, or only the one with `pid`. */
export function listProcesses(pid?: number): ProcessRow[] {
  return process.platform === "darwin" ? listWithPs(pid) : listWithProc(pid);
}

export function identify(pid: number | undefined): Identity | undefined {
  const [row] = pid === undefined ? [] : listProcesses(pid);
  return row && { pid: row.pid, start: row.start };
}

export function isSame(one: Identity, other: Identity | undefined): boolean {
  return one.pid === other?.pid && one.start === other.start;
}

function listWithProc(only?: number): ProcessRow[] {
  const boot = textOf("/proc/sys/kernel/random/boot_id")?.slice(0, 8) ?? "";
  const marker = new RegExp(`(?:^|\0)${JOB_VARIABLE}=([^\0]+)`);
  const pids = only ? [only] : namesIn("/proc").map(Number).filter(Number.isInteger);
  return pids.flatMap((pid) => {
    const stat = textOf(`/proc/${pid}/stat`);
    // The program's name comes before these fields, in brackets, and may hold anything.
    const fields = stat?.slice(stat.lastIndexOf(")") + 2).split(" ");
    if (!fields || fields[0] === "Z") return [];
    const job = textOf(`/proc/${pid}/environ`)?.match(marker)?.[1];
    return { pid, start: `${boot}:${fields[19]}`, parent: Number(fields[1]), group: Number(fields[2]), job };
  });
}

/** For macOS, which has no `/proc`. */
export function listWithPs(only?: number): ProcessRow[] {
  const which = only ? ["eww", "-p", String(only)] : ["axeww"];
  const { stdout } = process
    .getBuiltinModule("node:child_process")
    .spawnSync("/bin/ps", [...which, "-o", "pid=,ppid=,pgid=,state=,lstart=,command="], {
      env: { LC_ALL: "C", TZ: "UTC" },
      encoding: "utf8",
      maxBuffer: 64 * 1024 * 1024,
    });
  const marker = new RegExp(` ${JOB_VARIABLE}=(\\S+)`);
  const rows = (stdout ?? "").matchAll(/^ *(\d+) +(\d+) +(\d+) +[^Z ]\S* +(.{24})(.*)$/gm);
  return [...rows].map(([, pid, parent, group, start = "", command = ""]) => ({
    pid: Number(pid),
    start,
    parent: Number(parent),
    group: Number(group),
    job: command.match(marker)?.[1],
  }));
}
