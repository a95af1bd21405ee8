import { randomBytes } from "node:crypto";
import { posix } from "node:path";
import { Readable } from "node:stream";
import { messageOf } from "@lyra/platform";
import { type FileSource, LyraError } from "@lyra/tool-schemas";
import { type RemoteConnection, type RemoteEntry, ServerRefusal } from "./connection.ts";
import { byteCounter, type TransferContext } from "./download.ts";
import { type FileServer, inSession } from "./session.ts";

/** Where an upload would go, and the file that it would replace. */
export interface UploadTarget {
  path: string;
  existing?: RemoteEntry;
}

const CLEAN_UP_MS = 5000;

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
async function missingFolders(connection: RemoteConnection, folder: string): Promise<string[]> {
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
  const what = existing ? "changed" : "appeared";
  throw new ServerRefusal("conflict", `${path} ${what} on the server meanwhile, and was left alone. Look at it first.`);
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

/** Streams `source` to a temporary name beside the target, and gives it the final name only when it is whole. */
export async function upload(
  server: FileServer,
  source: Pick<FileSource, "size" | "open">,
  target: UploadTarget,
  context: TransferContext,
): Promise<void> {
  const { size } = source;
  const folder = posix.dirname(target.path);
  // Some servers forbid names that start with a dot or end in .part.
  const part = posix.join(folder, `lyra-${randomBytes(6).toString("hex")}.upload`);
  const sent = byteCounter(context, size);
  // A server that fronts cloud storage passes the whole file on before it answers.
  const patience = (): number => (sent.done === size ? Math.min(1 + size / (4 << 20), 15) : 1);
  const input = await source.open();
  async function* counted(): AsyncGenerator<Buffer> {
    for await (const chunk of input) {
      sent.add(chunk.length);
      yield chunk;
    }
    if (sent.done !== size) throw new LyraError("conflict", "The local file changed during the upload. Try again.");
  }

  let stage = "preparing" as "preparing" | "sending" | "renaming";
  try {
    await inSession(server, part, { signal: context.signal, patience }, async (connection) => {
      await expectUnchanged(connection, target);
      for (const missing of await missingFolders(connection, folder)) await connection.makeFolder(missing);
      stage = "sending";
      const body = Readable.from(counted(), { objectMode: false });
      await connection.write(part, body, { size, mode: target.existing?.mode });
      const stored = (await connection.stat(part))?.size ?? size;
      if (stored !== size) throw new ServerRefusal("failed", `The server kept ${stored} of ${size} bytes. Is it full?`);
      await expectUnchanged(connection, target);
      stage = "renaming";
      await putInPlace(connection, part, target);
    });
  } catch (error) {
    if (stage === "renaming" && !(error instanceof ServerRefusal)) {
      const message = `${messageOf(error)} The file arrived whole, but may still be named ${part}. List ${folder} to see.`;
      throw new LyraError("outcome_unknown", message, { cause: error });
    }
    if (stage === "preparing" || (await removePart(server, part))) throw error;
    const code = error instanceof LyraError ? error.code : "cancelled";
    throw new LyraError(code, `${messageOf(error)} ${target.path} is untouched, but ${part} may be left over.`);
  } finally {
    input.destroy();
  }
}

/** Uses a session of its own, since the upload's may be cancelled or broken. */
function removePart(server: FileServer, part: string): Promise<boolean> {
  return inSession(server, part, { signal: AbortSignal.timeout(CLEAN_UP_MS) }, async (connection) => {
    if (await connection.stat(part)) await connection.remove(part);
    return true;
  }).catch(() => false);
}
