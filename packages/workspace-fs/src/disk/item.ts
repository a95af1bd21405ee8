import fs, { type Dirent, type Stats } from "node:fs";
import { readBytes, type State } from "./read.ts";

export type Kind = "file" | "folder" | "link" | "special";

/** A file, folder or link, on the disk or staged. In an overlay it stays the same object wherever it is moved. */
export interface Item {
  kind: Kind;
  size: number;
  modified: number;
  mode?: number;
  /** Where its content is on the disk at present. */
  file?: string;
  /** Of `file`, unless that is Lyra's own copy. */
  stats?: Stats;
  /** Content that is not on the disk yet. */
  bytes?: Buffer;
  /** Writes content that does not exist yet. */
  fill?(temporary: string): Promise<void>;
  /** `modified` was chosen or copied, and is not just the time of staging. */
  keepsTime?: boolean;
  state?: State;
}

/** A name in a folder. */
export type Entry = Pick<Dirent, "name" | "isFile" | "isDirectory" | "isSymbolicLink">;

export function kindOf(entry: Omit<Entry, "name">): Kind {
  if (entry.isFile()) return "file";
  if (entry.isDirectory()) return "folder";
  return entry.isSymbolicLink() ? "link" : "special";
}

export const newFolder = (): Item => ({ kind: "folder", size: 0, modified: Date.now(), state: "folder" });

export function itemAt(file: string): Item | undefined {
  const stats = fs.lstatSync(file, { throwIfNoEntry: false });
  return stats && { kind: kindOf(stats), size: stats.size, modified: stats.mtimeMs, mode: stats.mode, file, stats };
}

/** Up to `limit` bytes of a file from `start` on, wherever its content is. */
export function readItem({ bytes, file = "" }: Pick<Item, "bytes" | "file">, limit: number, start = 0): Buffer {
  return bytes ? bytes.subarray(start, start + limit) : readBytes(file, limit, start);
}
