import fs from "node:fs";
import { writeAtomicSync } from "@lyra/platform/atomic-write";
import { say, spell } from "@lyra/tool-schemas";
import { named, type StoredChange } from "./record.ts";
import type { Store } from "./store.ts";

function byFiles({ steps }: StoredChange): ReturnType<typeof named> {
  const [only, another] = steps.filter(({ incidental }) => !incidental);
  return named(
    only && !another ? say`A deleted conversation's change to ${only.shown}` : say`A deleted conversation's change`,
  );
}

/** A summary can quote a command, so a deleted conversation's changes are named anew. They can still be undone. */
export function forgetSummaries(store: Store, conversation: string): void {
  for (const change of store.newestFirst(["json", "pending", "undone"])) {
    if (change.conversation !== conversation) continue;
    const file = `${store.folder}/${change.id}.${change.shelf}`;
    const text = fs.readFileSync(file, "utf8");
    // The marks of progress follow the JSON.
    const marks = text.slice(text.lastIndexOf("}") + 1);
    const leaves = change.leaves?.map((left) =>
      spell(left).includes(change.summary) ? say`whatever it changed` : left,
    );
    writeAtomicSync(file, JSON.stringify({ ...JSON.parse(text), ...byFiles(change), leaves }) + marks);
  }
}
