import * as z from "zod";
import type { ToolSchema } from "../tool.ts";

const name = z.string().trim().min(1).max(4096);
const names = z.array(name).max(20).optional();

export const manageScheduledTasks = {
  name: "manage_scheduled_tasks",
  family: "schedule",
  description:
    "List, change or run now the tasks that run by themselves, at a time or when something arrives. Times are local. Beyond its allow, a run waits for the user's yes.",
  maxRisk: "destructive",
  input: z.strictObject({
    action: z.enum(["list", "create", "update", "delete", "enable", "disable", "run"]),
    task_id: z.string().optional(),
    title: z.string().trim().min(1).max(200).optional(),
    prompt: z.string().trim().min(1).max(20_000).optional().describe("What to do; it must make sense by itself"),
    script: name.optional().describe("A saved script, in place of prompt. It needs no model"),
    schedule_type: z.enum(["once", "daily", "weekly", "monthly", "interval", "event"]).optional(),
    when: z
      .strictObject({ folder: name, glob: name, account_id: name, from: name, url: name })
      .partial()
      .optional()
      .describe(
        "For event: {folder, glob?} for new files, {account_id, folder?, from?} for new mail, or {url} for a changed page. A script's input.new has the paths, uids or text",
      ),
    run_at: z.union([z.string(), z.number()]).optional().describe("For once: YYYY-MM-DD HH:MM"),
    hour: z.int().min(0).max(23).optional(),
    minute: z.int().min(0).max(59).optional(),
    day_of_week: z.int().min(1).max(7).optional().describe("1 is Monday"),
    days_of_week: z.array(z.int().min(1).max(7)).min(1).max(7).optional().describe("For weekly, on several days"),
    day_of_month: z.int().min(1).max(31).optional().describe("31 is any month's last day"),
    every_minutes: z.int().min(15).max(525_600).optional().describe("For interval"),
    model: z.string().optional(),
    allow: z
      .strictObject({ read: names, write: names, tools: names, email_to: names, mail: names, upload: names })
      .optional()
      .describe(
        "What runs may do unasked: folders to read or write, tools that only read, addresses to send to, accounts whose mail to move and flag, ACCOUNT:path to upload under. Replaces the old one",
      ),
  }),
} satisfies ToolSchema;
