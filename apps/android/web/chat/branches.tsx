// Editing, retrying and rewinding each make a branch. These start one, and lead between them.
import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { call, type Output } from "../api.ts";
import { conversation, go } from "../route.ts";
import { t } from "../text/translate.ts";
import { Button } from "../ui/controls.tsx";
import { onDemand } from "../ui/on-demand.tsx";
import { chat } from "../watch.ts";

export type Rewinding = Output<"chat/plan-rewind"> & { id: string; position: number; retry: boolean };

const RewindSheet = onDemand(() => import("./rewind-sheet.tsx"), "RewindSheet");
const rewinding = signal<Rewinding | undefined>(undefined);

/** A retry asks nothing, unless there are files to decide on. */
export async function rewindTo(position: number, retry: boolean): Promise<void> {
  const id = conversation.value;
  const plan = await call("chat/plan-rewind", { id, position });
  if (!retry || plan.changes.length > 0) rewinding.value = { ...plan, id, position, retry };
  else go("chat", (await call("chat/rewind", { id, position, send: true })).conversation);
}

export function Rewind(): VNode | null {
  if (rewinding.value?.id !== conversation.value) return null;
  return <RewindSheet plan={rewinding.value} onClose={() => (rewinding.value = undefined)} />;
}

/** Leads to the other versions of the message at `position`, if it has any. */
export function Versions({ position }: { position: number }): VNode | null {
  const all = chat.value?.forks.find((fork) => fork.position === position)?.conversations;
  if (!all) return null;
  const at = all.indexOf(conversation.value);
  const show = (step: number): void => go("chat", all[at + step] ?? "", String(position));
  return (
    <span class="versions">
      <Button look="bare" icon="back" label={t("Previous version")} disabled={at === 0} onClick={() => show(-1)} />
      <small>
        {at + 1}/{all.length}
      </small>
      <Button look="bare" icon="next" label={t("Next version")} disabled={!all[at + 1]} onClick={() => show(1)} />
    </span>
  );
}
