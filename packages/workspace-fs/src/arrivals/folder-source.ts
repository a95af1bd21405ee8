import fs from "node:fs";
import path from "node:path";
import type { Arrival, EventSource, FileAccess } from "@lyra/tool-schemas";
import { attempt } from "../disk/failures.ts";
import { compileGlob } from "../scope/glob.ts";
import { inFolder } from "../scope/paths.ts";
import type { UndoJournal } from "../undo/journal.ts";
import { originsSince } from "./origins.ts";
import { MOST_FILES, type Scan, type Stamp, scanFolder } from "./scan.ts";

const QUIET_MS = 3000;
/** The system's reports can get lost. A look at each folder's own time backs them, and a rescan backs that. */
const POLL_MS = 30_000;
const RESCAN_MS = 15 * 60_000;

export interface FolderCursor {
  /** Nothing that is still to be judged came before this time. */
  since: number;
  files: Row[];
  /** The folder's device and inode. */
  root?: string;
  /** What went when another folder took its place, as an empty mount point does. */
  away?: Row[];
}

type Row = [name: string, ...Stamp];

export interface FolderSourceOptions {
  access: FileAccess;
  /** A real path. */
  folder: string;
  /** By default, the files directly in it. */
  glob?: string;
  /** Tells which files Lyra made, edited or brought back. */
  undo?: UndoJournal;
  /** How long a file must keep its size before it counts. */
  quietMs?: number;
}

const sameContent = (a: Stamp, b: Stamp): boolean => a[2] === b[2] && a[3] === b[3];

/** Another file has taken the name. Inode numbers alone prove nothing: they are reused, and a card's can change. */
const isReplaced = (old: Stamp, now: Stamp, { hasBirthTimes }: Scan): boolean =>
  !sameContent(old, now) && (old[0] !== now[0] || (hasBirthTimes && old[1] !== now[1]));

/** The files that are known, and those that are away. What comes back with its folder is not new. */
function recall({ files, root, away = [] }: FolderCursor, scan: Scan): { known: Map<string, Stamp>; away: Row[] } {
  const stampsOf = (rows: Row[]): Map<string, Stamp> => new Map(rows.map(([name, ...stamp]) => [name, stamp]));
  if (root === scan.root) return { known: stampsOf(files), away };
  const isThere = ([name, ...stamp]: Row): boolean => {
    const now = scan.files.get(name);
    return !!now && sameContent(stamp, now);
  };
  return {
    known: stampsOf([...files, ...away.filter(isThere)]),
    away: [...away, ...files].filter((row) => !isThere(row)).slice(-MOST_FILES),
  };
}

/** New files in a folder, as real paths, once they have stopped growing. One that is edited or renamed is not new. */
export function createFolderSource(options: FolderSourceOptions): EventSource<FolderCursor> {
  const { access, folder, undo, quietMs = QUIET_MS } = options;
  const glob = compileGlob(options.glob ?? "*");
  const watchers = new Map<string, { ino: number; watcher?: fs.FSWatcher }>();
  let growing = new Map<string, { stamp: Stamp; since: number }>();
  let scanned: Scan["folders"] = new Map();
  let changed: (() => void) | undefined;

  /** Gives whether it began to watch one, in which something may have come since the scan. */
  function follow(folders: Scan["folders"]): boolean {
    scanned = folders;
    for (const [real, { ino, watcher }] of watchers) {
      if (folders.get(real)?.ino === ino) continue;
      watcher?.close();
      watchers.delete(real);
    }
    const added = changed ? [...folders].filter(([real]) => !watchers.has(real)) : [];
    for (const [real, { ino }] of added) {
      function heard(kind: string, name: string | null): void {
        // A file that grows is looked at again anyway.
        if (kind !== "rename") return;
        // The folder itself may have gone. One that is made again can get its inode, but not its watch.
        if (name === path.basename(real)) {
          watcher?.close();
          watchers.delete(real);
        }
        changed?.();
      }
      // Past the system's limit on watches, the rescan remains.
      const watcher = attempt(() => fs.watch(real, { persistent: false }, heard));
      watchers.set(real, { ino, watcher: watcher?.on("error", () => watchers.delete(real)) });
    }
    return added.length > 0;
  }

  /** Sorts the scan into what has been seen, now with the files that have `settled`, and what is still `growing`. */
  function judge(known: Map<string, Stamp>, scan: Scan): { seen: Map<string, Stamp>; settled: string[] } {
    const seen = new Map([...known].filter(([name]) => scan.unread.some((below) => name.startsWith(below))));
    const identity = ([ino, , size, modified]: Stamp): string => `${ino} ${size} ${modified}`;
    const hasLeft = ([name, [ino]]: [string, Stamp]): boolean => scan.files.get(name)?.[0] !== ino;
    const gone = new Set([...known].filter(hasLeft).map(([, stamp]) => identity(stamp)));
    const before = growing;
    const settled: string[] = [];
    growing = new Map();
    for (const [name, stamp] of scan.files) {
      const old = known.get(name);
      if (gone.has(identity(stamp)) || (old && !isReplaced(old, stamp, scan))) {
        seen.set(name, stamp);
        continue;
      }
      if (old) seen.set(name, old);
      // The partial file's going is reported, so this one need not be polled.
      if (scan.unfinished.has(name)) continue;
      const last = before.get(name);
      const since = last && sameContent(last.stamp, stamp) ? last.since : performance.now();
      if (performance.now() - since < quietMs) growing.set(name, { stamp, since });
      else {
        seen.set(name, stamp);
        settled.push(name);
      }
    }
    return { seen, settled };
  }

  function arrivals(names: string[], known: Map<string, Stamp>, since: number): Arrival[] {
    const originOf = undo && names.length > 0 ? originsSince(undo.recorder, since) : undefined;
    return names.sort().flatMap((name) => {
      const item = inFolder(folder, name);
      const origin = originOf?.(item, known.has(name));
      return origin?.isOld ? [] : { item, madeBy: origin?.conversation };
    });
  }

  const rowsOf = (files: Map<string, Stamp>): Row[] => [...files].map(([name, at]) => [name, ...at]);

  return {
    async check(cursor, signal) {
      const began = Date.now();
      const scan = await scanFolder(access, folder, glob).catch((error: unknown) => {
        // A folder that is made again may get the same inode, and its old watch is dead.
        follow(new Map());
        throw error;
      });
      signal.throwIfAborted();
      if (follow(scan.folders)) changed?.();
      if (!cursor) {
        const whole = new Map([...scan.files].filter(([name]) => !scan.unfinished.has(name)));
        return { cursor: { since: began, files: rowsOf(whole), root: scan.root }, found: [], again: RESCAN_MS };
      }
      const { known, away } = recall(cursor, scan);
      const { seen, settled } = judge(known, scan);
      const isSame = seen.size === known.size && [...seen].every(([name, at]) => `${known.get(name)}` === `${at}`);
      const since = growing.size > 0 ? cursor.since : began;
      return {
        cursor: isSame && cursor.root === scan.root ? cursor : { since, files: rowsOf(seen), root: scan.root, away },
        found: arrivals(settled, known, cursor.since),
        again: growing.size > 0 ? quietMs / 2 + 50 : RESCAN_MS,
      };
    },
    watch(report, signal) {
      changed = report;
      const isStale = (): boolean =>
        [...scanned].some(([real, { modified }]) => attempt(() => fs.statSync(real).mtimeMs) !== modified);
      const polling = setInterval(() => isStale() && report(), POLL_MS).unref();
      signal.addEventListener("abort", () => {
        clearInterval(polling);
        follow(new Map());
      });
    },
  };
}
