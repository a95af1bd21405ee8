import fs from "node:fs";
import path from "node:path";
import type { Schedule } from "@lyra/local-services";
import { mapAllow } from "@lyra/local-services/internal";

type Task = Pick<Schedule, "id" | "prompt" | "workspace" | "allow">;

const real = (folder: string): string => (fs.existsSync(folder) ? fs.realpathSync(folder) : folder);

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
  // Grants were made for one prompt, so a model cannot put another under them.
  const held = stays && known?.prompt === task.prompt ? known.allow : undefined;
  const allow = mapAllow(given, (list, kind) => {
    if (!owner) return list.filter((granted) => held?.[kind]?.includes(granted));
    return stays || kind === "tools" ? list : list.map(moved);
  });
  return { ...rest, workspace: stays ? task.workspace : workspace, ...(allow && { allow }) } as Given;
}
