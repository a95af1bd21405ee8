import { posix } from "node:path";
import { LyraError } from "@lyra/tool-schemas";
import { type ConnectOptions, endpointOf, type Login } from "../account.ts";
import { connectionFailure } from "../failures.ts";
import { createSshPool } from "../ssh/pool.ts";
import { type WatchOptions, watch } from "../watchdog.ts";
import { type RemoteConnection, ServerRefusal } from "./connection.ts";

/** An account of any file protocol. */
export interface FileServer extends Pick<ConnectOptions, "timeoutMs"> {
  login: Login;
  /** Keeps an SFTP account's connection for the next session. */
  keepsConnection?: boolean;
}

const sharedPool = createSshPool();

/** Each protocol's library is loaded on first use. */
async function connect(
  { login, keepsConnection, timeoutMs }: FileServer,
  signal?: AbortSignal,
): Promise<RemoteConnection> {
  const { scheme } = endpointOf(login.account);
  if (scheme.startsWith("dav")) return (await import("../webdav/connection.ts")).webdavConnection(login);
  if (scheme.startsWith("ftp")) return (await import("../transfer/ftp-pool.ts")).ftpConnection(login);
  const pool = keepsConnection ? sharedPool : createSshPool(0);
  return (await import("../transfer/sftp.ts")).sftpConnection(await pool.take(login, { signal, timeoutMs }));
}

/** Connects, resolves `path`, does `work` under a watchdog, and always lets go of the connection. */
export async function inSession<Value>(
  server: FileServer,
  path: string,
  options: Pick<WatchOptions, "signal" | "patience">,
  work: (connection: RemoteConnection, path: string) => Promise<Value>,
): Promise<Value> {
  // A line break would end an FTP command and start another.
  if (/[\0\r\n]/.test(path)) throw new LyraError("invalid_path", "A remote path cannot hold a line break or NUL.");
  const { login, timeoutMs } = server;
  const endpoint = endpointOf(login.account);
  const connection = await connect(server, options.signal);
  try {
    const value = await watch(endpoint, { ...options, timeoutMs, traffic: connection.traffic }, async () =>
      work(connection, resolvePath(await connection.open(), path)),
    );
    connection.close(true);
    return value;
  } catch (error) {
    connection.close(error instanceof ServerRefusal);
    options.signal?.throwIfAborted();
    throw connectionFailure(error, endpoint);
  }
}

function resolvePath(start: string, path: string): string {
  const given = path.toWellFormed().replace(/^~(?=\/|$)/, ".");
  const fromTop = posix.join(".", given.startsWith("/") ? "" : start, given);
  if (fromTop.split("/")[0] === "..")
    throw new ServerRefusal("invalid_path", `${path} leads above the server's top folder.`);
  return posix.resolve("/", fromTop);
}
