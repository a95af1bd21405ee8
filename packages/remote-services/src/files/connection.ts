import type { Readable, Writable } from "node:stream";
import { LyraError } from "@lyra/tool-schemas";
import { quoteServer } from "../failures.ts";

export interface RemoteEntry {
  /** Absolute. */
  path: string;
  kind: "file" | "folder" | "link";
  /** A pipe, socket or device, whose reading may never end. */
  special?: true;
  size?: number;
  /** In ISO form, unless an FTP server gives only its own wording. */
  modified?: string;
  /** Over WebDAV, tells apart versions of the same size and second. */
  etag?: string;
  /** Permission bits, where the protocol has them. */
  mode?: number;
}

/** What a file protocol must provide. Paths are absolute, and calls may overlap. */
export interface RemoteConnection {
  /** How many calls are worth making at once. */
  concurrency: number;
  /** Logs in, and gives the folder that relative paths start from. */
  open(): Promise<string>;
  /** What is there, if anything. A link is followed, and `path` then says where to if the protocol can tell. */
  stat(path: string): Promise<RemoteEntry | undefined>;
  list(folder: string): Promise<RemoteEntry[]>;
  makeFolder(path: string): Promise<void>;
  /** Gives the bytes from `start` on, or is refused. */
  read(file: RemoteEntry, sink: Writable, start: number): Promise<void>;
  /** `modified`, in milliseconds, is kept where the server can. */
  write(path: string, source: Readable, file: { size: number; mode?: number; modified?: number }): Promise<void>;
  /** These files' times in ISO form, for a protocol whose listings may lack them. */
  exactTimes?(paths: string[]): Promise<(string | undefined)[]>;
  rename(from: string, to: string, replace: boolean): Promise<void>;
  remove(path: string): Promise<void>;
  /** A count of bytes on the wire. */
  traffic(): number;
  /** `idle` says that no request is under way, so that the connection may be kept for another use. */
  close(idle: boolean): void;
}

/** The most that one folder's listing may take on the wire. */
export const MAX_LISTING_BYTES = 16 * 1024 * 1024;

/** One request got a no. The connection is sound, and nothing was changed. */
export class ServerRefusal extends LyraError {}

export function refused(action: string, path: string, reply: string): ServerRefusal {
  return new ServerRefusal(
    "failed",
    `The server refused to ${action} ${path} (${quoteServer(reply)}). Check the path, the account's rights and the free space.`,
  );
}

export function notFound(path: string): ServerRefusal {
  return new ServerRefusal("not_found", `There is no ${path} on the server. List its folder, or search for the name.`);
}

export function changedOnServer(path: string, what: "changed" | "appeared" = "changed"): ServerRefusal {
  return new ServerRefusal(
    "conflict",
    `${path} ${what} on the server meanwhile, and was left alone. Look at it first.`,
  );
}

export function listingTooLarge(folder: string): LyraError {
  return new LyraError("too_large", `${folder} holds too many entries to list. Name a file or folder inside it.`);
}
