import * as z from "zod";
import type { ToolSchema } from "../tool.ts";

const reads = { family: "memory", maxRisk: "safe", concurrent: true, scriptable: true } as const;
const writes = { family: "memory", maxRisk: "changes", scriptable: true } as const;
const time = z.union([z.string(), z.number()]).optional();
const id = z.string().min(1).max(100);
const content = z.string().trim().min(1).max(2000);
const category = z.string().max(40).optional().describe("preference, work_style, communication, personal or other");

export const searchConversationHistory = {
  ...reads,
  name: "search_conversation_history",
  returns: "{hits: [{conversation_id, title, position, time, role, text}]}",
  description: "Find past messages that hold every word of query, newest first.",
  input: z.strictObject({
    query: z.string().trim().min(1).max(1000),
    start_time: time.describe("Local, as 2026-03-08 or 2026-03-08 09:30"),
    end_time: time,
    limit: z.int().positive().optional().describe("Default 10, at most 50"),
  }),
} satisfies ToolSchema;

export const readConversationHistory = {
  ...reads,
  name: "read_conversation_history",
  returns: "{title, messages: [{position, time, role, text}]}",
  description: "Read the newest messages of a past conversation.",
  input: z.strictObject({
    conversation_id: id,
    max_messages: z.int().positive().optional().describe("Default 30, at most 200"),
    before: z.int().positive().optional().describe("Only messages below this position"),
  }),
} satisfies ToolSchema;

export const readMemories = {
  ...reads,
  name: "read_memories",
  returns: "{memories: [{id, category, content}]}",
  description: "List the saved memories with their ids, or those that hold every word of query.",
  input: z.strictObject({ query: z.string().max(1000).optional() }),
} satisfies ToolSchema;

export const saveMemory = {
  ...writes,
  name: "save_memory",
  description: "Remember one lasting fact or wish of the user's in every later conversation. Never a secret.",
  input: z.strictObject({ content, category }),
} satisfies ToolSchema;

export const updateMemory = {
  ...writes,
  name: "update_memory",
  description: "Change a memory's content or category.",
  input: z.strictObject({ id, content: content.optional(), category }),
} satisfies ToolSchema;

export const deleteMemory = {
  ...writes,
  name: "delete_memory",
  maxRisk: "destructive",
  description: "Forget a memory.",
  input: z.strictObject({ id }),
} satisfies ToolSchema;
