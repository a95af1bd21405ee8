import { posix } from "node:path";
import { formatBytes } from "@lyra/platform";
import {
  defineTool,
  type FileAccess,
  type Plan,
  say,
  type Text,
  type Tool,
  type Words,
  worded,
} from "@lyra/tool-schemas";
import type * as webdavSchemas from "@lyra/tool-schemas/webdav";
import { type AccountSource, type ConnectOptions, findLogin } from "../account.ts";
import { listServersTool } from "../list-servers.ts";
import { type RemoteFiles, remoteFiles } from "./remote-files.ts";

export interface RemoteFileToolOptions extends Pick<ConnectOptions, "timeoutMs"> {
  accounts: AccountSource;
  /** Where uploads come from and downloads go. */
  workspace: FileAccess;
}

const sized = (size?: number): Text => (size === undefined ? "" : say` (${formatBytes(size)})`);

function reading(summary: Words, read: () => Promise<object>): Plan {
  return worded({
    risk: "safe",
    summary,
    effects: [],
    readsPrivate: true,
    run: async () => ({ content: await read() }),
  });
}

/** The five tools of a family of file servers. */
export function remoteFileTools(
  kind: "webdav" | "transfer",
  schemas: typeof webdavSchemas,
  { accounts, workspace, timeoutMs }: RemoteFileToolOptions,
): Tool[] {
  function serverOf(serverId: string): { id: string; files: RemoteFiles } {
    const login = findLogin(accounts, kind, serverId);
    return { id: login.account.id, files: remoteFiles({ login, timeoutMs, keepsConnection: true }) };
  }

  return [
    listServersTool(schemas.listServers, accounts, kind),

    defineTool(schemas.list, ({ server_id, path = "." }, context) => {
      const { id, files } = serverOf(server_id);
      return reading(say`List ${id}:${path}`, () => files.list(path, context));
    }),

    defineTool(schemas.search, ({ server_id, path = ".", ...search }, context) => {
      const { id, files } = serverOf(server_id);
      return reading(say`Search ${id}:${path} for "${search.query}"`, () => files.search(path, search, context));
    }),

    defineTool(schemas.download, async ({ server_id, remote_path, local_path }, context) => {
      const { id, files } = serverOf(server_id);
      const staging = await workspace.stage(context);
      const target = staging.target(local_path);
      const { path, size } = await files.source(remote_path, context);
      const result = { remote_path: path, local_path: target.shown, bytes: 0, replaced: target.replaces };
      async function fill(temporaryPath: string): Promise<void> {
        result.bytes = await files.download(path, temporaryPath, context);
      }
      staging.write(target, fill, { size });
      return staging.plan({
        summary: say`Download ${id}:${path}${sized(size)} to ${target.shown}${target.replaces ? say`, replacing it` : ""}`,
        readsPrivate: true,
        result,
      });
    }),

    defineTool(schemas.upload, async ({ server_id, remote_path, local_path }, context) => {
      const { id, files } = serverOf(server_id);
      const source = await workspace.source(local_path, context);
      const target = await files.target(remote_path, context);
      const { path, existing } = target;
      const folder = `${id}:${posix.dirname(path)}`;
      // A server on Windows takes a backslash for a slash, so such a name can lead out of the folder.
      const scope = posix.basename(path).includes("\\") ? undefined : folder;
      const replacing = existing ? say`, replacing the file there${sized(existing.size)} for good` : "";
      return worded({
        risk: existing ? "destructive" : "changes",
        summary: say`Upload ${source.shown}${sized(source.size)} to ${id}:${path}${replacing}`,
        effects: [source.effect, { action: "upload", resource: folder, scope }],
        async run() {
          await files.upload(source, target, context);
          return { content: { remote_path: path, local_path: source.shown, bytes: source.size, replaced: !!existing } };
        },
      });
    }),
  ];
}
