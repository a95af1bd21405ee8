import fs from "node:fs";
import type { FileChange } from "@lyra/tool-schemas";
import { attempt } from "../disk/failures.ts";
import { createOverlay, holds } from "../disk/overlay.ts";
import { within } from "../scope/paths.ts";
import { type Compared, describeChanges } from "../text/file-changes.ts";
import type { Step } from "./record.ts";
import { IN_FORCE, onRecord } from "./select.ts";
import type { Store } from "./store.ts";

/** Compares each path that a conversation changed as it first was with how it is now. */
export async function netChanges(store: Store, conversation: string, calls: Set<string>): Promise<FileChange[]> {
  /** By where the thing is now: where it started, and the first step that changed its content. */
  const touched = new Map<string, { shown: string; origin: string; first?: Step }>();
  const changes = [...onRecord(store, IN_FORCE)]
    .filter((change) => change.conversation === conversation || calls.has(change.call))
    .reverse();
  for (const step of changes.flatMap(({ steps, made }) => steps.slice(0, made))) {
    const { path, shown, from } = step;
    if (step.incidental) continue;
    if (!from) {
      const known = touched.get(path) ?? { shown, origin: shown };
      touched.set(path, { ...known, first: known.first ?? step });
      continue;
    }
    const carried = step.after === "folder" ? [...touched.keys()].filter((file) => within(file, from.path)) : [];
    for (const file of new Set([from.path, ...carried])) {
      const rest = file.slice(from.path.length);
      const known = touched.get(file) ?? { origin: from.shown };
      const replaced = touched.get(path + rest);
      // What was deleted to make room keeps its entry, under a key that is no path.
      if (replaced) touched.set(`\0${touched.size}${path}`, replaced);
      touched.delete(file);
      touched.set(path + rest, { ...known, shown: shown + rest });
    }
  }
  const overlay = createOverlay();
  const compared = [...touched].flatMap(([file, { shown, origin, first }]): Compared[] => {
    const now = file.startsWith("/") ? attempt(() => overlay.get(file)) : undefined;
    const unchanged = !first || attempt(() => holds(now, first.before));
    if (unchanged) return origin === shown || !now ? [] : [{ shown: origin }, { shown }];
    const left = origin === shown || first.before === "absent" ? [] : [{ shown: origin }];
    const copy = store.copies.fileOf(first);
    if (!first.before.startsWith("file:")) return [...left, { shown, after: now }];
    return [...left, copy && fs.existsSync(copy) ? { shown, before: { file: copy }, after: now } : { shown }];
  });
  return (await describeChanges(compared)).changes;
}
