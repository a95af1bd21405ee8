import type { Tool } from "@lyra/tool-schemas";
import * as schemas from "@lyra/tool-schemas/webdav";
import type { ConnectOptions, Login } from "../account.ts";
import { type RemoteFiles, remoteFiles } from "../files/remote-files.ts";
import { type RemoteFileToolOptions, remoteFileTools } from "../files/tools.ts";

/** The `webdav` family, for `dav://` and `davs://` accounts. */
export function createWebdavTools(options: RemoteFileToolOptions): Tool[] {
  return remoteFileTools("webdav", schemas, options);
}

/** One account's files, for code that plans its own transfers. */
export function createWebdavFiles(login: Login, { timeoutMs }: Pick<ConnectOptions, "timeoutMs"> = {}): RemoteFiles {
  return remoteFiles({ login, timeoutMs });
}
