import { escapeLine } from "@lyra/platform";
import { type FileChange, spell, type Text } from "@lyra/tool-schemas";
import { attempt } from "../disk/failures.ts";
import { MAX_TEXT_BYTES, MIB, readBytes } from "../disk/read.ts";
import { describeChange, opaqueChange, renamedChange } from "./diff.ts";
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
  /** Its tool's own diff, for where there is nothing to compare. */
  given?: FileChange;
  /** What else its tool says of it. */
  details?: Text;
}

export interface Described {
  changes: FileChange[];
  /** The diffs and details, for a card. */
  text: string;
  /** How many files have no part in `text` for lack of room. */
  omitted: number;
}

/** Names every path, and gives diffs for the first `most` files, up to 1 MiB in all. */
export async function describeChanges(all: Compared[], most = MAX_COMPARED): Promise<Described> {
  let [room, files, read] = [MIB, 0, 0];
  async function textOf(content: Content | undefined): Promise<string | undefined> {
    if (!content) return "";
    const { kind = "file", size = 0, file = "" } = content;
    if (kind !== "file" || size > MAX_TEXT_BYTES) return;
    const bytes = content.bytes ?? attempt(() => readBytes(file, MAX_TEXT_BYTES + 1));
    read += bytes?.length ?? 0;
    return bytes && bytes.length <= MAX_TEXT_BYTES ? (await decodeText(bytes))?.text : undefined;
  }
  const described: Described = { changes: [], text: "", omitted: 0 };
  for (const { shown, before, after, given, details } of all) {
    const hasContent = before || after || given?.diff || details;
    const fits = hasContent && room > 0 && read < MAX_READ_BYTES && files++ < most;
    if (hasContent && !fits) described.omitted++;
    const old = fits && (before || after) ? await textOf(before) : undefined;
    const now = old === undefined ? undefined : await textOf(after);
    const fallback = given ? renamedChange(fits ? given : { ...given, diff: "" }, shown) : opaqueChange(shown);
    const change = old === undefined || now === undefined ? fallback : await describeChange(shown, old, now);
    // Indented, so that no line of content can pass for a line of the card or of a diff.
    const more = fits && details ? `${escapeLine(shown)}:\n${spell(details).replace(/^/gm, "  ")}\n` : "";
    room -= change.diff.length + more.length;
    described.text += more + change.diff;
    described.changes.push(change);
  }
  return described;
}
