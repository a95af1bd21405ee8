// A folder's files wait in the data folder until all are there. So they reach their place as one change, and a call
// that was cut off leaves what it had to the next.
import fs from "node:fs";
import path from "node:path";
import { clip, diskSpace, formatBytes } from "@lyra/platform";
import { tryLock } from "@lyra/platform/lock";
import { LyraError, reasonFor, say, type ToolContext } from "@lyra/tool-schemas";
import { DiskFull } from "../failures.ts";
import { changedOnServer, type RemoteConnection, type RemoteEntry, ServerRefusal } from "../files/connection.ts";
import { type ByteCounter, byteCounter, EndedEarly, OtherVersion, receive } from "../files/download.ts";
import { inParallel } from "../files/parallel.ts";
import { type FileServer, inSession } from "../files/session.ts";
import { bytesOf } from "./card.ts";
import type { Copy } from "./compare.ts";
import { downloadFolder, KEPT_DAYS, nameFor } from "./download-folders.ts";
import { findChanged } from "./listing.ts";
import type { Contents } from "./source.ts";

const MOST_RECONNECTS = 5;

const statOf = (file: string): fs.Stats | undefined => fs.statSync(file, { throwIfNoEntry: false });
const remove = (file: string): void => fs.rmSync(file, { recursive: true, force: true });
const remoteOf = ({ entry }: Copy): RemoteEntry => entry.remote as RemoteEntry;

export function noRoom(needed: number, free: number): LyraError {
  return new LyraError(
    "too_large",
    say`That needs ${formatBytes(needed)}, and ${formatBytes(free)} is free. Free some space, or copy less.`,
  );
}

/** `job` names the two folders. */
export function openDownloads(server: FileServer, dataFolder: string, job: string[], context: ToolContext): Contents {
  const folder = downloadFolder(dataFolder, server.login.account, job);
  const wasCut = !!statOf(folder);
  const files = new Map<Copy, string>();

  /** Named for one version of the file, so that nothing is joined to the start of another. */
  function fileOf(copy: Copy): string {
    const { size, modified, remote } = copy.entry;
    const file = files.get(copy) ?? `${folder}/${nameFor(copy.from, size, modified, remote?.etag)}`;
    files.set(copy, file);
    return file;
  }

  /** A kill can leave it linked to a file that was put in place, so its time must show that nobody has edited it. */
  function isWhole(copy: Copy): boolean {
    const { size, modified = Number.NaN } = copy.entry;
    const stats = statOf(fileOf(copy));
    return !!stats && stats.size === (size ?? stats.size) && Math.abs(stats.mtimeMs - modified) < 2;
  }

  /** Where to carry on. Without an exact time, the start that is here could be another version's. */
  function partSize(copy: Copy): number {
    const { size = 0, modified, slack } = copy.entry;
    const held = modified === undefined || slack ? 0 : (statOf(`${fileOf(copy)}.part`)?.size ?? 0);
    return held <= size ? held : 0;
  }

  const heldOf = (copies: Copy[]): number =>
    copies.reduce((sum, copy) => sum + (isWhole(copy) ? (copy.entry.size ?? 0) : partSize(copy)), 0);

  /** A file that was written meanwhile may have arrived as another version, or as a mix of two, so none of it is kept. */
  async function confirmListed(connection: RemoteConnection, copies: Copy[]): Promise<void> {
    const listed = copies.map((copy) => ({ path: remoteOf(copy).path, entry: copy.entry, file: fileOf(copy) }));
    const changed = await findChanged(connection, listed);
    for (const { file } of changed) for (const ending of ["", ".part"]) remove(file + ending);
    if (changed[0]) throw changedOnServer(changed[0].path);
  }

  /** Without this, a copy that fails at each run would keep every version of a file. */
  function removeUnwanted(): void {
    const wanted = new Set(["lock", ...files.values().map((file) => path.basename(file))]);
    for (const name of fs.readdirSync(folder)) if (!wanted.has(path.parse(name).name)) remove(path.join(folder, name));
  }

  async function fetchOne(
    connection: RemoteConnection,
    copy: Copy,
    received: ByteCounter,
    held: number,
  ): Promise<void> {
    const { size, modified } = copy.entry;
    const part = `${fileOf(copy)}.part`;
    try {
      const got = await receive(connection, remoteOf(copy), part, { held, modified, received });
      if (got !== (size ?? got)) throw changedOnServer(remoteOf(copy).path);
    } catch (error) {
      if (error instanceof EndedEarly) await confirmListed(connection, [copy]);
      if (!(error instanceof ServerRefusal) || error.code !== "failed" || held === 0) throw error;
      // The server cannot start in the middle.
      received.add(-held);
      return fetchOne(connection, copy, received, 0);
    }
    fs.renameSync(part, fileOf(copy));
  }

  /** Gives those that the server refused. */
  async function fetchEach(
    connection: RemoteConnection,
    copies: Copy[],
    most: number,
    fromStart: boolean,
    received: ByteCounter,
  ): Promise<{ copy: Copy; error: ServerRefusal }[]> {
    const refusals: { copy: Copy; error: ServerRefusal }[] = [];
    await inParallel(copies, most, (copy) =>
      fetchOne(connection, copy, received, fromStart ? 0 : partSize(copy)).catch((error: unknown) => {
        if (!(error instanceof ServerRefusal)) throw error;
        refusals.push({ copy, error });
      }),
    );
    return refusals;
  }

  async function fetchMissing(
    connection: RemoteConnection,
    copies: Copy[],
    isFresh: boolean,
    received: ByteCounter,
  ): Promise<void> {
    const missing = isFresh ? copies : copies.filter((copy) => !isWhole(copy));
    const refused = await fetchEach(connection, missing, connection.concurrency, isFresh, received);
    // A small server may have refused only because so many came at once.
    const refusals = await fetchEach(
      connection,
      refused.map(({ copy }) => copy),
      1,
      true,
      received,
    );
    await confirmListed(connection, copies);
    const [first] = refusals;
    if (!first) return;
    for (const { copy, error } of refusals) fs.writeFileSync(`${fileOf(copy)}.refused`, error.message);
    throw new ServerRefusal(
      first.error.code,
      say`${reasonFor(first.error)} The next call leaves out the ${refusals.length} file(s) that could not be fetched.`,
    );
  }

  /** A connection that is lost is made again, as long as each one brings something. */
  async function fetchAll(copies: Copy[], isFresh: boolean): Promise<void> {
    const received = byteCounter(context, bytesOf(copies));
    let lastCut: unknown;
    for (let attempt = 0; ; attempt++) {
      const isFirst = isFresh && attempt === 0;
      const before = isFirst ? 0 : heldOf(copies);
      received.done = before;
      try {
        return await inSession(server, ".", { signal: context.signal }, (connection) =>
          fetchMissing(connection, copies, isFirst, received),
        );
      } catch (error) {
        if (!(error instanceof LyraError)) throw error;
        const isCut = error.code === "failed" && !(error instanceof ServerRefusal || error instanceof DiskFull);
        // Where one file changed without a new size or date, others may have too.
        if (error instanceof OtherVersion) for (const copy of copies) remove(`${fileOf(copy)}.part`);
        const isWorthAnother = error instanceof OtherVersion || (isCut && received.done > before);
        if (isWorthAnother && attempt < MOST_RECONNECTS) lastCut = isCut ? error : lastCut;
        else {
          const cause = (isCut && lastCut) || error;
          const kept = say`Nothing was changed. What has arrived is kept for ${KEPT_DAYS} days, so the same call carries on.`;
          throw new LyraError(error.code, say`${reasonFor(cause)} ${kept}`, { cause });
        }
      }
    }
  }

  return {
    of(copy) {
      const file = fileOf(copy);
      if (wasCut && statOf(`${file}.refused`))
        throw new LyraError("failed", clip(fs.readFileSync(`${file}.refused`, "utf8"), 400));
      if (/[\r\n]/.test(copy.from) && server.login.account.url.startsWith("ftp"))
        throw new LyraError("invalid_path", say`FTP cannot name a file with a line break.`);
      return {
        modified: copy.entry.modified,
        isSpare: true,
        size: () => fs.statSync(file).size,
        onDisk: async () => file,
        open: async () => fs.createReadStream(file),
      };
    },
    held(copies) {
      const held = wasCut ? heldOf(copies) : 0;
      const { free } = diskSpace(dataFolder);
      if (bytesOf(copies) - held > free) throw noRoom(bytesOf(copies) - held, free);
      return held;
    },
    async using(copies, work) {
      if (copies.length === 0 && !wasCut) return work();
      const isFresh = !!fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
      const release = tryLock(path.join(folder, "lock"));
      if (!release) throw new LyraError("conflict", say`The same copy is running already. Wait for it to end.`);
      try {
        fs.utimesSync(folder, new Date(), new Date());
        removeUnwanted();
        if (copies.length > 0) await fetchAll(copies, isFresh);
        const value = await work();
        remove(folder);
        return value;
      } finally {
        release();
      }
    },
  };
}
