import * as z from "zod";
import type { ToolSchema } from "../tool.ts";

const common = { family: "planning", maxRisk: "safe" } as const;
const status = z.enum(["pending", "running", "completed", "blocked", "skipped"]);
const note = z.string().max(1000).optional();
const id = z.string().min(1).max(100);

export const setTodoList = {
  ...common,
  name: "set_todo_list",
  description: "Replace the TODO list.",
  input: z.strictObject({
    items: z.array(z.strictObject({ id, text: z.string().min(1).max(1000), status: status.optional(), note })).max(100),
  }),
} satisfies ToolSchema;

export const updateTodoItem = {
  ...common,
  name: "update_todo_item",
  description: "Set one TODO item's status.",
  input: z.strictObject({ id, status, note }),
} satisfies ToolSchema;

export const askUser = {
  ...common,
  name: "ask_user",
  scriptable: true,
  onlyAsks: true,
  description: "Ask the user a question and wait for the answer.",
  input: z.strictObject({
    question: z.string().min(1),
    title: z.string().optional(),
    options: z.array(z.string()).max(20).optional(),
  }),
} satisfies ToolSchema;

export const getCurrentTime = {
  ...common,
  name: "get_current_time",
  returns: "{time, weekday, time_zone}",
  scriptable: true,
  description: "Local date, time and zone.",
  input: z.strictObject({}),
  concurrent: true,
} satisfies ToolSchema;

export const loadTools = {
  ...common,
  name: "load_tools",
  description: "Add a family's tools to yours.",
  input: z.strictObject({ family: z.string() }),
  essential: true,
} satisfies ToolSchema;
