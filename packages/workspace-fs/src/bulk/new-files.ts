import { codeOf } from "@lyra/platform";
import { type BatchEntry, type FileBatch, LyraError } from "@lyra/tool-schemas";
import { type Item, newFolder } from "../disk/draft.ts";
import { explain } from "../disk/failures.ts";
import { opaqueChange } from "../text/diff.ts";
import type { Area } from "../tools/area.ts";
import { createBatch } from "./batch.ts";
import { effectsOf } from "./effects.ts";
import { runBatch } from "./run.ts";

/** Plans new files and folders below `typed`, whose content someone else supplies. */
export function planNewFiles(area: Area, typed: string, entries: BatchEntry[]): FileBatch {
  const batch = createBatch(area.scope);
  const folder = batch.locate(typed, true);
  const there = batch.draft.get(folder.real);
  if (there && there.kind !== "folder")
    throw new LyraError("exists", `${folder.shown} already exists, and is not a folder. Choose another name.`);
  if (!there) batch.make(folder, newFolder());
  const items = entries.map(({ name, kind }): Item => {
    const item: Item = kind === "folder" ? newFolder() : { kind, size: 0, modified: 0 };
    // With a name after it, a folder takes the spelling of one that is there.
    const place = batch.below(folder, name);
    const spelt = kind === "folder" && batch.below(folder, `${name || "."}/_`).real.slice(0, -2);
    if (!spelt || batch.draft.get(spelt)?.kind !== "folder") batch.make(place, item);
    return item;
  });
  return {
    ...folder,
    effects: effectsOf(batch),
    async write(summary, fill, context) {
      if (batch.operations.length === 0) return [];
      // What `fill` fails at is for its caller to explain. A full disk is not.
      let own: unknown;
      const filled = (temporaryOf: (item: Item) => string): Promise<void> =>
        fill((index) => temporaryOf(items[index] ?? newFolder())).catch((error: unknown) => {
          if (codeOf(error) !== "ENOSPC") own = error;
          throw error;
        });
      await runBatch(area, batch, { summary, context, kept: new Set(), fill: filled }).catch((error: unknown) => {
        throw own ?? explain(error, folder.shown);
      });
      return batch.operations.flatMap(({ to, incidental }) => (to && !incidental ? opaqueChange(to.shown) : []));
    },
  };
}
