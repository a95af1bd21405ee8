import path from "node:path";
import type { ExportedFile } from "@lyra/runtime";
import { contentOf } from "@lyra/runtime/internal";
import type { Text } from "@lyra/tool-schemas";
import * as z from "zod";
import { type AppHost, askInApp, procedure } from "./procedure.ts";
import { createTaskSlot } from "./task-slot.ts";

type Restored = { left_out: Text[]; warning_words?: Text };

const id = z.string().min(1);
const optional = z.string().optional();
const place = { account: optional, passphrase: optional };

export function backupApi({ lyra, runs, uploads, downloads }: AppHost) {
  const automatic = async () => (await lyra.backup()).automatic;
  /** The backups that this server wrote, which alone it hands out. */
  const written = new Set<string>();
  const tasks = {
    export: createTaskSlot<ExportedFile & { here: boolean }>(runs),
    import: createTaskSlot<Restored>(runs),
  };
  const task = z.enum(["export", "import"]);
  return {
    "backup/export": procedure({ ...place, encrypt: z.boolean().optional() }, (to) =>
      tasks.export.run(async (signal) => {
        const backup = await lyra.backup();
        const made = await contentOf<ExportedFile>(
          backup.export(to, { ...askInApp(runs, signal), approveUpTo: "changes" }),
        );
        if (!to.account) written.add(made.path);
        return { ...made, here: !to.account };
      }),
    ),
    "backup/tasks": procedure({}, () => ({ export: tasks.export.state(), import: tasks.import.state() })),
    "backup/stop": procedure({ task }, ({ task }) => tasks[task].stop()),
    "backup/dismiss": procedure({ task }, ({ task }) => tasks[task].dismiss()),
    "backup/download": procedure(
      { path: z.string().refine((file) => written.has(file), "Back up again first.") },
      ({ path: file }) => downloads.offer(file, path.basename(file)),
    ),
    "backup/import": procedure(
      {
        from: z.union([z.object({ upload: id }), id]),
        mode: z.enum(["merge", "replace"]),
        ...place,
      },
      ({ from, ...how }) =>
        tasks.import.run(async (signal) => {
          const backup = await lyra.backup();
          const restore = (path: string): Promise<Restored> =>
            contentOf(backup.import({ ...how, path }, askInApp(runs, signal)));
          return typeof from === "string" ? restore(from) : uploads.use(from.upload, restore);
        }),
    ),
    "backup/browse": procedure({ account: id, folder: optional }, async ({ account, folder }, signal) =>
      (await lyra.backup()).browse(account, folder, signal),
    ),

    "backup/automatic": procedure({}, async () => ({
      ...(await automatic()).status(),
      // Outside the workspace, where the model could read or delete them unasked.
      suggested: path.join(lyra.places().storage, "Lyra backups"),
    })),
    "backup/failure": procedure({}, async () =>
      lyra.settings.read().automaticBackup ? (await automatic()).status().failure : undefined,
    ),
    "backup/arrange": procedure(
      {
        every: z.enum(["day", "week"]),
        folder: id,
        at: optional,
        keep: z.number().optional(),
        account: optional,
        passphrase: z.union([z.string(), z.boolean()]).optional(),
      },
      async (wish) => (await automatic()).set(wish),
    ),
    "backup/now": procedure({}, async () => (await automatic()).run()),
    "backup/off": procedure({}, async () => (await automatic()).off()),
  };
}
