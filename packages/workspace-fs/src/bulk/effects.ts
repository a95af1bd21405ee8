import { createHash } from "node:crypto";
import type { Effect } from "@lyra/tool-schemas";
import { versionOf } from "../disk/read.ts";
import { lineage, spellingKey } from "../scope/paths.ts";
import type { Batch } from "./batch.ts";

export const folderOf = (file: string): string => file.slice(0, file.lastIndexOf("/")) || "/";

/** One effect for each folder that is touched, with the outermost such folder as its scope. */
export function effectsOf({ operations, draft }: Batch): Effect[] {
  const touched = { write: new Set<string>(), delete: new Set<string>(), read: new Set<string>() };
  for (const { from, to, copyOf } of operations) {
    // No rule may cover `.git`, so it is named itself.
    for (const { real } of from && to ? [from, to] : [from ?? to ?? { real: "" }])
      touched[to ? "write" : "delete"].add(
        spellingKey(real.slice(real.lastIndexOf("/"))) === "/.git" ? real : folderOf(real),
      );
    if (copyOf) touched.read.add(folderOf(copyOf.real));
  }
  const hash = createHash("sha256");
  for (const { kind, stats } of draft.seen) if (stats && kind !== "folder") hash.update(`${versionOf(stats)} `);
  const version = hash.digest("base64url");
  const effects = Object.entries(touched).flatMap(([action, folders]) =>
    Array.from(folders, (resource): Effect => {
      const scope = lineage(resource).findLast((folder) => folders.has(folder));
      const kind = action === "delete" ? ({ action: "write", deletes: true } as const) : { action };
      return { ...kind, resource, ...(scope && { scope }) };
    }),
  );
  return effects.map((effect, index) => (index === 0 ? { ...effect, version } : effect));
}
