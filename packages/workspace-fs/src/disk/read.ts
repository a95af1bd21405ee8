import { hash } from "node:crypto";
import fs, { type Stats } from "node:fs";
import { changedSince } from "./failures.ts";

export const MIB = 1024 * 1024;
/** The largest file that is read as text. */
export const MAX_TEXT_BYTES = 16 * MIB;

/** Opens a plain file. Whatever has taken its place since it was checked is neither followed nor waited for. */
export function openFile(real: string): { fd: number; stats: Stats } {
  const fd = fs.openSync(real, fs.constants.O_RDONLY | fs.constants.O_NOFOLLOW | fs.constants.O_NONBLOCK);
  const stats = fs.fstatSync(fd);
  if (stats.isFile()) return { fd, stats };
  fs.closeSync(fd);
  throw changedSince(real);
}

/** Up to `limit` bytes from `start` on. Synchronous: for a small file, the thread pool costs more than the read. */
export function readBytes(real: string, limit: number, start = 0): Buffer {
  const { fd, stats } = openFile(real);
  try {
    const bytes = Buffer.allocUnsafe(Math.max(0, Math.min(limit, stats.size - start)));
    let filled = 0;
    while (filled < bytes.length) {
      const count = fs.readSync(fd, bytes, filled, bytes.length - filled, start + filled);
      if (count === 0) break;
      filled += count;
    }
    return filled === bytes.length ? bytes : bytes.subarray(0, filled);
  } finally {
    fs.closeSync(fd);
  }
}

/** Whether two looks at a path saw the same thing, unchanged. What a folder holds does not count. */
export function sameVersion(a: Stats | undefined, b: Stats | undefined): boolean {
  if (!a || !b) return a === b;
  if (a.dev !== b.dev || a.ino !== b.ino || a.mode !== b.mode) return false;
  return a.isDirectory() || (a.size === b.size && a.mtimeMs === b.mtimeMs && a.ctimeMs === b.ctimeMs);
}

/** What a path holds, in a form that is equal again once the same content is put back. */
export type State = "absent" | "folder" | "special" | `link:${string}` | `file:${string}`;

/** Knows a file by its size and time alone, where reading it would take longer than the change itself. */
export const stampOf = (size: number, modified: number): State => `file:${size}@${Math.round(modified)}`;

export const isStamp = (state: State): boolean => state.startsWith("file:") && state.includes("@");

/** A time that was put back can be off by a rounding. */
export function fitsStamp(stamp: State, size: number, modified: number): boolean {
  const start = `file:${size}@`;
  return stamp.startsWith(start) && Math.abs(Number(stamp.slice(start.length)) - modified) < 1;
}

export function stateOfBytes(bytes: Buffer): State {
  return `file:${hash("sha256", bytes, "base64url")}`;
}

export function stateOf(real: string): State {
  const stats = fs.lstatSync(real, { throwIfNoEntry: false });
  if (!stats) return "absent";
  if (stats.isDirectory()) return "folder";
  if (stats.isSymbolicLink()) return `link:${fs.readlinkSync(real)}`;
  if (!stats.isFile()) return "special";
  if (stats.size > MAX_TEXT_BYTES) return stampOf(stats.size, stats.mtimeMs);
  return stateOfBytes(readBytes(real, MAX_TEXT_BYTES));
}

/** Changes whenever a file does, also from one process to the next. */
export const versionOf = ({ size, mtimeMs, ctimeMs }: Stats): string => `${size}:${mtimeMs}:${ctimeMs}`;
