import { posix } from "node:path";
import { formatInstant, nameMatcher } from "@lyra/platform";
import { notFound, type RemoteConnection, type RemoteEntry, ServerRefusal } from "./connection.ts";

const MAX_ENTRIES = 500;
const DEFAULT_MATCHES = 50;
const MAX_FOLDERS = 1000;
const MAX_SEARCH_MS = 30_000;

type Shown = Pick<RemoteEntry, "kind" | "size" | "modified">;

export interface FolderListing {
  path: string;
  entries: (Shown & { name: string })[];
  note?: string;
}

export interface Matches {
  path: string;
  matches: (Shown & { path: string })[];
  note?: string;
}

const shown = ({ kind, size, modified }: RemoteEntry): Shown => ({
  kind,
  ...(kind === "file" && { size }),
  // An old FTP server gives a time as its own text, with no zone.
  modified: modified?.endsWith("Z") ? formatInstant(new Date(modified)) : modified,
});

const foldersFirst = (a: RemoteEntry, b: RemoteEntry): number =>
  Number(b.kind === "folder") - Number(a.kind === "folder") || (a.path < b.path ? -1 : 1);

/** A folder's entries, or the one entry of a file. */
async function entriesAt(connection: RemoteConnection, path: string): Promise<RemoteEntry[]> {
  const entry = await connection.stat(path);
  if (!entry) throw notFound(path);
  return entry.kind === "folder" ? (await connection.list(path)).sort(foldersFirst) : [entry];
}

export async function listFolder(connection: RemoteConnection, path: string, isWhole = false): Promise<FolderListing> {
  const all = await entriesAt(connection, path);
  const entries = all
    .slice(0, isWhole ? undefined : MAX_ENTRIES)
    .map((entry) => ({ name: posix.basename(entry.path), ...shown(entry) }));
  if (all.length === entries.length) return { path, entries };
  return {
    path,
    entries,
    note: `Only ${MAX_ENTRIES} of ${all.length} entries. Search this folder to find the others.`,
  };
}

/** Searches level by level, so that a search cut short has seen what lies nearest. Links are not followed. */
export async function searchFolder(
  connection: RemoteConnection,
  path: string,
  { query, limit }: { query: string; limit?: number },
  isWhole = false,
): Promise<Matches> {
  const most = isWhole ? limit : Math.min(limit ?? DEFAULT_MATCHES, MAX_ENTRIES);
  const isMatch = nameMatcher(query);
  const deadline = Date.now() + MAX_SEARCH_MS;
  const matches: Matches["matches"] = [];
  const folders = [path];
  let unreadable = 0;
  const skip = (error: unknown): RemoteEntry[] => {
    if (!(error instanceof ServerRefusal)) throw error;
    unreadable++;
    return [];
  };
  const stoppedAt = (bound: string): Matches => ({
    path,
    matches,
    note: `Stopped early, at ${bound}: there may be more. Narrow the path or the query.`,
  });

  for (const [searched, folder] of folders.entries()) {
    if (searched === MAX_FOLDERS || Date.now() > deadline) return stoppedAt(`${searched} folders`);
    const entries = searched === 0 ? await entriesAt(connection, path) : await connection.list(folder).catch(skip);
    for (const entry of entries.sort(foldersFirst)) {
      if (entry.kind === "folder" && folders.length <= MAX_FOLDERS) folders.push(entry.path);
      // The folders above the start would match every entry, so only a query with a slash sees them.
      if (!isMatch(query.includes("/") ? entry.path : posix.relative(path, entry.path))) continue;
      if (matches.length === most) return stoppedAt(`${matches.length} matches`);
      matches.push({ path: entry.path, ...shown(entry) });
    }
  }
  return { path, matches, ...(unreadable > 0 && { note: `Skipped folders that could not be read: ${unreadable}.` }) };
}
