import { joined, type StagedCall, type StagingTarget, say, type ToolContext, type Words } from "@lyra/tool-schemas";
import type { Feature, Losses } from "../write/losses.ts";
import type { Dependencies } from "./dependencies.ts";
import { LARGEST_DOCUMENT, load } from "./load.ts";

const MOST_SHEETS = 20;

const featureWords = (): Record<Feature, Words> => ({
  charts: say`charts`,
  pictures: say`pictures`,
  comments: say`comments`,
  margins: say`headers and footers`,
  pivotTables: say`pivot tables`,
  macros: say`macros`,
  formatting: say`its formatting`,
});

/** What a document loses when `after` replaces it, for the card. No rule for a folder covers such a loss. */
export async function lossOf(
  deps: Dependencies,
  { path, target, after }: { path: string; target: StagingTarget; after: Uint8Array },
  context: ToolContext,
): Promise<{ line?: Words; effects: StagedCall["effects"] }> {
  const old = target.replaces ? await deps.files.source(path, context) : undefined;
  if (!old?.size) return { effects: [] };
  const options = { name: target.shown, signal: context.signal };
  const { sheets, features, isUnreadable }: Losses =
    old.size > LARGEST_DOCUMENT
      ? { sheets: [], features: [], isUnreadable: true }
      : await (await deps.parser()).run("losses", { before: await load(old), after }, options);
  const lost = [
    ...sheets.slice(0, MOST_SHEETS).map((name) => say`the sheet ${JSON.stringify(name)}`),
    ...(sheets.length > MOST_SHEETS ? [say`${sheets.length - MOST_SHEETS} more sheets`] : []),
    ...features.map((feature) => featureWords()[feature]),
    ...(isUnreadable ? [say`content that Lyra cannot read`] : []),
  ];
  if (lost.length === 0) return { effects: [] };
  // An effect with no scope is one that no rule applies to.
  return { line: say`The file loses: ${joined(lost, ", ")}.`, effects: [{ action: "write", resource: target.real }] };
}
