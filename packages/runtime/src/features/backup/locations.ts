// Where a backup goes to or comes from: a file behind a `FileAccess`, or WebDAV.
import fs from "node:fs";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import { formatLocalTime } from "@lyra/platform";
import type { RemoteFiles } from "@lyra/remote-services";
import {
  type Effect,
  type FileAccess,
  type FileChange,
  LyraError,
  type Risk,
  say,
  type ToolContext,
} from "@lyra/tool-schemas";
import { withTemporaryFolder } from "../../kernel/backup/staging.ts";
import type { Core } from "../../kernel/core.ts";
import { webdavFiles } from "../accounts/index.ts";
import { isOpenToApps } from "./protection.ts";

export interface BackupSource {
  shown: string;
  size: number;
  effect: Effect;
  copyTo(file: string): Promise<void>;
}

export interface BackupTarget {
  shown: string;
  replaces: boolean;
  risk: Risk;
  effect: Effect;
  /** Has `fill` write a temporary file, and puts that in place only when it is whole. */
  write(fill: (file: string) => Promise<void>): Promise<FileChange[]>;
}

/** With no colon, which Android's storage forbids. */
export function backupName(label = "backup", encrypted = false): string {
  const now = new Date();
  return `lyra-${label}-${formatLocalTime(now).replace(" ", "-").replace(":", "")}${String(now.getSeconds()).padStart(2, "0")}.zip${encrypted ? ".age" : ""}`;
}

export async function fileSource(access: FileAccess, typed: string, { signal }: ToolContext): Promise<BackupSource> {
  const { shown, size, effect, open } = await access.source(typed);
  return {
    shown,
    size,
    effect,
    copyTo: async (file) => pipeline(await open(), fs.createWriteStream(file), { signal }),
  };
}

/** A folder, or no path at all, stands for a new file in it. */
export async function fileTarget(
  access: FileAccess,
  typed = ".",
  context: ToolContext,
  name = backupName(),
): Promise<BackupTarget> {
  const isFolder = typed.endsWith("/") || (await access.folder(typed).catch(() => undefined));
  const target = await access.target(isFolder ? path.join(typed, name) : typed);
  return { ...target, write: async (fill) => [await target.write(fill, context)] };
}

/** As `fileTarget`, for a backup that is encrypted if other apps could read it. Its name then says so. */
export async function guardedTarget(
  core: Core,
  access: FileAccess,
  typed: string | undefined,
  context: ToolContext,
): Promise<BackupTarget & { mustEncrypt: boolean }> {
  const plain = await fileTarget(access, typed, context);
  if (!isOpenToApps(core, plain.effect.resource)) return { ...plain, mustEncrypt: false };
  const name = /\.zip$/i.test(plain.shown) ? `${plain.shown}.age` : plain.shown;
  return { ...(await fileTarget(access, name, context)), mustEncrypt: true };
}

async function webdav(core: Core, id?: string): Promise<RemoteFiles> {
  if (!id) throw new LyraError("bad_arguments", say`server_id is missing. Give the id of a WebDAV account.`);
  return webdavFiles(core, id);
}

export interface RemoteLocation {
  server_id?: string;
  remote_path?: string;
}

export async function webdavSource(
  core: Core,
  { server_id, remote_path }: RemoteLocation,
  context: ToolContext,
): Promise<BackupSource> {
  const files = await webdav(core, server_id);
  if (!remote_path) throw new LyraError("bad_arguments", say`remote_path is missing. Name the backup on the server.`);
  const { path: found, size = 0 } = await files.source(remote_path, context);
  const shown = `${server_id}:${found}`;
  return {
    shown,
    size,
    effect: { action: "download", resource: shown },
    copyTo: async (file) => void (await files.download(remote_path, file, context)),
  };
}

/** A path with no extension stands for a folder, and a new file in it. */
export async function webdavTarget(
  core: Core,
  { server_id, remote_path = "." }: RemoteLocation,
  context: ToolContext,
  name = backupName(),
): Promise<BackupTarget> {
  const files = await webdav(core, server_id);
  const target = await files.target(
    /\.\w+$/.test(remote_path) ? remote_path : path.posix.join(remote_path, name),
    context,
  );
  const shown = `${server_id}:${target.path}`;
  return {
    shown,
    replaces: target.existing !== undefined,
    risk: target.existing ? "destructive" : "changes",
    effect: { action: "upload", resource: shown },
    write: (fill) =>
      withTemporaryFolder(core, async (scratch) => {
        const file = path.join(scratch, "backup.zip");
        await fill(file);
        await files.upload(
          { size: fs.statSync(file).size, open: async () => fs.createReadStream(file) },
          target,
          context,
        );
        return [];
      }),
  };
}
