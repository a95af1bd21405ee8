import fs from "node:fs";
import { sweep, temporaryIn } from "@lyra/platform/atomic-write";
import { attempt } from "../disk/failures.ts";
import { lookAt } from "../disk/overlay.ts";
import { folderOf, within } from "../scope/paths.ts";
import { type ChangeSet, commonFolder, makesFile, type Operation, onlyOne, pathOf } from "./operation.ts";

/** Where content waits during a commit. It is on the same storage as its path, so that a rename is atomic. */
export interface Temporaries {
  needed: boolean;
  open(): void;
  newContent(operation: Operation): string;
  oldContent(operation: Operation): string;
  close(): void;
}

/** A lone new file needs one name. Many get a folder in each scope, above all that changes there. */
export function planTemporaries({ operations, roots, undo, swept }: ChangeSet): Temporaries {
  const only = onlyOne(operations);
  const needsOne = (one: Operation): boolean => makesFile(one) || (!only && !one.to && one.item.kind !== "folder");
  const outermost = roots.toSorted((a, b) => a.length - b.length);
  const rootOf = (one: Operation): string | undefined => outermost.find((root) => within(pathOf(one).real, root));
  const paths = new Map<Operation, string>();
  const tops: string[] = [];
  const ends: ((() => void) | undefined)[] = [];
  for (const group of operations.some(needsOne) ? Map.groupBy(operations, rootOf).values() : []) {
    if (!group.some(needsOne)) continue;
    const top = temporaryIn(commonFolder(group));
    tops.push(top);
    for (const [index, one] of group.entries()) paths.set(one, only ? top : `${top}/${index}`);
  }
  return {
    needed: tops.length > 0,
    newContent: (operation) => paths.get(operation) ?? "",
    oldContent: (operation) => `${paths.get(operation)}-old`,
    open() {
      for (const top of tops) {
        // What a kill leaves of a quick write is swept by the next one in that folder.
        if (!only?.item.bytes) ends.push(undo?.recorder.running.begin({ staging: top }));
        if (!only || !swept.has(folderOf(top))) sweep(folderOf(top));
        swept.add(folderOf(top));
        if (!only) fs.mkdirSync(top);
      }
    },
    close() {
      for (const top of tops) attempt(() => lookAt(top) && fs.rmSync(top, { recursive: true, force: true }));
      for (const end of ends) end?.();
    },
  };
}
