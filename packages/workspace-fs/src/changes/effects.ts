import { createHash } from "node:crypto";
import type { Effect } from "@lyra/tool-schemas";
import { versionOf } from "../disk/read.ts";
import { folderOf, lineage, spellingKey } from "../scope/paths.ts";
import { effectOn } from "../scope/scope.ts";
import { type Operation, onlyOne } from "./operation.ts";

/** One effect for each folder, with the outermost of them as its scope. */
export function folderEffects(kind: Pick<Effect, "action" | "deletes">, folders: Set<string>): Effect[] {
  return Array.from(folders, (resource) => {
    const scope = lineage(resource).findLast((folder) => folders.has(folder));
    return { ...kind, resource, ...(scope && { scope }) };
  });
}

function pathEffects({ from, to, copyOf, item, replaces }: Operation): Effect[] {
  const effects = copyOf ? [effectOn("read", { ...copyOf, item })] : [];
  if (from) effects.push({ ...effectOn("write", { ...from, item }), ...(!to && { deletes: true }) });
  if (to) effects.push(effectOn("write", { ...to, item: replaces }));
  return effects;
}

/** A lone operation names its paths. Many name their folders, and the first has the version of all their files. */
export function effectsOf(operations: Operation[]): Effect[] {
  const only = onlyOne(operations);
  if (only) return pathEffects(only);
  const written = new Set<string>();
  const deleted = new Set<string>();
  const read = new Set<string>();
  const hash = createHash("sha256");
  // No rule may cover `.git`, so it is named itself.
  const touched = (real: string): string =>
    spellingKey(real.slice(real.lastIndexOf("/"))) === "/.git" ? real : folderOf(real);
  for (const { from, to, copyOf, item, replaces } of operations) {
    if (from) (to ? written : deleted).add(touched(from.real));
    if (to) written.add(touched(to.real));
    if (copyOf) read.add(item.kind === "folder" ? copyOf.real : folderOf(copyOf.real));
    const { kind, stats } = replaces ?? item;
    if (stats && kind !== "folder") hash.update(`${versionOf(stats)} `);
  }
  const [first, ...rest] = [
    ...folderEffects({ action: "write" }, written),
    ...folderEffects({ action: "write", deletes: true }, deleted),
    ...folderEffects({ action: "read" }, read),
  ];
  return first ? [{ ...first, version: hash.digest("base64url") }, ...rest] : [];
}
