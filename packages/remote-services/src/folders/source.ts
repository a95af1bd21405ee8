import fs from "node:fs";
import { posix } from "node:path";
import { type Effect, type Glob, LyraError, reasonFor, say, type Text, type ToolContext } from "@lyra/tool-schemas";
import { notFound, type RemoteEntry, ServerRefusal } from "../files/connection.ts";
import { inSession } from "../files/session.ts";
import type { UploadSource } from "../files/upload.ts";
import { type Comparison, type Copy, spellingKey } from "./compare.ts";
import { openDownloads } from "./downloads.ts";
import { type Listing, listLocal, listRemote } from "./listing.ts";
import { isWithin, type LocalSide, type RemoteSide, type Side } from "./sides.ts";

const MAX_COPIES = 20_000;
const EVERYTHING: Glob = { picks: () => true, enters: () => true };

/** The content of one file to copy. */
export interface Content extends Omit<UploadSource, "size"> {
  /** Known once it is on the device. */
  size(): number;
  mode?: number;
  /** Where it is on the disk. Fails with `conflict` if it has changed since the plan. */
  onDisk(): Promise<string>;
  /** That file is Lyra's own, and is not needed once it is copied. */
  isSpare?: boolean;
}

/** The files of one copy. */
export interface Contents {
  /** Throws a `LyraError` for a file that cannot be had. */
  of(copy: Copy): Content | Promise<Content>;
  /** How many of their bytes are on the device only for this copy. Throws if the rest has no room. */
  held(copies: Copy[]): number;
  /** Brings them all to the device for the length of `work`. */
  using<Value>(copies: Copy[], work: () => Promise<Value>): Promise<Value>;
}

/** The folder to copy from, wherever it is. */
export interface Source {
  shown: string;
  /** `ACCOUNT:path`, or a real path. */
  location: string;
  isRemote: boolean;
  isPrivate: boolean;
  effect: Effect;
  listing: Listing;
  glob?: Glob;
  contents(destination: string): Contents;
}

export const notAFolder = (shown: string): Text =>
  say`${shown} is not a folder. To copy one file, give the folders, and its name as glob.`;

async function localSource({ files, path }: LocalSide, glob: Glob, context: ToolContext): Promise<Source> {
  const tree = await files.tree(path, context);
  if ((tree.mode & fs.constants.S_IFMT) === fs.constants.S_IFREG)
    throw new LyraError("bad_arguments", notAFolder(tree.shown));
  const contents: Contents = {
    async of({ from }) {
      const source = await files.source(posix.join(tree.real, from), context);
      return { ...source, size: () => source.size };
    },
    held: () => 0,
    using: (_copies, work) => work(),
  };
  return {
    shown: files.label(tree),
    location: tree.real,
    isRemote: false,
    isPrivate: files.private,
    effect: tree.effect,
    listing: await listLocal(tree, glob, context.signal),
    contents: () => contents,
  };
}

function remoteSource(
  { id, server, path }: RemoteSide,
  glob: Glob,
  dataFolder: string,
  context: ToolContext,
): Promise<Source> {
  return inSession(server, path, { signal: context.signal }, async (connection, at) => {
    const top: RemoteEntry | undefined = await connection.stat(at);
    if (!top) throw notFound(at);
    if (top.kind !== "folder") throw new ServerRefusal("bad_arguments", notAFolder(at));
    const location = `${id}:${top.path}`;
    return {
      shown: location,
      location,
      isRemote: true,
      isPrivate: true,
      effect: { action: "download", resource: location, scope: location },
      listing: await listRemote(connection, top.path, glob),
      contents: (destination) => openDownloads(server, dataFolder, [location, destination], context),
    };
  });
}

export async function openSource(
  side: Side,
  glob: Glob | undefined,
  dataFolder: string,
  context: ToolContext,
): Promise<Source> {
  const picked = glob ?? EVERYTHING;
  const source = await ("server" in side
    ? remoteSource(side, picked, dataFolder, context)
    : localSource(side, picked, context));
  return { ...source, glob };
}

/** Each run would otherwise copy the one before it. Letter case does not count, as on a phone and on many servers. */
export function expectApart(source: Source, location: string, shown: string): void {
  if (isWithin(spellingKey(location), spellingKey(source.location)))
    throw new LyraError("invalid_path", say`${shown} is inside ${source.shown}. Choose a place outside it.`);
}

/** Does `prepare` for each file to copy. One that it refuses is left out, so that it does not hold up the others. */
export async function prepareEach<Prepared>(
  comparison: Comparison,
  prepare: (copy: Copy) => Promise<Prepared>,
): Promise<Prepared[]> {
  const { copies, leftOut } = comparison;
  if (copies.length > MAX_COPIES)
    throw new LyraError(
      "too_large",
      say`${copies.length} files are new or changed, and one call copies ${MAX_COPIES}. Take subfolders, or use glob.`,
    );
  const prepared: Prepared[] = [];
  comparison.copies = [];
  for (const copy of copies) {
    try {
      prepared.push(await prepare(copy));
      comparison.copies.push(copy);
    } catch (error) {
      if (!(error instanceof LyraError) || error.code === "too_large") throw error;
      leftOut.push({ name: copy.from, reason: reasonFor(error) });
    }
  }
  return prepared;
}
