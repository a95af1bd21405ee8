// Compares the text of each document that is replaced whole with that of the file that takes its place.
import { clip } from "@lyra/platform";
import { say, type Words } from "@lyra/tool-schemas";
import { type Item, readItem } from "../disk/item.ts";
import { MIB } from "../disk/read.ts";
import { describeChange } from "../text/diff.ts";
import { firstFew, grouped } from "../text/totals.ts";
import { type Operation, pathOf } from "./operation.ts";

const LARGEST_FILE = 20 * MIB;
/** More than a card shows. Past it, only the counts are kept. */
const MAX_DIFFS = 2 * MIB;
const MOST_NAMED = 5;

async function textsOf(operation: Operation, signal: AbortSignal): Promise<[string, string] | undefined> {
  async function textOf(item?: Item): Promise<string | undefined> {
    if (!item || item.fill || item.size > LARGEST_FILE) return undefined;
    const text = await operation.readText?.(readItem(item, item.size), signal);
    return text && `${text}\n`;
  }
  const before = await textOf(operation.replaces);
  const after = before === undefined ? undefined : await textOf(operation.item);
  return before === undefined || after === undefined ? undefined : [before, after];
}

const linesOf = (text: string): string[] => text.split("\n").flatMap((line) => line.trim() || []);

/** A line that only moves is not lost, though a diff shows it as removed. */
function lostLines(before: string, after: string): string[] {
  const kept = Map.groupBy(linesOf(after), (line) => line);
  return linesOf(before).filter((line) => !kept.get(line)?.pop());
}

/** Gives each operation its diff, and the card its lines about them. */
export async function compareTexts(operations: Operation[], signal: AbortSignal): Promise<Words[]> {
  const unread: string[] = [];
  const losses: { shown: string; count: number; lines: string[] }[] = [];
  let room = MAX_DIFFS;
  for (const operation of operations) {
    const { shown } = pathOf(operation);
    const texts = await textsOf(operation, signal);
    if (!texts) {
      unread.push(shown);
      continue;
    }
    const change = await describeChange(shown, ...texts);
    operation.diff = room > 0 ? change : { ...change, diff: "" };
    room -= change.diff.length;
    const lines = lostLines(...texts);
    const count = lines.length;
    if (count > 0) losses.push({ shown, count, lines: lines.slice(0, 2).map((line) => `"${clip(line, 80)}"`) });
  }
  // Where all lose the same line, the one that was also edited by hand must not be among the unnamed.
  losses.sort((a, b) => b.count - a.count);
  const more = losses.length - MOST_NAMED;
  return [
    ...losses
      .slice(0, MOST_NAMED)
      .map(
        ({ shown, count, lines }) =>
          say`${shown} loses ${grouped(count)} line(s) of its text: ${[...lines, ...(count > lines.length ? ["…"] : [])].join(", ")}`,
      ),
    ...(more > 0 ? [say`${grouped(more)} more document(s) lose text.`] : []),
    ...(unread.length > 0 ? [say`The old text could not be compared with the new: ${firstFew(unread)}`] : []),
  ];
}
