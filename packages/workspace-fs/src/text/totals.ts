import { clip, escapeLine } from "@lyra/platform";
import {
  joined,
  mapContent,
  type PreviewParts,
  say,
  type Text,
  type WordedPreview,
  type Words,
} from "@lyra/tool-schemas";
import type { Described } from "./file-changes.ts";

/** A list this long is shown at once. */
const SHORT_LIST = 12;

/** Not `toLocaleString`, whose first call takes longer than moving a thousand files. */
export const grouped = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ",");

/** As "3 files and 1 folder". */
export function counted(kinds: string[]): Words {
  const folders = kinds.filter((kind) => kind === "folder").length;
  const files = kinds.length - folders;
  return joined(
    [
      (files > 0 || folders === 0) && (files === 1 ? say`1 file` : say`${grouped(files)} files`),
      folders > 0 && (folders === 1 ? say`1 folder` : say`${grouped(folders)} folders`),
    ],
    " and ",
  );
}

export function firstFew(names: Text[], count = 3): Words {
  const shown = joined(
    names.slice(0, count).map((name) => mapContent(name, (text) => clip(text, 120))),
    ", ",
  );
  return names.length > count ? say`${shown} and ${grouped(names.length - count)} more` : shown;
}

const escapedLines = (lines: Text[]): Words =>
  joined(
    lines.map((line) => mapContent(line, escapeLine)),
    "\n",
  );

const withOmitted = (totals: Text[], omitted: number): Text[] =>
  omitted > 0 ? [...totals, say`The content of ${grouped(omitted)} more file(s) is not shown.`] : totals;

/** What `longPreview` says, for a host that lists the files itself. */
export function previewParts(totals: Text[], { files, omitted }: Described): PreviewParts {
  return { head: escapedLines(withOmitted(totals, omitted)), files };
}

/** Totals, then every item, then the diffs. Of a long list, a host shows only the totals until it is asked. */
export function longPreview(totals: Text[], items: Text[], { changes, text, omitted }: Described): WordedPreview {
  const lead = withOmitted(totals, omitted);
  const parts = [lead, items].map(escapedLines);
  return {
    kind: changes.some(({ diff }) => diff) ? "diff" : "text",
    text: joined([joined(parts, "\n\n"), text], "\n"),
    ...(items.length > SHORT_LIST && { lead: lead.length }),
  };
}
