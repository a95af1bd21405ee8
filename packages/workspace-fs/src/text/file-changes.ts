import type { FileChange } from "@lyra/tool-schemas";
import { attempt } from "../disk/failures.ts";
import { MAX_TEXT_BYTES, MIB, readBytes } from "../disk/read.ts";
import { describeChange, opaqueChange } from "./diff.ts";
import { decodeText } from "./encoding.ts";

const MAX_COMPARED = 200;
const MAX_READ_BYTES = 64 * MIB;

interface Content {
  kind?: string;
  size?: number;
  file?: string;
  bytes?: Buffer;
}

/** One changed path. With neither side, there is nothing to compare. */
export interface Compared {
  shown: string;
  before?: Content;
  after?: Content;
}

/** Names every path, and gives diffs for the first 200 files, up to 1 MiB in all. */
export async function describeChanges(all: Compared[]): Promise<FileChange[]> {
  let [room, files, read] = [MIB, 0, 0];
  async function textOf(content: Content | undefined): Promise<string | undefined> {
    if (!content) return "";
    const { kind = "file", size = 0, file = "" } = content;
    if (kind !== "file" || size > MAX_TEXT_BYTES) return;
    const bytes = content.bytes ?? attempt(() => readBytes(file, MAX_TEXT_BYTES + 1));
    read += bytes?.length ?? 0;
    return bytes && bytes.length <= MAX_TEXT_BYTES ? (await decodeText(bytes))?.text : undefined;
  }
  const changes: FileChange[] = [];
  for (const { shown, before, after } of all) {
    const worth = (before || after) && room > 0 && read < MAX_READ_BYTES && files++ < MAX_COMPARED;
    const old = worth ? await textOf(before) : undefined;
    const now = old === undefined ? undefined : await textOf(after);
    const change = old === undefined || now === undefined ? opaqueChange(shown) : await describeChange(shown, old, now);
    room -= change.diff.length;
    changes.push(change);
  }
  return changes;
}
