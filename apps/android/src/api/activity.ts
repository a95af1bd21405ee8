import * as z from "zod";
import { contentOf, type Host, procedure, tapped } from "./procedure.ts";

const AUDIT_PAGE = 100;

export interface Folder {
  entries: { name: string; kind: string; size?: number }[];
  /** There when the list was cut. */
  note?: string;
}

export interface Task {
  task_id: string;
  title: string;
  prompt: string;
  schedule_type: "once" | "daily" | "weekly" | "monthly";
  enabled: boolean;
  next_run?: string;
  last_run?: { started: string; status: "running" | "finished" | "failed" | "cancelled"; conversation?: string };
}

const id = z.string().min(1);
const path = z.string();

export function activityApi({ lyra, owner }: Host) {
  return {
    "files/list": procedure({ path }, (args) => contentOf<Folder>(owner.look("list_directory", args))),
    "files/read": procedure({ path }, (args) => contentOf(owner.look("read_file", args))),

    "tools/list": procedure({}, () => lyra.tools.list()),
    "tools/set": procedure({ name: id, enabled: z.boolean() }, ({ name, enabled }) => lyra.tools.set(name, enabled)),
    "rules/list": procedure({}, () => lyra.rules.list()),
    "rules/revoke": procedure({ id }, ({ id }) => lyra.rules.revoke(id)),

    "audit/rows": procedure({ before: z.int().optional() }, ({ before }) =>
      [...lyra.audit.rows({ last: AUDIT_PAGE, before })].reverse(),
    ),
    "audit/verify": procedure({}, () => lyra.audit.verify()),

    "jobs/list": procedure({}, () => lyra.jobs()),
    "jobs/output": procedure({ job_id: id }, (args) =>
      contentOf<{ output: string; start_line: number }>(owner.look("read_job_output", args)),
    ),
    "jobs/stop": procedure({ job_id: id }, (args) => tapped(lyra, "stop_job", args)),

    "schedules/list": procedure({}, () =>
      contentOf<{ tasks: Task[] }>(owner.look("manage_scheduled_tasks", { action: "list" })),
    ),
    "schedules/change": procedure({ task_id: id, action: z.enum(["enable", "disable", "delete"]) }, (args) =>
      tapped<unknown>(lyra, "manage_scheduled_tasks", args),
    ),
  };
}
