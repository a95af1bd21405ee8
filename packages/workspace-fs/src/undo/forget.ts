import fs from "node:fs";
import { writeAtomicSync } from "@lyra/platform/atomic-write";
import { say, spell } from "@lyra/tool-schemas";
import { isReversible, named, type StoredChange } from "./record.ts";
import type { Store } from "./store.ts";

function byFiles({ steps }: StoredChange): ReturnType<typeof named> {
  const [only, another] = steps.filter(({ incidental }) => !incidental);
  return named(
    only && !another ? say`A deleted conversation's change to ${only.shown}` : say`A deleted conversation's change`,
  );
}

const withoutShown = (data: unknown): unknown =>
  JSON.parse(JSON.stringify(data, (key, value) => (key === "shown" ? undefined : value)));

/** They can quote a command, or the other steps of a script, such as a message that it sent. */
function unquotedLeaves(change: StoredChange): StoredChange["leaves"] {
  if (isReversible(change) && change.leaves?.length) return [say`something else that it did`];
  return change.leaves?.map((left) => (spell(left).includes(change.summary) ? say`whatever it changed` : left));
}

/** A summary can quote a command or mail, so a deleted conversation's changes are named anew. They can still be undone. */
export function forgetSummaries(store: Store, conversation: string): void {
  for (const change of store.newestFirst(["json", "pending", "undone"])) {
    if (change.conversation !== conversation) continue;
    const file = `${store.folder}/${change.id}.${change.shelf}`;
    const text = fs.readFileSync(file, "utf8");
    // The marks of progress follow the JSON.
    const marks = text.slice(text.lastIndexOf("}") + 1);
    const external = change.external && withoutShown(change.external);
    const erased = { ...byFiles(change), leaves: unquotedLeaves(change), external, missing: undefined };
    writeAtomicSync(file, JSON.stringify({ ...JSON.parse(text), ...erased }) + marks);
  }
}
