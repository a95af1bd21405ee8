import fs from "node:fs";
import path from "node:path";
import { clip, codeOf } from "@lyra/platform";
import { identify, type ProcessIdentity, type ProcessRow } from "@lyra/platform/process";
import { type CommandReach, LyraError } from "@lyra/tool-schemas";
import { type CommandHost, namesIn, statOf, textOf } from "../host.ts";
import { membersOf } from "../process/stop.ts";
import { isSame, processTable } from "../process/table.ts";
import { readRecord, writeRecord } from "../records.ts";
import type { JobInfo } from "./info.ts";

const ID = /^job-[0-9a-f]{8}$/;
const KEPT_JOBS = 100;
const KEPT_BYTES = 128 * 1024 * 1024;

interface JobRecord {
  command: string;
  channel: string;
  started: string;
  /** The process that reads its output: Lyra, or a background job's supervisor. */
  owner?: ProcessIdentity;
  leader?: ProcessIdentity;
  stopped?: boolean;
  /** What a background job can write to. */
  reach?: CommandReach;
}

/** One run of a script, and the folder that holds its record, output and exit code. */
export interface Job {
  id: string;
  folder: string;
  outputFile: string;
  /** Written when the script ends, and empty if its exit code is not known. */
  exitFile: string;
  /** The folder in shared storage that Shizuku would use for it. */
  spool: string;
  record: JobRecord;
}

function jobAt(host: CommandHost, id: string, record: JobRecord): Job {
  const folder = path.join(host.jobsFolder, id);
  const spool = path.join(host.storage, `.lyra-${id}`);
  return {
    id,
    folder,
    outputFile: path.join(folder, "output.txt"),
    exitFile: path.join(folder, "exit"),
    spool,
    record,
  };
}

/** Recorded before anything starts, so that a Lyra killed at any moment leaves no unlisted command. */
export function createJob(host: CommandHost, channel: string, script: string): Job {
  const record = { command: clip(script, 200), channel, started: new Date().toISOString() };
  const job = jobAt(host, `job-${crypto.randomUUID().slice(0, 8)}`, record);
  try {
    fs.mkdirSync(job.folder, { recursive: true, mode: 0o700 });
    writeRecord(recordFile(job), Object.assign(job.record, { owner: identify(process.pid) }));
  } catch (cause) {
    removeJob(job);
    const next = `Check free space and permissions in ${host.dataFolder}.`;
    throw new LyraError("failed", `Nothing ran: the job could not be recorded (${codeOf(cause)}). ${next}`, { cause });
  }
  return job;
}

const recordFile = ({ folder }: Job): string => path.join(folder, "job.json");

/** Once a command has started, a full disk costs its record. An error would have it run a second time. */
function ifThereIsRoom(write: () => void): void {
  try {
    write();
  } catch {}
}

export function updateJob(job: Job, change: Partial<JobRecord>): void {
  ifThereIsRoom(() => writeRecord(recordFile(job), Object.assign(job.record, change)));
}

export function removeJob(job: Job): void {
  for (const folder of [job.spool, job.folder].filter(statOf)) {
    fs.rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** Marks a job as over, and keeps it for the job tools. */
export function keepJob(host: CommandHost, job: Job, exitCode?: number): void {
  ifThereIsRoom(() => fs.writeFileSync(job.exitFile, String(exitCode ?? "")));
  pruneJobs(host, job);
}

function readJob(host: CommandHost, id: string): Job | undefined {
  const record = ID.test(id) ? readRecord<JobRecord>(path.join(host.jobsFolder, id, "job.json")) : undefined;
  return record && jobAt(host, id, record);
}

export function findJob(host: CommandHost, id: string): Job {
  const job = readJob(host, id.trim().toLowerCase());
  if (!job) throw new LyraError("not_found", `There is no job "${clip(id, 40)}". list_jobs shows those that are kept.`);
  return job;
}

/** Newest first. */
function allJobs(host: CommandHost): Job[] {
  const jobs = namesIn(host.jobsFolder).flatMap((id) => {
    try {
      return readJob(host, id) ?? [];
    } catch {
      // A newer Lyra's job is that Lyra's to list and prune.
      return [];
    }
  });
  return jobs.sort((one, other) => other.record.started.localeCompare(one.record.started));
}

export function knownProcesses({ record }: Job): ProcessIdentity[] {
  return record.leader ? [record.leader] : [];
}

export function describeJob(job: Job, table: ProcessRow[] = processTable()): JobInfo {
  const { command, channel, started, owner, leader } = job.record;
  const exit = textOf(job.exitFile);
  const alive = membersOf(job.id, knownProcesses(job), table).length > 0;
  let status: JobInfo["status"] = alive ? "running" : "exited";
  if (exit === undefined && table.some((row) => isSame(row, owner))) status = "running";
  else if (exit === undefined) status = alive ? "orphaned" : "lost";
  const exitCode = exit ? { exit_code: Number(exit) } : {};
  const stopped = job.record.stopped ? { stopped: true } : {};
  const pid = alive && leader ? { pid: leader.pid } : {};
  return {
    job_id: job.id,
    status,
    ...exitCode,
    ...stopped,
    ...pid,
    command,
    channel,
    started,
    output_file: job.outputFile,
  };
}

export function isLive({ status }: JobInfo): boolean {
  return status === "running" || status === "orphaned";
}

/** Those still alive come first, then the newest. */
export function describeJobs(host: CommandHost): JobInfo[] {
  const jobs = allJobs(host);
  const table = jobs.length > 0 ? processTable() : [];
  return jobs.map((job) => describeJob(job, table)).sort((one, other) => Number(isLive(other)) - Number(isLive(one)));
}

/** What the background jobs that have been running at any time `since` can write to. */
export function reachOfJobs(host: CommandHost, since: number): CommandReach[] {
  let table: ProcessRow[] | undefined;
  return allJobs(host).flatMap((job) => {
    const { reach } = job.record;
    if (!reach || (statOf(job.exitFile)?.mtimeMs ?? 0) >= since) return reach ?? [];
    table ??= processTable();
    return isLive(describeJob(job, table)) ? reach : [];
  });
}

/** Removes the oldest jobs that have ended, until the rest fit the limits. */
export function pruneJobs(host: CommandHost, spared: Job): void {
  let bytes = 0;
  let table: ProcessRow[] | undefined;
  for (const [index, job] of allJobs(host).entries()) {
    bytes += statOf(job.outputFile)?.size ?? 0;
    if (job.id === spared.id || (index < KEPT_JOBS && bytes <= KEPT_BYTES)) continue;
    table ??= processTable();
    if (!isLive(describeJob(job, table))) removeJob(job);
  }
}
