// The files of a watched folder that could count as having arrived.
import fs from "node:fs";
import type { Glob } from "@lyra/tool-schemas";
import { type FileAccess, LyraError, say } from "@lyra/tool-schemas";
import { attempt, explain } from "../disk/failures.ts";
import { inFolder } from "../scope/paths.ts";

export const MOST_FILES = 50_000;
const MOST_FOLDERS = 1000;

/** What browsers, download managers and sync programs add to a name until the file is whole. */
const PARTIAL_ENDINGS = ["crdownload", "part", "partial", "filepart", "download", "opdownload", "tmp", "!qb", "aria2"];
/** Lyra's temporary files, Android's pending and trashed ones, Syncthing's, and the lock files of office programs. */
const PARTIAL_START = /^(\.lyra-|\.pending-|\.trashed-|\.syncthing\.|\.~lock\.|~\$)/;

function isPartial(name: string): boolean {
  return PARTIAL_START.test(name) || PARTIAL_ENDINGS.some((ending) => name.toLowerCase().endsWith(`.${ending}`));
}

/** Its inode, birth time, size and modified time. */
export type Stamp = [number, number, number, number];

export interface Scan {
  /** The folder's device and inode. */
  root: string;
  /** By the path below the folder. */
  files: Map<string, Stamp>;
  /** Files that a partial one stands beside, as Firefox's empty placeholder does. */
  unfinished: Set<string>;
  /** By real path. */
  folders: Map<string, { ino: number; modified: number }>;
  /** Below the folder, with a slash: what could not be listed this time. */
  unread: string[];
  /** Without `statx`, as in Termux, the change time is given as the birth time. */
  hasBirthTimes: boolean;
}

/** Follows no link, and enters no folder that the file tools cannot reach. */
export async function scanFolder(access: FileAccess, top: string, glob: Glob): Promise<Scan> {
  const scan: Scan = {
    root: "",
    files: new Map(),
    unfinished: new Set(),
    folders: new Map(),
    unread: [],
    hasBirthTimes: false,
  };

  async function visit(folder: string, names: string[]): Promise<void> {
    if ((await access.folder(folder)).real !== folder)
      throw new LyraError("invalid_path", say`${folder} has become a link to another folder.`);
    const { dev, ino, birthtimeMs, ctimeMs, mtimeMs } = fs.statSync(folder);
    scan.root ||= `${dev} ${ino}`;
    scan.folders.set(folder, { ino, modified: mtimeMs });
    scan.hasBirthTimes ||= birthtimeMs !== ctimeMs;
    for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
      const below = [...names, entry.name];
      const [real, name] = [inFolder(folder, entry.name), below.join("/")];
      if (isPartial(entry.name)) scan.unfinished.add(name.replace(/\.[^./]*$/, ""));
      else if (entry.isDirectory()) {
        if (glob.enters(below)) await visit(real, below).catch(() => scan.unread.push(`${name}/`));
      } else if (glob.picks(below)) {
        const stats = attempt(() => fs.lstatSync(real));
        if (stats?.isFile()) scan.files.set(name, [stats.ino, stats.birthtimeMs, stats.size, stats.mtimeMs]);
      }
      if (scan.files.size > MOST_FILES || scan.folders.size > MOST_FOLDERS) {
        const problem = say`${top} has over ${MOST_FILES} such files or ${MOST_FOLDERS} folders. Watch a smaller part.`;
        throw new LyraError("too_large", problem);
      }
    }
  }

  await visit(top, []).catch((error: unknown) => Promise.reject(explain(error, top)));
  for (const name of [...scan.unfinished]) {
    // The partial file of an empty `a.pdf` may have a random part in its name, as in `a.Xb3k9QzP.pdf.part`.
    const placeholder = name.replace(/(^|\/)([^./]+)\.[\w-]+(?=[^/]*$)/, "$1$2");
    if (scan.files.get(placeholder)?.[2] === 0) scan.unfinished.add(placeholder);
  }
  return scan;
}
