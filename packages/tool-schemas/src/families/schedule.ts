import * as z from "zod";
import type { ToolSchema } from "../tool.ts";

export const manageScheduledTasks = {
  name: "manage_scheduled_tasks",
  family: "schedule",
  description:
    "List or change tasks that run by themselves later. Times are local. A run's changes still wait for the user's yes.",
  maxRisk: "changes",
  input: z.strictObject({
    action: z.enum(["list", "create", "update", "delete", "enable", "disable"]),
    task_id: z.string().optional(),
    title: z.string().trim().min(1).max(200).optional(),
    prompt: z.string().trim().min(1).max(20_000).optional().describe("What to do; it must make sense by itself"),
    schedule_type: z.enum(["once", "daily", "weekly", "monthly"]).optional(),
    run_at: z.union([z.string(), z.number()]).optional().describe("For once: YYYY-MM-DD HH:MM"),
    hour: z.int().min(0).max(23).optional(),
    minute: z.int().min(0).max(59).optional(),
    day_of_week: z.int().min(1).max(7).optional().describe("1 is Monday"),
    day_of_month: z.int().min(1).max(31).optional().describe("31 is any month's last day"),
    model: z.string().optional(),
  }),
} satisfies ToolSchema;
