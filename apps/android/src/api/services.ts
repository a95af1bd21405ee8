import { isDeepStrictEqual } from "node:util";
import { LyraError, say } from "@lyra/tool-schemas";
import { manageScheduledTasks } from "@lyra/tool-schemas/schedule";
import * as z from "zod";
import { type AppHost, procedure } from "./procedure.ts";

const id = z.string().min(1);
const { action: _action, ...scheduleFields } = manageScheduledTasks.input.shape;
/** The grants and the code that the owner had in view when deciding what a task may do. */
const shown = z.object({ allow: scheduleFields.allow, code: z.string().optional() });

/** What goes on in the background: jobs, schedules, the mini server and the service that holds the last two. */
export function servicesApi({ lyra, downloads }: AppHost) {
  return {
    "jobs/list": procedure({}, () => lyra.jobs()),
    "jobs/log": procedure({ job_id: id, page: z.int().min(1).optional() }, ({ job_id, page }) =>
      lyra.job(job_id).log(page),
    ),
    "jobs/download": procedure({ job_id: id }, ({ job_id }) =>
      downloads.offer(lyra.job(job_id).info().output_file, `${job_id}.txt`),
    ),
    "jobs/stop": procedure({ job_id: id }, ({ job_id }) => lyra.job(job_id).stop()),

    "schedules/list": procedure({}, async () => ({
      tasks: await lyra.schedules.list(),
      scripts: lyra.scripts.list(),
      profiles: lyra.models.list().map(({ name }) => name),
      accounts: Object.entries(lyra.settings.read().accounts).map(([id, { url }]) => ({
        id,
        scheme: url.split(":")[0],
      })),
    })),
    "schedules/tools": procedure({}, () => lyra.schedules.allowableTools()),
    "schedules/save": procedure({ ...scheduleFields, shown: shown.optional() }, async ({ shown, ...fields }) => {
      const task = (await lyra.schedules.list()).find(({ task_id }) => task_id === fields.task_id);
      const script = fields.prompt ? undefined : (fields.script ?? task?.script);
      const code = lyra.scripts.list().find(({ name }) => name === script)?.code;
      if (shown && (code !== shown.code || !isDeepStrictEqual(task?.allow, shown.allow))) {
        const problem = say`Its script or what it may do was changed meanwhile. Close this, and look at it again.`;
        throw new LyraError("conflict", problem);
      }
      return lyra.schedules.save(fields);
    }),
    "schedules/change": procedure(
      { task_id: id, action: z.enum(["enable", "disable", "delete", "run", "stop"]) },
      ({ task_id, action }) => lyra.schedules.change(task_id, action),
    ),

    "server/status": procedure({}, async () => ({
      ...(await lyra.miniServer.status()),
      log: await lyra.miniServer.log(),
    })),
    "server/login": procedure({}, () => lyra.miniServer.login()),
    "server/stop": procedure({}, () => lyra.miniServer.stop()),

    "service/status": procedure({}, async () => (await lyra.service()).status()),
    "service/start": procedure({}, async () => (await lyra.service()).start()),
  };
}
