import { createHash } from "node:crypto";
import fs from "node:fs";
import { uprightSize } from "@lyra/platform/picture-facts";
import { attempt } from "../disk/failures.ts";
import type { Item } from "../disk/item.ts";
import { pictureIn } from "../disk/picture.ts";
import type { Located } from "../scope/scope.ts";
import { walk } from "../scope/walk.ts";

async function sha256Of({ bytes, file = "" }: Item, signal: AbortSignal): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of bytes ? [bytes] : fs.createReadStream(file, { signal, highWaterMark: 1 << 20 }))
    hash.update(chunk);
  return hash.digest("hex");
}

async function folderTotals(start: Located, signal: AbortSignal): Promise<object> {
  let files = 0;
  let size = 0;
  const notes = await walk({
    start,
    signal,
    entersGit: true,
    visit(real, entry) {
      if (!entry.isFile()) return false;
      files++;
      size += attempt(() => start.view.item(real))?.size ?? 0;
      return false;
    },
  });
  return { files, size, ...(notes.length > 0 && { note: `There is more than was counted. ${notes.join(" ")}` }) };
}

/** What `get_file_info` finds out by looking inside a file or a folder. */
export async function contentFacts(
  located: Located & { item: Item },
  wantsHash: boolean,
  signal: AbortSignal,
): Promise<object> {
  const { item } = located;
  if (item.kind === "folder") return folderTotals(located, signal);
  if (item.kind !== "file") return {};
  const picture = pictureIn(item);
  return {
    ...(picture?.taken && { taken: picture.taken }),
    ...(picture?.width && uprightSize(picture)),
    ...(wantsHash && { sha256: await sha256Of(item, signal) }),
  };
}
