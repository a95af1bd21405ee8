import { LyraError } from "@lyra/tool-schemas";
import { type FolderListing, listFolder, type Matches, searchFolder } from "./browse.ts";
import type { RemoteEntry } from "./connection.ts";
import { download, findFile, type TransferContext } from "./download.ts";
import { type FileServer, inSession } from "./session.ts";
import { findTarget, type UploadSource, type UploadTarget, upload } from "./upload.ts";

/** One account's files, whatever the protocol. Nothing here asks for approval, and nothing needs closing. */
export interface RemoteFiles {
  list(path: string, context?: TransferContext): Promise<FolderListing>;
  search(path: string, search: { query: string; limit?: number }, context?: TransferContext): Promise<Matches>;
  /** Looks at a file to download. Throws `not_found`. */
  source(path: string, context?: TransferContext): Promise<RemoteEntry>;
  /** Looks at a place to upload to. */
  target(path: string, context?: TransferContext): Promise<UploadTarget>;
  /** Gives the size, and keeps the file's time. `localFile` should be a temporary path: a failure leaves part of the file in it. */
  download(path: string, localFile: string, context?: TransferContext): Promise<number>;
  /** Fails with `conflict` if the server no longer has what `target` saw. */
  upload(source: UploadSource, target: UploadTarget, context?: TransferContext): Promise<void>;
  /** Deletes a file for good, if it is there and still has that size. No tool does this. */
  remove?(path: string, size: number, context?: TransferContext): Promise<void>;
}

export function remoteFiles(server: FileServer): RemoteFiles {
  return {
    remove: (path, size, { signal } = {}) =>
      inSession(server, path, { signal }, async (connection, at) => {
        const found = await connection.stat(at);
        if (found?.kind === "file" && found.size === size) await connection.remove(at);
      }),
    list: (path, { signal, draft } = {}) =>
      inSession(server, path, { signal }, (connection, at) => listFolder(connection, at, !!draft)),
    search: (path, search, { signal, draft } = {}) =>
      inSession(server, path, { signal }, (connection, at) => searchFolder(connection, at, search, !!draft)),
    source: (path, context = {}) => findFile(server, path, context),
    target: (path, context = {}) => findTarget(server, path, context),
    download: (path, localFile, context = {}) => download(server, path, localFile, context),
    upload: (source, target, context = {}) => upload(server, source, target, context),
  };
}

/** Logs in, and makes sure that the account's own folder is there. */
export async function checkFileServer(server: FileServer, signal?: AbortSignal): Promise<void> {
  await inSession(server, ".", { signal }, async (connection, folder) => {
    if ((await connection.stat(folder))?.kind === "folder") return;
    throw new LyraError("not_found", `The server has no folder at ${server.login.account.url}. Check the URL's path.`);
  });
}
