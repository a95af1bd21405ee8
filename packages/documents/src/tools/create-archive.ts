import fs from "node:fs";
import path from "node:path";
import type { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { formatBytes } from "@lyra/platform";
import {
  type Effect,
  type FileSource,
  joined,
  LyraError,
  type Plan,
  say,
  type ToolContext,
  type Words,
} from "@lyra/tool-schemas";
import yazl from "yazl";
import { type ArchiveItem, leftOut, listing, MOST_FILES, totalSize, totals } from "../archive/card.ts";
import { requireRoom } from "../archive/room.ts";
import type { Dependencies } from "./dependencies.ts";

// Deflating these takes long and gains nothing.
const PACKED =
  /\.(jpe?g|png|gif|webp|hei[cf]|avif|mp[34]|m4a|mov|mkv|webm|ogg|opus|zip|t?gz|xz|7z|rar|apk|epub|(doc|xls|ppt)x)$/i;

interface Member extends ArchiveItem {
  modified: number;
  mode: number;
  /** A folder has none. */
  source?: FileSource;
}

/** Each path goes in under its own name. Where two have the same name, all keep the folders that tell them apart. */
function basesOf(tops: string[]): string[] {
  const distinct = [...new Set(tops)];
  if (new Set(distinct.map((top) => path.basename(top).toLowerCase())).size === distinct.length)
    return tops.map((top) => path.dirname(top));
  let common = path.dirname(tops[0] ?? "/");
  for (const top of tops) while (!top.startsWith(path.join(common, "/"))) common = path.dirname(common);
  return tops.map(() => common);
}

async function gather(
  { files }: Dependencies,
  paths: string[],
  zip: string,
  context: ToolContext,
): Promise<{ members: Member[]; effects: Effect[]; notes: Words[] }> {
  const trees = [];
  for (const typed of paths) trees.push(await files.tree(typed, context));
  const bases = basesOf(trees.map(({ real }) => real));
  const members = new Map<string, Member>();
  const [notes, links, repositories]: [Words[], string[], string[]] = [[], [], []];
  let count = 0;
  for (const [index, tree] of trees.entries()) {
    const found = await tree.list({ signal: context.signal });
    const isTop = tree.shown === ".";
    const top = isTop || found.entries[0]?.real === tree.real ? [] : [{ ...tree, kind: "folder" as const }];
    notes.push(...found.notes.map((note) => say`Part of ${tree.shown} is left out: ${note}`));
    for (const { real, shown, kind } of [...top, ...found.entries]) {
      const name = path.relative(isTop ? tree.real : (bases[index] ?? "/"), real);
      if (real === zip || members.has(real)) continue;
      if (kind === "other") links.push(shown);
      else if (kind === "folder" && path.basename(real) === ".git" && real !== tree.real) repositories.push(shown);
      else {
        if (name.includes("\\") || /^[a-z]:/i.test(name))
          throw new LyraError("invalid_path", say`A zip cannot hold the name ${shown}. Rename it, or leave it out.`);
        if (kind === "file" && ++count > MOST_FILES)
          throw new LyraError("too_large", say`That is over 20,000 files. Make several archives.`);
        const source = kind === "file" ? await files.source(shown, context) : undefined;
        const { modified, mode } = source ?? (await files.tree(shown, context));
        members.set(real, { name, kind, size: source?.size ?? 0, source, modified, mode });
      }
    }
  }
  notes.push(
    ...leftOut(say`links or special files`, links),
    ...leftOut(say`Git's own folders, unless named`, repositories),
  );
  return { members: [...members.values()], effects: trees.map(({ effect }) => effect), notes };
}

/** One file is open at a time. */
async function pack(members: Member[], temporary: string, { signal, progress }: ToolContext): Promise<void> {
  const zip = new yazl.ZipFile();
  const output = zip.outputStream as Readable;
  const fail = (error: Error): void => void output.destroy(error);
  const total = totalSize(members);
  let done = 0;
  let input: Readable | undefined;
  zip.on("error", fail);
  for (const { name, size, source, modified, mode } of members) {
    const options = { mtime: new Date(modified), mode: mode & 0o170777 };
    if (!source) zip.addEmptyDirectory(name, options);
    else
      zip.addReadStreamLazy(name, { ...options, size, compress: !PACKED.test(name) }, (give) => {
        progress({ done, total, unit: "bytes" });
        done += size;
        source.open().then((opened) => {
          input = opened.on("error", fail);
          give(null, input);
        }, fail);
      });
  }
  zip.end();
  try {
    await pipeline(output, fs.createWriteStream(temporary), { signal });
  } finally {
    input?.destroy();
  }
}

export async function plan(
  deps: Dependencies,
  { paths, to }: { paths: string[]; to: string },
  context: ToolContext,
): Promise<Plan> {
  const staging = await deps.files.stage(context);
  const target = staging.target(to);
  if (!/\.zip$/i.test(target.shown))
    throw new LyraError("bad_arguments", say`${target.shown} must end in .zip.`, {
      instruction: "For another kind of archive, use a command.",
    });
  const { members, effects, notes } = await gather(deps, paths, target.real, context);
  if (members.length === 0)
    throw new LyraError("bad_arguments", joined([say`There is nothing to pack.`, ...notes], " "));
  // How far the others shrink shows only in the packing.
  const stored = members.filter(({ name }) => PACKED.test(name));
  requireRoom(target.real, [totalSize(stored)], target.shown);
  let size = 0;
  async function fill(temporary: string): Promise<void> {
    await pack(members, temporary, context);
    size = fs.statSync(temporary).size;
  }
  staging.write(target, fill, { details: listing(members, notes) });
  const name = deps.files.label(target);
  return staging.plan({
    summary: target.replaces
      ? say`Replace all of ${name} (${totals(members)})`
      : say`Create ${name} (${totals(members)})`,
    effects,
    readsPrivate: deps.files.private,
    async result(apply) {
      await apply();
      return [`Packed ${totals(members)} into ${target.shown} (${formatBytes(size)}).`, ...notes].join(" ");
    },
  });
}
