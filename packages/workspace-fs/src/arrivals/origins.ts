// Which files Lyra itself put where they are. The undo journal knows, and is written before a change is made.
import { lineage } from "../scope/paths.ts";
import { changesSince } from "../undo/recent.ts";
import type { Store } from "../undo/store.ts";

export interface Origin {
  conversation?: string;
  /** An edit or an undo: the file was there before. */
  isOld: boolean;
}

/** For a real path, the latest change since `since` that left a file there. */
export function originsSince(store: Store, since: number): (real: string) => Origin | undefined {
  const latest = new Map<string, Origin | undefined>();
  const moved = new Map<string, Origin>();
  for (const { steps, conversation, shelf } of changesSince(store, since)) {
    for (const { path, from, before, after, doubt } of steps.toReversed()) {
      // It only came while a command ran.
      if (doubt) continue;
      const origin = { conversation, isOld: shelf === "undone" || before !== "absent" };
      if (!latest.has(path)) latest.set(path, after === "absent" ? undefined : origin);
      if (from && !latest.has(from.path)) latest.set(from.path, undefined);
      if (from && after === "folder" && !moved.has(path)) moved.set(path, origin);
    }
  }
  return (real) => {
    if (latest.has(real)) return latest.get(real);
    return lineage(real).flatMap((folder) => moved.get(folder) ?? [])[0];
  };
}
