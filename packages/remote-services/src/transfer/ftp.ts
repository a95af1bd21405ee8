import { posix } from "node:path";
import { Readable } from "node:stream";
import { codeOf, messageOf } from "@lyra/platform";
import { LyraError, say } from "@lyra/tool-schemas";
import { Client, type FileInfo, FileType, FTPError } from "basic-ftp";
import { parseMLSxDate } from "basic-ftp/dist/parseListMLSD.js";
import { endpointOf, type Login } from "../account.ts";
import { connectionLost, isHangUp } from "../failures.ts";
import { MAX_LISTING_BYTES, type RemoteConnection, type RemoteEntry, refused } from "../files/connection.ts";
import { guardDataConnections, logIn } from "./ftp-login.ts";

const ABSENT = [450, 550, 551];
const NOT_IMPLEMENTED = [500, 502, 504];
const CONNECTION_CLOSED = [421, 426];

function entryOf(folder: string, file: FileInfo): RemoteEntry {
  return {
    path: posix.join(folder, posix.basename(file.name)),
    kind: file.isDirectory ? "folder" : file.isSymbolicLink ? "link" : "file",
    ...(file.type === FileType.Unknown && { special: true }),
    size: file.size,
    modified: file.modifiedAt?.toJSON() ?? file.rawModifiedAt,
  };
}

const answered = (error: unknown, codes: number[]): boolean => error instanceof FTPError && codes.includes(error.code);

/** A server whose disk is full may just close the data connection. */
const lostInUpload: typeof connectionLost = ({ address }) =>
  new LyraError(
    "failed",
    say`The connection to ${address} was lost during an upload. Check the network, and the server's free space.`,
  );

/** One login, which takes one call at a time. */
export type FtpLogin = Required<Omit<RemoteConnection, "concurrency">>;

export function ftpLogin({ account, secrets }: Login): FtpLogin {
  const endpoint = endpointOf(account);
  // No timeout of its own: the session's watchdog has that job.
  const client = new Client(0, { maxListingBytes: MAX_LISTING_BYTES });
  const dataSecured = guardDataConnections(client, endpoint);

  /** The library would start on the data before the handshake has ended and the certificate has been checked. */
  async function* onceSecured(source: Readable): AsyncGenerator<Buffer> {
    await dataSecured();
    yield* source;
  }

  /** The library reports a server that hung up as an error with no code. */
  function explain(error: unknown, lost = connectionLost): unknown {
    const hungUp = client.closed && !(error instanceof LyraError) && (codeOf(error) ?? "0") === "0";
    return hungUp || isHangUp(error) ? lost(endpoint) : error;
  }

  async function attempt<Value>(action: string, path: string, work: () => Promise<Value>): Promise<Value> {
    const lost = action === "store" ? lostInUpload : connectionLost;
    try {
      return await work();
    } catch (error) {
      if (answered(error, CONNECTION_CLOSED)) throw lost(endpoint);
      throw error instanceof FTPError ? refused(action, path, messageOf(error)) : explain(error, lost);
    }
  }

  async function list(folder: string): Promise<RemoteEntry[]> {
    // As an argument of LIST, a name with brackets or a star would be taken for a pattern.
    await client.cd(folder);
    const files = await client.list();
    return files.filter(({ name }) => !/^\.{0,2}$/.test(posix.basename(name))).map((file) => entryOf(folder, file));
  }

  async function stat(path: string): Promise<RemoteEntry | undefined> {
    if ((await client.sendIgnoringError(`CWD ${path}`)).code < 300) return { path, kind: "folder" };
    try {
      const size = await client.size(path);
      const modified = await client.lastMod(path).catch(() => undefined);
      return { path, kind: "file", size, modified: modified?.toJSON() };
    } catch (error) {
      if (!answered(error, NOT_IMPLEMENTED)) throw error;
      return (await list(posix.dirname(path))).find((entry) => entry.path === path);
    }
  }

  /** MFMT is the usual command, and vsftpd takes MDTM with a time. One that the server lacks is not sent again. */
  let timeCommands = ["MFMT", "MDTM"];
  async function setTime(path: string, modified: number): Promise<void> {
    const time = new Date(modified).toISOString().replace(/\D/g, "").slice(0, 14);
    for (const command of timeCommands) {
      const { code } = await client.sendIgnoringError(`${command} ${time} ${path}`);
      if (code < 300) return;
      if (command === "MDTM" || NOT_IMPLEMENTED.includes(code))
        timeCommands = timeCommands.filter((other) => other !== command);
    }
  }

  /** Sends all the commands before it reads the first reply. */
  function askTimes(paths: string[]): Promise<(string | undefined)[]> {
    const times: (string | undefined)[] = [];
    const replies = client.ftp.handle(undefined, (reply, task) => {
      if (reply instanceof Error && !(reply instanceof FTPError)) return task.reject(reply);
      const time = reply.code === 213 ? parseMLSxDate(reply.message.slice(4)).toJSON() : undefined;
      if (times.push(time ?? undefined) === paths.length) task.resolve(times);
    });
    // A line break would start another command.
    const commands = paths.map((path) => (/[\r\n\0]/.test(path) ? "NOOP\r\n" : `MDTM ${path}\r\n`));
    if (!client.closed) client.ftp.socket.write(commands.join(""));
    return replies;
  }

  return {
    async open() {
      await logIn(client, endpoint, secrets.password).catch((error: unknown) => Promise.reject(explain(error)));
      return endpoint.path.length > 1 ? endpoint.path : attempt("name", "its folder", () => client.pwd());
    },
    stat: (path) =>
      attempt("look at", path, () =>
        stat(path).catch((error: unknown) => (answered(error, ABSENT) ? undefined : Promise.reject(error))),
      ),
    list: (folder) => attempt("list", folder, () => list(folder)),
    makeFolder: (path) => attempt("make", path, async () => void (await client.send(`MKD ${path}`))),
    async read({ path, size }, sink, start) {
      // With nothing to send, some servers hang up on the TLS handshake.
      if (size !== 0) await attempt("send", path, () => client.downloadTo(sink, path, start));
    },
    async write(path, source, { modified }) {
      await attempt("store", path, () =>
        client.uploadFrom(Readable.from(onceSecured(source), { objectMode: false }), path),
      );
      if (modified !== undefined) await attempt("store", path, () => setTime(path, modified));
    },
    exactTimes: (paths) => attempt("look at", "its files", () => askTimes(paths)),
    rename: (from, to) => attempt("rename", from, async () => void (await client.rename(from, to))),
    remove: (path) => attempt("delete", path, async () => void (await client.remove(path))),
    traffic() {
      const { socket, dataSocket } = client.ftp;
      return socket.bytesRead + (dataSocket?.bytesRead ?? 0) + (dataSocket?.bytesWritten ?? 0);
    },
    close: () => client.close(),
  };
}
