// Which files Lyra itself put where they are. The undo journal knows, and is written before a change is made.
import { lineage } from "../scope/paths.ts";
import { changesSince } from "../undo/recent.ts";
import { flipped, type StoredChange } from "../undo/record.ts";
import type { Store } from "../undo/store.ts";

/** How far back an undo that is under way is looked for. */
const MOST_SEARCHED = 20;

export interface Origin {
  conversation?: string;
  /** An edit or an undo: the file was there before. */
  isOld: boolean;
}

/** An undo is recorded when it has ended. Until then, the change that it takes back tells how far it has come. */
function undosUnderWay(store: Store): StoredChange[] {
  const begun = store
    .newestFirst(["json"])
    .take(MOST_SEARCHED)
    .filter(({ made, steps }) => made < steps.length);
  return Array.from(begun, (change) => ({
    ...change,
    shelf: "undone",
    steps: change.steps.slice(change.made).toReversed().map(flipped),
  }));
}

/**
 * For a real path, the latest change since `since` that left a file there. An edit counts only for a file that
 * `wasSeen`: any other was made by whoever made it before the edit.
 */
export function originsSince(store: Store, since: number): (real: string, wasSeen: boolean) => Origin | undefined {
  const latest = new Map<string, Origin | undefined>();
  const edited = new Set<string>();
  const moved = new Map<string, Origin>();
  for (const { steps, conversation, shelf } of [...undosUnderWay(store), ...changesSince(store, since)]) {
    for (const { path, from, before, after, doubt } of steps.toReversed()) {
      // It only came while a command ran.
      if (doubt) continue;
      const origin = { conversation, isOld: shelf === "undone" };
      const isEdit = !from && before !== "absent" && after !== "absent";
      if (!latest.has(path)) {
        if (isEdit) edited.add(path);
        else latest.set(path, after === "absent" ? undefined : origin);
      }
      if (from && !latest.has(from.path)) latest.set(from.path, undefined);
      if (from && after === "folder" && !moved.has(path)) moved.set(path, origin);
    }
  }
  return (real, wasSeen) => {
    if (wasSeen && edited.has(real)) return { isOld: true };
    if (latest.has(real)) return latest.get(real);
    return lineage(real).flatMap((folder) => moved.get(folder) ?? [])[0];
  };
}
