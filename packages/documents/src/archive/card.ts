import { escapeLine, formatBytes } from "@lyra/platform";
import { joined, mapContent, say, type Words } from "@lyra/tool-schemas";

export const MOST_FILES = 20_000;
const MOST_NAMED = 10;

export interface ArchiveItem {
  name: string;
  kind: string;
  size: number;
}

export const totalSize = (items: ArchiveItem[]): number => items.reduce((sum, { size }) => sum + size, 0);

const fileCount = (count: number): Words => (count === 1 ? say`1 file` : say`${count} files`);

/** "3 files, 1.2 MiB" */
export const totals = (items: ArchiveItem[]): Words =>
  say`${fileCount(items.filter(({ kind }) => kind === "file").length)}, ${formatBytes(totalSize(items))}`;

/** A sentence on what is left out, if anything is. */
export function leftOut(what: Words, names: string[]): Words[] {
  return names.length > 0 ? [say`Left out, as ${what}: ${firstNames(names)}.`] : [];
}

export function firstNames(names: string[]): Words {
  const more = names.length > MOST_NAMED ? say` and ${names.length - MOST_NAMED} more` : "";
  return say`${joined(names.slice(0, MOST_NAMED), ", ")}${more}`;
}

/** The totals and notes, and then every name. */
export function listing(items: ArchiveItem[], notes: Words[]): { text: Words; lead: number } {
  const lead = [totals(items), ...notes];
  const names = items.map(({ name, kind, size }) => (kind === "file" ? `${name}  (${formatBytes(size)})` : `${name}/`));
  return { text: mapContent(joined([...lead, ...names], "\n"), escapeLine), lead: lead.length };
}
