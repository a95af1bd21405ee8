import type { Tool } from "@lyra/tool-schemas";
import * as schemas from "@lyra/tool-schemas/webdav";
import type { ConnectOptions, Login } from "../account.ts";
import type { Connector } from "../files/connection.ts";
import { checkFileServer, type RemoteFiles, remoteFiles } from "../files/remote-files.ts";
import { type RemoteFileToolOptions, remoteFileTools } from "../files/tools.ts";

const connect: Connector = async (login) => (await import("./connection.ts")).webdavConnection(login);

/** The `webdav` family, for `dav://` and `davs://` accounts. */
export function createWebdavTools(options: RemoteFileToolOptions): Tool[] {
  return remoteFileTools({ kind: "webdav", schemas, connect }, options);
}

/** One account's files, for code that plans its own transfers. */
export function createWebdavFiles(login: Login, { timeoutMs }: Pick<ConnectOptions, "timeoutMs"> = {}): RemoteFiles {
  return remoteFiles({ login, connect, timeoutMs });
}

/** Logs in, and throws what a tool would. */
export function checkWebdavAccount(login: Login, { signal, timeoutMs }: ConnectOptions = {}): Promise<void> {
  return checkFileServer({ login, connect, timeoutMs }, signal);
}
