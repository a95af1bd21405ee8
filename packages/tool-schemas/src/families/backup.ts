import * as z from "zod";
import type { ToolSchema } from "../tool.ts";

const common = { family: "backup", maxRisk: "destructive" } as const;
const place = {
  local_path: z.string().min(1).optional(),
  server_id: z.string().min(1).optional().describe("A WebDAV account"),
  remote_path: z.string().min(1).max(4096).optional(),
};

export const exportBackup = {
  ...common,
  name: "export_backup",
  description: "Save settings, conversations, memories, schedules and skills as one zip, with no secrets.",
  input: z.strictObject({
    destination: z.enum(["local", "webdav"]).optional().describe("Default local: the workspace"),
    ...place,
  }),
} satisfies ToolSchema;

export const importBackup = {
  ...common,
  name: "import_backup",
  description:
    "Restore conversations, memories and schedules from a backup. merge adds what is missing; replace also removes the rest.",
  input: z.strictObject({
    source: z.enum(["local", "global", "webdav"]).optional().describe("Default local; global is shared storage"),
    ...place,
    mode: z.enum(["merge", "replace"]).default("merge"),
  }),
} satisfies ToolSchema;
