// Copying into the workspace or shared storage, which is staged in the draft.
import fs from "node:fs";
import { codeOf, diskSpace } from "@lyra/platform";
import { LyraError, type Plan, reasonFor, type ToolContext } from "@lyra/tool-schemas";
import { type ByteCounter, byteCounter } from "../files/download.ts";
import { bytesOf, notesOf, nothingToCopy, resultOf, summaryOf } from "./card.ts";
import { compare, counterparts } from "./compare.ts";
import { noRoom } from "./downloads.ts";
import { listLocal } from "./listing.ts";
import type { LocalSide } from "./sides.ts";
import { type Content, expectApart, prepareEach, type Source } from "./source.ts";

const MIB = 1 << 20;

/** `fs.copyFile` fails wherever chmod does. */
async function copyContent(content: Content, to: string, copied: ByteCounter, signal: AbortSignal): Promise<void> {
  signal.throwIfAborted();
  const from = await content.onDisk();
  const options = { flag: "wx", mode: (content.mode ?? 0o666) & 0o777, signal };
  if (content.size() <= MIB) {
    fs.writeFileSync(to, fs.readFileSync(from), options);
    copied.add(content.size());
  } else {
    const chunks = fs.createReadStream(from, { highWaterMark: MIB }).map((chunk: Buffer) => {
      copied.add(chunk.length);
      return chunk;
    });
    await fs.promises.writeFile(to, chunks, options).finally(() => chunks.destroy());
    // It may have changed while it was read.
    await content.onDisk();
  }
}

/** Gives the function that puts content where the draft wants it, for a copy of `total` bytes into `folder`. */
function filler(folder: string, total: number, context: ToolContext): (content: Content, to: string) => Promise<void> {
  const copied = byteCounter(context, total);
  let canLink = true;
  let isTight: boolean | undefined;
  return async (content, to) => {
    if (!content.isSpare) return copyContent(content, to, copied, context.signal);
    const download = await content.onDisk();
    try {
      // The download stays until the change is made, in case a kill comes first.
      if (canLink) return fs.linkSync(download, to);
    } catch {
      canLink = false;
    }
    isTight ??= diskSpace(folder).free < total * 1.1;
    await copyContent(content, to, copied, context.signal);
    if (isTight) fs.rmSync(download);
  };
}

export async function planToDevice(source: Source, { files, path }: LocalSide, context: ToolContext): Promise<Plan> {
  // A staging of its own, since the folder is made only if something goes into it.
  const top = (await files.stage(context)).makeFolder(path);
  const shown = files.label(top);
  expectApart(source, top.real, shown);
  const staging = await files.stage(context);
  const storable = (name: string): string => staging.storableName(top, name);
  const tree = await files.tree(top.real, context).catch((error: unknown) => {
    if (codeOf(error) !== "not_found") throw error;
  });
  const present = tree ? await listLocal(tree, counterparts(source.listing, storable), context.signal) : new Map();
  const comparison = compare(source.listing, present, storable, source.glob);

  const contents = source.contents(top.real);
  const fill = filler(top.real, bytesOf(comparison.copies), context);
  await prepareEach(comparison, async (copy) => {
    const content = await contents.of(copy);
    const below = staging.below(top, copy.to);
    const target = copy.replaces ? staging.target(below.real) : below;
    staging.write(target, (to) => fill(content, to), { size: copy.entry.size, modified: content.modified });
  });
  // After the files, so that the card lists only the folders that stay empty.
  for (const folder of source.glob ? [] : comparison.folders.toReversed()) {
    try {
      staging.makeFolder(staging.below(top, folder));
    } catch (error) {
      if (!(error instanceof LyraError) || error.code === "too_large") throw error;
      comparison.leftOut.push({ name: `${folder}/`, reason: reasonFor(error) });
    }
  }
  const { copies, folders } = comparison;
  const needed = bytesOf(copies) - contents.held(copies);
  const { free } = diskSpace(top.real);
  if (needed > free) throw noRoom(needed, free);

  // With no card for a change, the result would tell unasked what a private folder holds.
  const asksNothing = !!context.draft || copies.length + folders.length === 0;
  const readsTop = tree && files.private && asksNothing;
  const isSensitive = readsTop || (source.isPrivate && !source.isRemote);
  return staging.plan({
    summary: summaryOf(comparison, source.shown, shown),
    emptySummary: nothingToCopy(source.shown, shown),
    listed: true,
    notes: notesOf(comparison),
    effects: [...(source.isRemote ? [] : [source.effect]), ...(readsTop ? [tree.effect] : [])],
    risk: isSensitive ? "sensitive" : "safe",
    readsPrivate: source.isPrivate || files.private,
    async result(apply) {
      await contents.using(copies, apply);
      return resultOf(comparison, { isWhole: !!context.draft, hasGlob: !!source.glob });
    },
  });
}
