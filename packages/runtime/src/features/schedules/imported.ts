import fs from "node:fs";
import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Schedule, When } from "@lyra/local-services";
import { mapAllow } from "@lyra/local-services/internal";

type Task = Pick<Schedule, "id" | "prompt" | "script" | "timing" | "enabled" | "workspace" | "allow">;

const real = (folder: string): string => (fs.existsSync(folder) ? fs.realpathSync(folder) : folder);

const whenOf = ({ timing }: Task): When | undefined => (timing.schedule_type === "event" ? timing.when : undefined);

/** A task from a backup, with the folder and the grants that it may have here. `owner` is false for a model's import. */
export function importedTask<Given extends Task>(
  task: Given,
  { here, owner, workspace }: { here: Task[]; owner: boolean; workspace: string },
): Given {
  const { allow: given, ...rest } = task;
  const known = here.find(({ id }) => id === task.id);
  // A task reads its folder unasked, so only the owner may give it one that it does not have already.
  const stays = owner ? fs.existsSync(task.workspace) : known?.workspace === task.workspace;
  const moved = (folder: string): string =>
    `${folder}/`.startsWith(`${task.workspace}/`)
      ? path.join(real(workspace), path.relative(task.workspace, folder))
      : folder;
  const when = whenOf(task);
  const watchesSame = isDeepStrictEqual(when, known && whenOf(known));
  // Grants were made for one prompt or script and for what starts it, so a model cannot put another under them.
  const isSame = known?.prompt === task.prompt && isDeepStrictEqual(known.script, task.script) && watchesSame;
  const held = stays && isSame ? known.allow : undefined;
  const allow = mapAllow(given, (list, kind) => {
    if (!owner) return list.filter((granted) => held?.[kind]?.includes(granted));
    return !stays && (kind === "read" || kind === "write") ? list.map(moved) : list;
  });
  const isFolder = when && "folder" in when && !("account_id" in when);
  return {
    ...rest,
    workspace: stays ? task.workspace : workspace,
    ...(isFolder && !stays && { timing: { ...task.timing, when: { ...when, folder: moved(when.folder) } } }),
    // Watching a folder or an address is reading it unasked.
    ...(when && !owner && !(watchesSame && known?.enabled) && { enabled: false }),
    ...(allow && { allow }),
  } as Given;
}
