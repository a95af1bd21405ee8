// Keeps schedules right when a model profile or an account that they name changes.
import type { Allow, Schedule } from "@lyra/local-services";
import { say, told, type Words } from "@lyra/tool-schemas";
import type { Core } from "../../kernel/core.ts";
import { openSchedules } from "./store.ts";

function changeEach(core: Core, change: (stored: Schedule) => Schedule): void {
  const store = openSchedules(core);
  for (const { id } of store.list()) store.change(id, (stored) => stored && change(stored));
}

const paused = (schedule: Schedule, why: Words): Schedule => ({
  ...schedule,
  enabled: false,
  runNow: undefined,
  problem: { since: new Date().toISOString(), ...told(why) },
});

export async function profileRenamed(core: Core, from: string, to: string): Promise<void> {
  changeEach(core, (stored) => (stored.model === from ? { ...stored, model: to } : stored));
}

/** A name that is no profile's is taken for a model of the current provider, which would then get the run's data. */
export function profileRemoved(core: Core, name: string): void {
  const why = say`Paused, since its model ${name} was removed. Give it another, then switch it on.`;
  changeEach(core, (stored) => (stored.model === name ? paused(stored, why) : stored));
}

function withoutAccount({ mail, upload, ...others }: Allow, id: string): Allow | undefined {
  const kept = {
    ...others,
    mail: mail?.filter((account) => account !== id),
    upload: upload?.filter((folder) => !folder.startsWith(`${id}:`)),
  };
  const lists = Object.entries(kept).filter(([, list]) => list?.length);
  return lists.length > 0 ? Object.fromEntries(lists) : undefined;
}

/** Neither a grant nor a uid may pass to another server that takes the id. */
export function accountRemoved(core: Core, id: string): void {
  const why = say`Paused, since the account ${id} was removed or has another address. Check the task, then switch it on.`;
  changeEach(core, (stored) => {
    const { allow, timing, lastRun } = stored;
    const narrowed = { ...stored, allow: allow && withoutAccount(allow, id) };
    const isWatched = timing.schedule_type === "event" && "account_id" in timing.when && timing.when.account_id === id;
    if (!isWatched) return narrowed;
    return { ...paused(narrowed, why), pending: undefined, lastRun: lastRun && { ...lastRun, arrived: undefined } };
  });
}
