import { createHash } from "node:crypto";
import type { Effect } from "@lyra/tool-schemas";
import { versionOf } from "../disk/read.ts";
import { folderOf, lineage, spellingKey } from "../scope/paths.ts";
import { effectOn } from "../scope/scope.ts";
import { type Operation, onlyOne, pathOf } from "./operation.ts";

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

const MOST_NEW_FOLDERS = 3;

/**
 * The operations that only make a folder for others to fill, and need no rule for the folder above. Many new folders
 * side by side do count, since one rule for the place that they share is easier to judge than a rule for each.
 */
function foldersOnTheWay(operations: Operation[]): Set<Operation> {
  const makesFolder = ({ from, item }: Operation): boolean => !from && item.kind === "folder";
  const made = Map.groupBy(operations.filter(makesFolder), (one) => folderOf(pathOf(one).real));
  const paths = new Set([...made.values()].flat().map((one) => pathOf(one).real));
  const filled = new Set(made.size > 0 ? operations.map((one) => folderOf(pathOf(one).real)) : []);
  const few = [...made].flatMap(([parent, own]) =>
    own.length <= (paths.has(parent) ? 1 : MOST_NEW_FOLDERS) ? own : [],
  );
  return new Set(few.filter((one) => filled.has(pathOf(one).real)));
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
  const onTheWay = foldersOnTheWay(operations);
  for (const operation of operations) {
    const { from, to, copyOf, item, replaces } = operation;
    if (from) (to ? written : deleted).add(touched(from.real));
    if (to && !onTheWay.has(operation)) written.add(touched(to.real));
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
