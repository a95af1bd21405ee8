import { posix } from "node:path";
import { pipeline } from "node:stream/promises";
import { codeOf } from "@lyra/platform";
import { LyraError, reasonFor, say } from "@lyra/tool-schemas";
import type { FileEntryWithStats, SFTPWrapper, Stats } from "ssh2";
import { connectionLost } from "../failures.ts";
import { listingTooLarge, notFound, type RemoteConnection, type RemoteEntry, refused } from "../files/connection.ts";
import type { SshLease } from "../ssh/pool.ts";

const END_OF_FILE = "1";
const NO_SUCH_FILE = "2";
const MAX_FOLDER_ENTRIES = 200_000;
// Small enough for one packet to any server.
const PIECE_BYTES = 30 * 1024;
// Waiting for each piece in turn would cost a round trip apiece.
const PIECES_IN_FLIGHT = 32;
const CONCURRENCY = 16;

type Done<Value> = (error?: Error | null, value?: Value) => void;

function entryOf(path: string, stats: Stats): RemoteEntry {
  return {
    path,
    kind: stats.isDirectory() ? "folder" : stats.isSymbolicLink() ? "link" : "file",
    ...((stats.isFIFO() || stats.isSocket() || stats.isBlockDevice() || stats.isCharacterDevice()) && {
      special: true,
    }),
    size: stats.size,
    modified: new Date(stats.mtime * 1000).toJSON(),
    mode: stats.isFile() ? stats.mode & 0o777 : undefined,
  };
}

const orAbsent = (error: unknown): undefined => {
  if (codeOf(error) !== "not_found") throw error;
};

export function sftpConnection({ client, socket, endpoint, release }: SshLease): RemoteConnection {
  let sftp: SFTPWrapper;
  let ended = false;

  /** One request. The end of a file or a folder gives no value. */
  function request<Value = void>(action: string, path: string, send: (done: Done<Value>) => void): Promise<Value> {
    const reply = new Promise<Value>((resolve, reject) => {
      if (ended) throw connectionLost(endpoint);
      send((error, value) => {
        const status = codeOf(error);
        if (!error || status === END_OF_FILE) resolve(value as Value);
        else if (status === undefined) reject(connectionLost(endpoint));
        else reject(status === NO_SUCH_FILE ? notFound(path) : refused(action, path, error.message));
      });
    });
    // Of the pieces in flight, only the first to fail is awaited.
    reply.catch(() => {});
    return reply;
  }

  async function* pieces(handle: Buffer, { path, size }: RemoteEntry, start: number): AsyncGenerator<Buffer> {
    const readAt = (position: number): Promise<Buffer | undefined> =>
      request("send", path, (done) => {
        const buffer = Buffer.allocUnsafe(PIECE_BYTES);
        sftp.read(handle, buffer, 0, PIECE_BYTES, position, (error, bytes) =>
          done(error, buffer.subarray(0, bytes ?? 0)),
        );
      });
    let ahead: Promise<Buffer | undefined>[] = [];
    for (let position = start, window = 1; ; ) {
      while (ahead.length < window) ahead.push(readAt(position + ahead.length * PIECE_BYTES));
      const piece = await ahead.shift();
      if (!piece?.length) return;
      yield piece;
      position += piece.length;
      if (position === size && piece.length < PIECE_BYTES) return;
      // After a short piece, those asked for ahead start at the wrong place.
      if (piece.length < PIECE_BYTES) ahead = [];
      window = piece.length < PIECE_BYTES ? 1 : PIECES_IN_FLIGHT;
    }
  }

  const closeHandle = (action: string, path: string, handle: Buffer): Promise<void> =>
    request(action, path, (done) => sftp.close(handle, done));

  return {
    concurrency: CONCURRENCY,
    async open() {
      sftp = await new Promise((resolve, reject) => {
        client.sftp((error, channel) => {
          if (!error) return resolve(channel);
          const noSftp = say`${endpoint.address} offers no SFTP (${reasonFor(error)}). Turn it on there, or use ssh_exec.`;
          reject(socket.destroyed ? connectionLost(endpoint) : new LyraError("failed", noSftp));
        });
      });
      const end = (): void => {
        ended = true;
      };
      sftp.on("error", end).on("end", end).on("close", end);
      if (endpoint.path.length > 1 && !endpoint.path.startsWith("/~")) return endpoint.path;
      const home = await request<string>("name", "its folder", (done) => sftp.realpath(".", done));
      return posix.join(home, endpoint.path.slice(2));
    },
    async stat(path) {
      const own = await request<Stats>("look at", path, (done) => sftp.lstat(path, done)).catch(orAbsent);
      if (!own?.isSymbolicLink()) return own && entryOf(path, own);
      const stats = await request<Stats>("look at", path, (done) => sftp.stat(path, done)).catch(orAbsent);
      if (!stats) return entryOf(path, own);
      return entryOf(await request<string>("look at", path, (done) => sftp.realpath(path, done)), stats);
    },
    async list(folder) {
      const handle = await request<Buffer>("list", folder, (done) => sftp.opendir(folder, done));
      const entries: RemoteEntry[] = [];
      for (;;) {
        const batch = await request<FileEntryWithStats[] | undefined>("list", folder, (done) =>
          sftp.readdir(handle, done),
        );
        if (!batch) break;
        // Not `posix.join`, with which a name such as `../x` would pass for a file of another folder.
        entries.push(...batch.map(({ filename, attrs }) => entryOf(`${folder.replace(/\/$/, "")}/${filename}`, attrs)));
        if (entries.length > MAX_FOLDER_ENTRIES) throw listingTooLarge(folder);
      }
      await closeHandle("list", folder, handle);
      return entries;
    },
    makeFolder: (path) => request("make", path, (done) => sftp.mkdir(path, done)),
    async read(file, sink, start) {
      const { path } = file;
      const handle = await request<Buffer>("send", path, (done) => sftp.open(path, "r", done));
      await pipeline(pieces(handle, file, start), sink).catch((error: unknown) => {
        closeHandle("send", path, handle);
        throw error;
      });
      await closeHandle("send", path, handle);
    },
    async write(path, source, { mode, modified }) {
      const handle = await request<Buffer>("store", path, (done) => sftp.open(path, "w", { mode }, done));
      const inFlight: Promise<void>[] = [];
      let position = 0;
      for await (const chunk of source) {
        // The library would send the tail of a longer piece out of order, and some servers cannot seek.
        for (let from = 0; from < chunk.length; from += PIECE_BYTES) {
          const length = Math.min(PIECE_BYTES, chunk.length - from);
          inFlight.push(request("store", path, (done) => sftp.write(handle, chunk, from, length, position, done)));
          position += length;
          if (inFlight.length === PIECES_IN_FLIGHT) await inFlight.shift();
        }
      }
      await Promise.all(inFlight);
      // The server's umask may have taken bits away. Storage that has no modes refuses, which does no harm.
      if (mode !== undefined) await request("store", path, (done) => sftp.fchmod(handle, mode, done)).catch(() => {});
      await closeHandle("store", path, handle);
      if (modified === undefined) return;
      const seconds = Math.floor(modified / 1000);
      await request("store", path, (done) => sftp.utimes(path, seconds, seconds, done)).catch(() => {});
    },
    rename: (from, to, replace) =>
      request("rename", from, (done) => {
        try {
          if (replace) return sftp.ext_openssh_rename(from, to, done);
        } catch {
          // The server lacks that extension, so the plain request is all there is.
        }
        sftp.rename(from, to, done);
      }),
    remove: (path) => request("delete", path, (done) => sftp.unlink(path, done)),
    traffic: () => socket.bytesRead,
    close(idle) {
      ended = true;
      if (idle) sftp.end();
      release(idle);
    },
  };
}
