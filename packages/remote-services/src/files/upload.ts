import { hash, randomBytes } from "node:crypto";
import { posix } from "node:path";
import { Readable } from "node:stream";
import { messageOf } from "@lyra/platform";
import { type FileSource, LyraError } from "@lyra/tool-schemas";
import { changedOnServer, type RemoteConnection, type RemoteEntry, ServerRefusal } from "./connection.ts";
import { type ByteCounter, byteCounter, type TransferContext } from "./download.ts";
import { inParallel } from "./parallel.ts";
import { type FileServer, inSession } from "./session.ts";

/** Where an upload would go, and the file that it would replace. */
export interface UploadTarget {
  path: string;
  existing?: RemoteEntry;
}

export type UploadSource = Pick<FileSource, "size" | "open"> & Partial<Pick<FileSource, "modified">>;

const CLEAN_UP_MS = 5000;
/** About what a connection's buffers hold: bytes that have been handed over, and that the server may not have. */
const IN_TRANSIT = 1 << 20;

export function findTarget(server: FileServer, path: string, { signal }: TransferContext): Promise<UploadTarget> {
  return inSession(server, path, { signal }, async (connection, at) => {
    const existing = await connection.stat(at);
    if (existing?.kind === "folder" || path.endsWith("/")) {
      throw new ServerRefusal("bad_arguments", `${at} names a folder. Add the file's name to the remote path.`);
    }
    if (!existing) await missingFolders(connection, posix.dirname(at));
    return { path: existing?.path ?? at, existing };
  });
}

/** The folders to make, outermost first. */
export async function missingFolders(connection: RemoteConnection, folder: string): Promise<string[]> {
  if (folder === "/") return [];
  const entry = await connection.stat(folder);
  if (!entry) return [...(await missingFolders(connection, posix.dirname(folder))), folder];
  if (entry.kind !== "folder")
    throw new ServerRefusal("invalid_path", `${folder} is a file, so nothing can go inside it.`);
  return [];
}

async function expectUnchanged(connection: RemoteConnection, { path, existing }: UploadTarget): Promise<void> {
  const now = await connection.stat(path);
  if (now?.kind === existing?.kind && now?.size === existing?.size && now?.modified === existing?.modified) return;
  throw changedOnServer(path, existing ? "changed" : "appeared");
}

async function putInPlace(connection: RemoteConnection, part: string, target: UploadTarget): Promise<void> {
  const { path, existing } = target;
  try {
    return await connection.rename(part, path, existing !== undefined);
  } catch (error) {
    if (!(error instanceof ServerRefusal)) throw error;
    await expectUnchanged(connection, target);
    if (!existing) throw error;
  }
  // Some servers never rename onto a file. The old one is kept until the new one has its name.
  const old = `${part}.old`;
  const strand = (error: unknown): never => {
    throw new LyraError("failed", `${messageOf(error)} The old file is now ${old}.`);
  };
  await connection.rename(path, old, false);
  await connection.rename(part, path, false).catch(async (error: unknown) => {
    await connection.rename(old, path, false).catch(strand);
    throw error;
  });
  await connection.remove(old).catch(strand);
}

/** Some servers forbid names that start with a dot or end in .part. */
const PART = /^lyra-[\da-f]{12}\.upload$/;

export const isPart = (name: string): boolean => PART.test(name);

/** How the temporary names for this file start, so that a later upload can tell what a kill left of an earlier one. */
export const partPrefix = (path: string): string => `lyra-${hash("sha256", path).slice(0, 6)}`;

/** A file on its way, under a temporary name beside its target. */
interface Part {
  path: string;
  target: string;
  size: number;
  sent: number;
  isRenaming?: boolean;
}

/** What progress counts of it. The rest counts once the file is in place. */
const arrivedOf = ({ sent }: Part): number => Math.max(sent - IN_TRANSIT, 0);

/** Gives the file its final name only when it is whole. After a `ServerRefusal`, the session can go on. */
export type Send = (source: UploadSource, target: UploadTarget) => Promise<void>;

async function send(
  connection: RemoteConnection,
  source: UploadSource,
  target: UploadTarget,
  parts: Set<Part>,
  sent: ByteCounter,
): Promise<void> {
  const { size, modified } = source;
  const name = `${partPrefix(target.path)}${randomBytes(3).toString("hex")}.upload`;
  const part: Part = { path: posix.join(posix.dirname(target.path), name), target: target.path, size, sent: 0 };
  const input = await source.open();
  async function* counted(): AsyncGenerator<Buffer> {
    for await (const chunk of input) {
      const before = arrivedOf(part);
      part.sent += chunk.length;
      sent.add(arrivedOf(part) - before);
      yield chunk;
    }
    if (part.sent !== size) throw new LyraError("conflict", "The local file changed during the upload. Try again.");
  }

  parts.add(part);
  try {
    const body = Readable.from(counted(), { objectMode: false });
    await connection.write(part.path, body, { size, modified, mode: target.existing?.mode });
    const stored = (await connection.stat(part.path))?.size ?? size;
    if (stored !== size) throw new ServerRefusal("failed", `The server kept ${stored} of ${size} bytes. Is it full?`);
    await expectUnchanged(connection, target);
    part.isRenaming = true;
    await putInPlace(connection, part.path, target);
    parts.delete(part);
    sent.add(size - arrivedOf(part));
  } catch (error) {
    if (error instanceof ServerRefusal) part.isRenaming = false;
    throw error;
  } finally {
    input.destroy();
  }
}

/** A session for uploads of `total` bytes. However it ends, their temporary files are removed or named. */
export async function uploading(
  server: FileServer,
  total: number,
  context: TransferContext,
  work: (connection: RemoteConnection, send: Send) => Promise<void>,
): Promise<void> {
  const parts = new Set<Part>();
  const sent = byteCounter(context, total);
  // A server that fronts cloud storage passes the whole file on before it answers.
  const patience = (): number =>
    parts
      .values()
      .reduce((most, { size, sent }) => (sent === size ? Math.max(most, Math.min(1 + size / (4 << 20), 15)) : most), 1);
  try {
    await inSession(server, ".", { signal: context.signal, patience }, (connection) =>
      work(connection, (source, target) => send(connection, source, target, parts, sent)),
    );
  } catch (error) {
    const unnamed = [...parts].find(({ isRenaming }) => isRenaming);
    const unfinished = [...parts].filter(({ isRenaming }) => !isRenaming);
    const isClean = unfinished.length === 0 || (await removeParts(server, unfinished));
    if (unnamed) {
      const { path } = unnamed;
      const message = `${messageOf(error)} The file arrived whole, but may still be named ${path}. List ${posix.dirname(path)} to see.`;
      throw new LyraError("outcome_unknown", message, { cause: error });
    }
    if (isClean) throw error;
    const code = error instanceof LyraError ? error.code : "cancelled";
    const [{ path, target }] = unfinished as [Part];
    throw new LyraError(code, `${messageOf(error)} ${target} is untouched, but ${path} may be left over.`);
  }
}

export function upload(
  server: FileServer,
  source: UploadSource,
  target: UploadTarget,
  context: TransferContext,
): Promise<void> {
  return uploading(server, source.size, context, async (connection, send) => {
    await expectUnchanged(connection, target);
    for (const missing of await missingFolders(connection, posix.dirname(target.path)))
      await connection.makeFolder(missing);
    await send(source, target);
  });
}

/** Uses a session of its own, since the upload's may be cancelled or broken. */
function removeParts(server: FileServer, parts: Part[]): Promise<boolean> {
  return inSession(server, ".", { signal: AbortSignal.timeout(CLEAN_UP_MS) }, async (connection) => {
    await inParallel(
      parts,
      connection.concurrency,
      async ({ path }) => (await connection.stat(path)) && connection.remove(path),
    );
    return true;
  }).catch(() => false);
}
