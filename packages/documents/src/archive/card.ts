import type { Preview } from "@lyra/tool-schemas";
import { escapeLine, formatBytes } from "@lyra/tool-schemas/internal";
import { counted } from "../tools/area.ts";

export const MOST_FILES = 20_000;
const MOST_NAMED = 10;

export interface Item {
  name: string;
  kind: string;
  size: number;
}

export const totalSize = (items: Item[]): number => items.reduce((sum, { size }) => sum + size, 0);

/** "3 files, 1.2 MiB" */
export const totals = (items: Item[]): string =>
  `${counted(items.filter(({ kind }) => kind === "file").length, "file")}, ${formatBytes(totalSize(items))}`;

/** A sentence on what is left out, if anything is. */
export function leftOut(what: string, names: string[]): string[] {
  const more = names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : "";
  return names.length > 0 ? [`Left out, as ${what}: ${names.slice(0, MOST_NAMED).join(", ")}${more}.`] : [];
}

/** The totals and notes, and then every name. */
export function listing(items: Item[], notes: string[]): Preview {
  const lead = [totals(items), ...notes];
  const names = items.map(({ name, kind, size }) => (kind === "file" ? `${name}  (${formatBytes(size)})` : `${name}/`));
  return { kind: "text", text: [...lead, ...names].map(escapeLine).join("\n"), lead: lead.length };
}
