// The space that undo holds, and giving it up.
import fs from "node:fs";
import path from "node:path";
import { formatBytes } from "@lyra/platform";
import { hint, joined, type Plan, say, worded } from "@lyra/tool-schemas";
import { attempt } from "../disk/failures.ts";
import { MIB } from "../disk/read.ts";
import { grouped } from "../text/totals.ts";
import { isReversible } from "./record.ts";
import type { Store } from "./store.ts";

const WORTH_TELLING = 4 * MIB;

export function heldBytes({ folder, copies }: Store): number {
  const sizeOf = (file: string): number => fs.statSync(file, { throwIfNoEntry: false })?.size ?? 0;
  return [copies.folder, path.join(folder, "watched")]
    .flatMap((one) => attempt(() => fs.readdirSync(one))?.map((name) => `${one}/${name}`) ?? [])
    .reduce((sum, file) => sum + sizeOf(file), 0);
}

/** For the result of a change of which undo has `kept` so many bytes: whoever deletes to make room must know. */
export function heldNote(store: Store, kept: number): string | undefined {
  if (kept <= WORTH_TELLING) return;
  const held = formatBytes(heldBytes(store));
  return `That space is not free yet: undo holds ${held} of old content, which free_undo_space gives up.${hint("clear-undo")}`;
}

/** Forgets the changes that are on record now, and removes every copy that nothing else needs. */
export function planClear(store: Store): Plan {
  const changes = [...store.newestFirst(["json", "pending", "undone"])];
  const before = heldBytes(store);
  const count = (undone: boolean): string =>
    grouped(changes.filter((change) => isReversible(change) && undone === (change.shelf === "undone")).length);
  const lines = [
    say`Changes that can then no longer be undone: ${count(false)}`,
    say`Undone changes that can no longer be redone: ${count(true)}`,
    say`What they deleted or replaced is then gone for good. Your other files stay as they are.`,
  ];
  return worded({
    risk: "destructive",
    summary: say`Give up what undo holds (${formatBytes(before)})`,
    effects: [],
    preview: { kind: "text", text: joined(lines, "\n") },
    async run() {
      for (const change of changes) store.remove(change);
      const { removeUnneeded } = await import("./trim.ts");
      store.copies.clearing(() => removeUnneeded(store));
      return {
        content: `Freed ${formatBytes(Math.max(0, before - heldBytes(store)))}. Earlier changes can no longer be undone.`,
      };
    },
  });
}
