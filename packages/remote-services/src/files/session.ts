import { posix } from "node:path";
import { LyraError } from "@lyra/tool-schemas";
import { type ConnectOptions, endpointOf, type Login } from "../account.ts";
import { connectionFailure } from "../failures.ts";
import { type WatchOptions, watch } from "../watchdog.ts";
import { type Connector, type RemoteConnection, ServerRefusal } from "./connection.ts";

/** An account, and the way to reach it. */
export interface FileServer extends Pick<ConnectOptions, "timeoutMs"> {
  login: Login;
  connect: Connector;
}

/** Connects, resolves `path`, does `work` under a watchdog, and always lets go of the connection. */
export async function inSession<Value>(
  { login, connect, timeoutMs }: FileServer,
  path: string,
  options: Pick<WatchOptions, "signal" | "patience">,
  work: (connection: RemoteConnection, path: string) => Promise<Value>,
): Promise<Value> {
  // A line break would end an FTP command and start another.
  if (/[\0\r\n]/.test(path)) throw new LyraError("invalid_path", "A remote path cannot hold a line break or NUL.");
  const endpoint = endpointOf(login.account);
  const connection = await connect(login, { signal: options.signal, timeoutMs });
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
