import type { Tool } from "@lyra/tool-schemas";
import * as schemas from "@lyra/tool-schemas/transfer";
import type { ConnectOptions, Login } from "../account.ts";
import type { Connector } from "../files/connection.ts";
import { checkFileServer } from "../files/remote-files.ts";
import { type RemoteFileToolOptions, remoteFileTools } from "../files/tools.ts";
import { createSshPool, type SshPool } from "../ssh/pool.ts";

function connector(pool: SshPool): Connector {
  return async (login, options) =>
    login.account.url.startsWith("ftp")
      ? (await import("./ftp.ts")).ftpConnection(login)
      : (await import("./sftp.ts")).sftpConnection(await pool.take(login, options));
}

/** The `transfer` family, for `ftp://`, `ftps://`, `sftp://` and `ssh://` accounts. */
export function createTransferTools(options: RemoteFileToolOptions): Tool[] {
  return remoteFileTools({ kind: "transfer", schemas, connect: connector(createSshPool()) }, options);
}

/** Logs in, and throws what a tool would. */
export function checkTransferAccount(login: Login, { signal, timeoutMs }: ConnectOptions = {}): Promise<void> {
  return checkFileServer({ login, connect: connector(createSshPool(0)), timeoutMs }, signal);
}
