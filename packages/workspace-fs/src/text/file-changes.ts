import { escapeLine } from "@lyra/platform";
import { type FileChange, type PlannedChange, spell, type Text } from "@lyra/tool-schemas";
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
  facts?: Facts;
  /** The absolute path of what is moved, copied or deleted. */
  source?: string;
}

/** What happens to a path, beside its lines. */
export type Facts = Pick<FileChange, "action" | "from" | "to" | "folder" | "lost" | "real">;

export interface Described {
  changes: FileChange[];
  /** The same for a card, with one entry for a move. */
  files: PlannedChange[];
  /** The diffs and details, for a card. */
  text: string;
  /** How many files have no part in `text` for lack of room. */
  omitted: number;
}

/** The facts of a path that held `before` and holds `after`, each a kind or nothing. */
export function factsOf(before: string | undefined, after: string | undefined, lost?: boolean): Facts {
  const action = !after ? "deleted" : before ? "changed" : "created";
  return { action, ...((after ?? before) === "folder" && { folder: true }), ...(lost && { lost }) };
}

/** The two entries of a move. */
export function movedEnds(from: string, to: string, kind: string | undefined): [Compared, Compared] {
  const facts: Facts = { ...factsOf(kind, kind), action: "moved" };
  return [
    { shown: from, facts: { ...facts, to } },
    { shown: to, facts: { ...facts, from } },
  ];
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
  const described: Described = { changes: [], files: [], text: "", omitted: 0 };
  for (const { shown, before, after, given, details, facts, source } of all) {
    const hasContent = before || after || given?.diff || details;
    const fits = hasContent && room > 0 && read < MAX_READ_BYTES && files++ < most;
    if (hasContent && !fits) described.omitted++;
    const old = fits && (before || after) ? await textOf(before) : undefined;
    const now = old === undefined ? undefined : await textOf(after);
    const fallback = given ? renamedChange(fits ? given : { ...given, diff: "" }, shown) : opaqueChange(shown);
    const lines = old === undefined || now === undefined ? fallback : await describeChange(shown, old, now);
    const change = { ...lines, ...facts };
    // Indented, so that no line of content can pass for a line of the card or of a diff.
    const more = fits && details ? `${escapeLine(shown)}:\n${spell(details).replace(/^/gm, "  ")}\n` : "";
    room -= change.diff.length + more.length;
    described.text += more + change.diff;
    described.changes.push(change);
    if (!change.to) described.files.push({ ...change, source, details: fits ? details : undefined });
  }
  return described;
}
