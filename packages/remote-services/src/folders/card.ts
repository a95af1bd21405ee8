// What the person and the model are told of a comparison.
import { escapeLine, formatBytes } from "@lyra/platform";
import { joined, mapContent, say, spell, type Text, type WordedPreview, type Words } from "@lyra/tool-schemas";
import type { Comparison, Copy } from "./compare.ts";

const MOST_NAMED = 30;
const SHORT_LIST = 12;

export const bytesOf = (copies: Copy[]): number => copies.reduce((sum, { entry }) => sum + (entry.size ?? 0), 0);

const files = (count: number): Words => (count === 1 ? say`1 file` : say`${count} files`);

export const nothingToCopy = (from: string, to: string): Words =>
  say`Compare ${from} with ${to}: there is nothing to copy`;

export function summaryOf({ copies, folders }: Comparison, from: string, to: string): Words {
  if (copies.length === 0)
    return folders.length > 0
      ? say`Copy ${folders.length} empty folder(s) from ${from} to ${to}`
      : nothingToCopy(from, to);
  const replaced = copies.filter(({ replaces }) => replaces).length;
  const summary = say`Copy ${files(copies.length)} (${formatBytes(bytesOf(copies))}) from ${from} to ${to}`;
  return replaced > 0 ? say`${summary}, replacing ${replaced}` : summary;
}

function section(heading: Words, lines: Text[]): Words[] {
  if (lines.length === 0) return [];
  const more = lines.length - MOST_NAMED;
  return [
    heading,
    ...lines.slice(0, MOST_NAMED).map((line) => say`  ${line}`),
    ...(more > 0 ? [say`  and ${more} more`] : []),
  ];
}

/** A server that cannot set times dates each file by its upload, so all that were sent before look newer. */
function undatedNote({ newer }: Comparison): Words | undefined {
  const alike = newer.filter(({ entry, replaces }) => replaces?.remote && replaces.size === entry.size).length;
  return alike > 0
    ? say`${alike} of the newer files have the same size. They may be earlier uploads, which some servers date anew.`
    : undefined;
}

/** All that is not simply copied. */
export function notesOf(comparison: Comparison): Words[] {
  const { newer, leftOut, renamed, unchanged } = comparison;
  const undated = undatedNote(comparison);
  return [
    ...section(
      say`Left out:`,
      leftOut.map(({ name, reason }) => say`${name}: ${reason}`),
    ),
    ...section(
      say`Newer at the destination, and left as they are:`,
      newer.map(({ to }) => to),
    ),
    ...(undated ? [undated] : []),
    ...section(
      say`Under another name there:`,
      renamed.map(({ from, to }) => `${from} → ${to}`),
    ),
    ...(unchanged > 0 ? [say`Already up to date: ${files(unchanged)}`] : []),
  ];
}

/** The card of a copy to a server, which no draft describes. What is lost for good is shown unasked. */
export function uploadPreview(comparison: Comparison): WordedPreview {
  const { copies, folders } = comparison;
  const line = ({ to, entry }: Copy): string => (entry.size === undefined ? to : `${to} (${formatBytes(entry.size)})`);
  const list = (heading: Words, lines: string[]): Text[] =>
    lines.length > 0 ? [heading, ...lines.map((one) => `  ${one}`)] : [];
  const lead = [
    ...list(say`Replaced on the server for good:`, copies.filter(({ replaces }) => replaces).map(line)),
    ...notesOf(comparison),
    say`Undo does not reach a server.`,
  ];
  const added = list(say`New on the server:`, [
    ...folders.filter(Boolean).map((folder) => `${folder}/`),
    ...copies.filter(({ replaces }) => !replaces).map(line),
  ]);
  const text = joined(
    [...lead, ...added].map((one) => mapContent(one, escapeLine)),
    "\n",
  );
  return { kind: "text", text, ...(added.length > SHORT_LIST && { lead: lead.length }) };
}

/** The result's content. A script gets every name. */
export function resultOf(comparison: Comparison, { isWhole, hasGlob }: { isWhole: boolean; hasGlob: boolean }): object {
  const { copies, unchanged, newer, leftOut, renamed } = comparison;
  const some = <Item>(items: Item[]): Item[] => (isWhole ? items : items.slice(0, MOST_NAMED));
  const skipped = unchanged + newer.length + leftOut.length;
  const isCut = [newer, leftOut, renamed].some((items: unknown[]) => some(items).length < items.length);
  const note = spell(
    joined(
      [
        isCut &&
          `Only ${MOST_NAMED} of each are named, of ${newer.length} newer, ${leftOut.length} left out and ${renamed.length} renamed.`,
        undatedNote(comparison),
        hasGlob && copies.length + skipped === 0 && "The glob picks no file. To go into subfolders, start it with **/.",
      ],
      " ",
    ),
  );
  return {
    copied: copies.length,
    skipped,
    ...(newer.length > 0 && { newer: some(newer).map(({ to }) => to) }),
    ...(leftOut.length > 0 && { left_out: some(leftOut).map(({ name, reason }) => ({ name, reason: spell(reason) })) }),
    ...(renamed.length > 0 && { renamed: some(renamed) }),
    ...(note && { note }),
  };
}
