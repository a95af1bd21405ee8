// Reading a tree of folders, on the device or on a server, into one form.
import { posix } from "node:path";
import { setImmediate } from "node:timers/promises";
import { isTemporary } from "@lyra/platform/atomic-write";
import { type FileTree, type FolderEntry, type Glob, LyraError, say } from "@lyra/tool-schemas";
import { type RemoteConnection, type RemoteEntry, ServerRefusal } from "../files/connection.ts";
import { timeOf } from "../files/download.ts";
import { inParallel } from "../files/parallel.ts";
import { listedTime } from "../transfer/listed-time.ts";

const MAX_ENTRIES = 200_000;
const MAX_DEPTH = 60;

export interface Entry extends Pick<FolderEntry, "name" | "kind"> {
  size?: number;
  modified?: number;
  /** How much later than `modified` it may be, where a server gives only the minute or the day. */
  slack?: number;
  /** As a server listed it. */
  remote?: RemoteEntry;
}

/** The entries of each folder by its path from the top, which is "". One that could not be read is missing. */
export type Listing = Map<string, Entry[]>;

export const below = (folder: string, name: string): string => (folder ? `${folder}/${name}` : name);

/** Whether a name from a server is one name, which leads nowhere else. */
export const isPlainName = (name: string): boolean => !/^\.{0,2}$|[/\0]/.test(name);

type Reader = (names: string[]) => Promise<Entry[] | undefined>;

async function walk(
  shown: string,
  read: Reader,
  { enters }: Pick<Glob, "enters">,
  concurrency: number,
): Promise<Listing> {
  const listing: Listing = new Map();
  let count = 0;
  let level: string[][] = [[]];
  for (let depth = 0; level.length > 0; depth++) {
    if (depth > MAX_DEPTH)
      throw new LyraError(
        "too_large",
        say`${shown} is over ${MAX_DEPTH} folders deep. A link in it may lead in a circle.`,
      );
    const next: string[][] = [];
    await inParallel(level, concurrency, async (names) => {
      const entries = await read(names);
      if (!entries) return;
      count += entries.length;
      if (count > MAX_ENTRIES)
        throw new LyraError("too_large", say`${shown} holds too much to compare. Copy the folders in it one by one.`);
      listing.set(names.join("/"), entries);
      for (const { name, kind } of entries)
        if (kind === "folder" && isPlainName(name) && enters([...names, name])) next.push([...names, name]);
    });
    level = next;
  }
  if (!listing.has("")) throw new LyraError("failed", say`${shown} cannot be read. Check its permissions.`);
  return listing;
}

export function listLocal(tree: FileTree, glob: Pick<Glob, "enters">, signal: AbortSignal): Promise<Listing> {
  return walk(tree.shown, (names) => setImmediate(undefined, { signal }).then(() => tree.children(names)), glob, 1);
}

export function unlessRefused(error: unknown): undefined {
  if (!(error instanceof ServerRefusal)) throw error;
}

/** Lists `top`, and finds the exact time of each file that `glob` picks. */
export async function listRemote(connection: RemoteConnection, top: string, glob: Glob): Promise<Listing> {
  const roughlyDated: Entry[] = [];
  async function read(names: string[]): Promise<Entry[] | undefined> {
    const folder = posix.join(top, ...names, "/");
    const listed = connection.list(posix.join(top, ...names));
    const found = await (names.length > 0 ? listed.catch(unlessRefused) : listed);
    return found?.flatMap((remote) => {
      const name = remote.path.slice(folder.length);
      if (isTemporary(name)) return [];
      const kind = remote.kind === "link" || remote.special ? "other" : remote.kind;
      const entry: Entry = { name, kind, size: remote.size, modified: timeOf(remote.modified), remote };
      if (kind === "file" && entry.modified === undefined && glob.picks([...names, name])) roughlyDated.push(entry);
      return entry;
    });
  }
  const listing = await walk(top, read, glob, connection.concurrency);
  const times = await connection.exactTimes?.(roughlyDated.map(({ remote }) => remote?.path ?? ""));
  for (const [at, entry] of roughlyDated.entries()) {
    entry.modified = timeOf(times?.[at]);
    if (entry.modified === undefined) Object.assign(entry, listedTime(entry.remote?.modified ?? ""));
  }
  return listing;
}

/** A path on a server, with what the plan found there. */
export interface Listed {
  path: string;
  entry?: Entry;
}

const VERSION_FIELDS = ["kind", "size", "modified", "etag"] as const;

/** Those that are no longer as they were listed, or no longer free. It takes one request for each folder. */
export async function findChanged<File extends Listed>(connection: RemoteConnection, files: File[]): Promise<File[]> {
  const changed: File[] = [];
  const roughlyDated: File[] = [];
  const byFolder = Map.groupBy(files, ({ path }) => posix.dirname(path));
  await inParallel([...byFolder], connection.concurrency, async ([folder, own]) => {
    const entries = (await connection.list(folder).catch(unlessRefused)) ?? [];
    const now = new Map(entries.map((entry) => [entry.path, entry]));
    for (const file of own) {
      const found = now.get(file.path);
      const { remote, modified, slack } = file.entry ?? {};
      if (VERSION_FIELDS.some((field) => found?.[field] !== remote?.[field])) changed.push(file);
      else if (!slack && modified !== timeOf(found?.modified)) roughlyDated.push(file);
    }
  });
  // FTP's LIST does not show a change within the minute.
  const times = await connection.exactTimes?.(roughlyDated.map(({ path }) => path));
  return [...changed, ...roughlyDated.filter(({ entry }, at) => timeOf(times?.[at]) !== entry?.modified)];
}
