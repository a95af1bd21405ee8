import type { FileChange, Preview } from "@lyra/tool-schemas";
import { clip, escapeLine } from "@lyra/tool-schemas/internal";

/** A list this long is shown at once. */
const SHORT_LIST = 12;

/** Not `toLocaleString`, whose first call takes longer than moving a thousand files. */
export const grouped = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ",");

export const plural = (count: number, thing: string): string => `${grouped(count)} ${thing}${count === 1 ? "" : "s"}`;

/** As "3 files and 1 folder". */
export function counted(kinds: string[]): string {
  const folders = kinds.filter((kind) => kind === "folder").length;
  const files = kinds.length - folders;
  const parts = [files > 0 || folders === 0 ? plural(files, "file") : "", folders > 0 ? plural(folders, "folder") : ""];
  return parts.filter(Boolean).join(" and ");
}

export function firstFew(names: string[], count = 3): string {
  const shown = names.slice(0, count).map((name) => clip(name, 120));
  return shown.join(", ") + (names.length > count ? ` and ${grouped(names.length - count)} more` : "");
}

/** Totals, then every item, then the diffs. Of a long list, a host shows only the totals until it is asked. */
export function longPreview(totals: string[], items: string[], changes: FileChange[]): Preview {
  const diffs = changes.map(({ diff }) => diff).join("");
  const parts = [totals, items].filter((lines) => lines.length > 0).map((lines) => lines.map(escapeLine).join("\n"));
  return {
    kind: diffs ? "diff" : "text",
    text: parts.join("\n\n") + (diffs && `\n${diffs}`),
    ...(items.length > SHORT_LIST && { lead: totals.length }),
  };
}
