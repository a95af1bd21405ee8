// Copying to a server. Each file takes its name when it is whole, so a call that was cut off leaves the rest to the next.
import { hash } from "node:crypto";
import { posix } from "node:path";
import {
  LyraError,
  type Plan,
  type Progress,
  type Risk,
  reasonFor,
  say,
  type ToolContext,
  told,
  worded,
} from "@lyra/tool-schemas";
import { changedOnServer, type RemoteConnection, type RemoteEntry, ServerRefusal } from "../files/connection.ts";
import { inParallel } from "../files/parallel.ts";
import { inSession } from "../files/session.ts";
import { isPart, missingFolders, partPrefix, type UploadTarget, uploading } from "../files/upload.ts";
import { resultOf, summaryOf, uploadPreview } from "./card.ts";
import { type Comparison, type Copy, compare, counterparts, isWanted } from "./compare.ts";
import { findChanged, isPlainName, type Listing, listRemote, unlessRefused } from "./listing.ts";
import type { RemoteSide } from "./sides.ts";
import { type Content, expectApart, notAFolder, prepareEach, type Source } from "./source.ts";

/** Past this many, the fault is the server's and not a file's. */
const MOST_REFUSALS = 20;

interface Destination {
  top: string;
  comparison: Comparison;
  /** To be made, parents first. */
  folders: string[];
  /** The files to replace, as an upload checks them. */
  existing: Map<Copy, RemoteEntry | undefined>;
  /** What killed uploads of the same files have left. */
  leftovers: string[];
}

interface Upload {
  copy: Copy;
  content: Content;
  target: UploadTarget;
}

/** A line break would end an FTP command, and a server on Windows takes a backslash for a way to another folder. */
const storable = (name: string): string | undefined => (/[\p{Cc}\\]/u.test(name) ? undefined : name);

function leftoversIn(present: Listing, paths: string[]): string[] {
  const parts = [...present.values()].flat().filter(({ name, kind }) => kind === "file" && isPart(name));
  const prefixes = new Set(parts.length > 0 ? paths.map((path) => posix.join(path, "..", partPrefix(path))) : []);
  return parts.flatMap(({ remote }) =>
    remote && prefixes.has(remote.path.slice(0, -"123456.upload".length)) ? remote.path : [],
  );
}

/**
 * nginx and some FTP servers list no name that starts with a dot, so earlier uploads would pass for missing. Where a
 * listing under `top` has no such name, this connection asks for those of the source one by one.
 */
function withHiddenNames(connection: RemoteConnection, { listing, glob }: Source, top: string): RemoteConnection {
  const isHidden = (path: string): boolean => posix.basename(path).startsWith(".");
  async function list(folder: string): Promise<RemoteEntry[]> {
    const entries = await connection.list(folder);
    if (entries.some(({ path }) => isHidden(path))) return entries;
    const from = posix.relative(top, folder);
    const hidden = (listing.get(from) ?? []).filter(
      (entry) => isHidden(entry.name) && isPlainName(entry.name) && storable(entry.name) && isWanted(from, entry, glob),
    );
    await inParallel(hidden, connection.concurrency, async ({ name }) => {
      const entry = await connection.stat(posix.join(folder, name)).catch(unlessRefused);
      if (entry) entries.push(entry);
    });
    return entries;
  }
  return { ...connection, list };
}

function survey(source: Source, { id, server, path }: RemoteSide, { signal }: ToolContext): Promise<Destination> {
  return inSession(server, path, { signal }, async (connection, at) => {
    const found = await connection.stat(at);
    if (found && found.kind !== "folder") throw new ServerRefusal("bad_arguments", notAFolder(at));
    const top = found?.path ?? at;
    expectApart(source, `${id}:${top}`, `${id}:${top}`);
    const above = found ? [] : await missingFolders(connection, posix.dirname(top));
    const present: Listing = found
      ? await listRemote(withHiddenNames(connection, source, top), top, counterparts(source.listing, storable))
      : new Map();
    const comparison = compare(source.listing, present, storable, source.glob);
    const existing: Destination["existing"] = new Map();
    const replacing = comparison.copies.filter(({ replaces }) => replaces);
    await inParallel(replacing, connection.concurrency, async (copy) =>
      existing.set(copy, await connection.stat(posix.join(top, copy.to))),
    );
    const own = comparison.folders.map((folder) => posix.join(top, folder));
    const leftovers = leftoversIn(
      present,
      comparison.copies.map(({ to }) => posix.join(top, to)),
    );
    return { top, comparison, folders: own.length > 0 ? [...above, ...own] : [], existing, leftovers };
  });
}

async function makeFolders(
  connection: RemoteConnection,
  folders: string[],
  refuse: (name: string, error: unknown) => void,
): Promise<void> {
  for (const level of Map.groupBy(folders, (folder) => folder.split("/").length).values()) {
    await inParallel(level.toSorted(), connection.concurrency, (folder) =>
      connection.makeFolder(folder).catch(async (error: unknown) => {
        // An earlier step of the same script may have made it.
        if (!(error instanceof ServerRefusal) || (await connection.stat(folder))?.kind !== "folder")
          refuse(`${folder}/`, error);
      }),
    );
  }
}

async function sendAll(
  source: Source,
  { server }: RemoteSide,
  { top, folders, leftovers }: Destination,
  uploads: Upload[],
  context: ToolContext,
): Promise<void> {
  for (const { content } of uploads) await content.onDisk();
  const total = uploads.reduce((sum, { content }) => sum + content.size(), 0);
  const refusals: { name: string; error: ServerRefusal }[] = [];
  let copied = 0;
  let isBegun = false;
  function refuse(name: string, error: unknown): void {
    if (!(error instanceof ServerRefusal) || refusals.push({ name, error }) === MOST_REFUSALS) throw error;
  }
  let sent: Progress = {};
  function progress(update: Progress): void {
    sent = update;
    context.progress({ ...update, ...told(say`${copied} of ${uploads.length} files copied`) });
  }
  function arrived(): void {
    copied++;
    if (sent.done === total) progress(sent);
  }
  try {
    await uploading(server, total, { ...context, progress }, async (connection, send) => {
      const toMake = new Set(folders);
      const inOldFolders = uploads.filter(({ target }) => !toMake.has(posix.dirname(target.path)));
      const [changed] = await findChanged(
        withHiddenNames(connection, source, top),
        inOldFolders.map(({ copy, target }) => ({ path: target.path, entry: copy.replaces })),
      );
      if (changed) throw changedOnServer(changed.path, changed.entry ? "changed" : "appeared");
      isBegun = true;
      await inParallel(leftovers, connection.concurrency, (part) => connection.remove(part).catch(() => {}));
      await makeFolders(connection, folders, refuse);
      await inParallel(uploads, connection.concurrency, ({ copy, content, target }) =>
        send({ ...content, size: content.size() }, target).then(arrived, (error: unknown) => refuse(copy.from, error)),
      );
      if (refusals[0]) throw refusals[0].error;
    });
  } catch (error) {
    if (!isBegun) throw error;
    const code = context.signal.aborted ? "cancelled" : error instanceof LyraError ? error.code : "failed";
    const failed = refusals.map(({ name, error }) => ({ name, reason: error.message }));
    const cause = code === "cancelled" && !(error instanceof LyraError) ? say`The copy was stopped.` : reasonFor(error);
    throw new LyraError(
      code,
      say`${cause} ${copied} of ${uploads.length} files were copied, and the same call carries on.`,
      {
        content: { copied, ...(failed.length > 0 && { failed }) },
        cause: error,
      },
    );
  }
}

export async function planToServer(source: Source, side: RemoteSide, context: ToolContext): Promise<Plan> {
  const destination = await survey(source, side, context);
  const { top, comparison, folders, existing } = destination;
  const location = `${side.id}:${top}`;
  const contents = source.contents(location);
  const uploads = await prepareEach(comparison, async (copy) => ({
    copy,
    content: await contents.of(copy),
    target: { path: posix.join(top, copy.to), existing: existing.get(copy) },
  }));
  const { copies } = comparison;
  contents.held(copies);
  const summary = summaryOf(comparison, source.shown, location);
  const isEmpty = copies.length + folders.length === 0;
  async function run(): Promise<{ content: object }> {
    await contents.using(copies, async () => isEmpty || sendAll(source, side, destination, uploads, context));
    return { content: resultOf(comparison, { isWhole: !!context.draft, hasGlob: !!source.glob }) };
  }

  if (isEmpty) {
    const risk: Risk = source.isPrivate && !source.isRemote ? "sensitive" : "safe";
    return worded({ risk, summary, effects: [source.effect], readsPrivate: true, run });
  }
  const version = hash(
    "sha256",
    JSON.stringify(
      copies.map(({ to, entry, replaces }) => [to, entry.size, entry.modified, replaces?.size, replaces?.modified]),
    ),
    "base64url",
  );
  // A server on Windows takes a backslash for a slash, so such a name can lead out of the folder.
  const mayLeave = [...copies.map(({ to }) => to), ...folders].some((name) => name.includes("\\"));
  return worded({
    risk: copies.some(({ replaces }) => replaces) ? "destructive" : "changes",
    summary,
    preview: uploadPreview(comparison),
    effects: [source.effect, { action: "upload", resource: location, scope: mayLeave ? undefined : location, version }],
    readsPrivate: true,
    run,
  });
}
