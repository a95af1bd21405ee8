import * as z from "zod";
import type { ToolSchema } from "../tool.ts";

const common = { family: "skills", maxRisk: "safe", concurrent: true, scriptable: true } as const;
const skill_id = z.string().min(1).max(255);

export const listSkillFiles = {
  ...common,
  name: "list_skill_files",
  returns: "{files: [{path, size}]} or, without skill_id, {skills: [{skill_id, description}]}",
  description: "List a skill's files. Without skill_id, list the skills.",
  input: z.strictObject({ skill_id: skill_id.optional(), path: z.string().optional().describe("Only this folder") }),
} satisfies ToolSchema;

export const readSkillFile = {
  ...common,
  name: "read_skill_file",
  returns: "a string",
  description: "Read a text file of a skill. Start with its SKILL.md.",
  input: z.strictObject({ skill_id, path: z.string().min(1).default("SKILL.md") }),
} satisfies ToolSchema;
