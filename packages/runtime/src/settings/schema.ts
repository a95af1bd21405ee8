import * as z from "zod";

export const APIS = ["openai-chat", "openai-responses", "anthropic", "gemini"] as const;

const profile = z.strictObject({
  api: z.enum(APIS),
  baseUrl: z.string(),
  model: z.string().min(1),
  contextWindow: z.int().min(1024).optional(),
  maxOutputTokens: z.int().min(1).optional(),
  vision: z.boolean().optional(),
});

/** `config.json`, version 1. Every field has a default, so an empty file is a whole one. */
export const settingsSchema = z.strictObject({
  workspace: z.string().min(1).optional(),
  storageRoot: z.string().min(1).optional(),
  /** Narrows shared storage to these folders of it. */
  storageFolders: z.array(z.string().min(1)).optional(),
  /** The profile in use, by its name in `models`. */
  model: z.string().optional(),
  models: z.record(z.string(), profile).default({}),
  /** Switches. A tool's own beats its family's. */
  tools: z.record(z.string(), z.boolean()).default({}),
  families: z.record(z.string(), z.boolean()).default({}),
  maxSteps: z.int().min(1).default(200),
  /** How long a request waits in the queue before it counts as a no. */
  approvalMinutes: z.number().positive().default(720),
  /** Variables that commands get although their names look like a secret's. */
  keepVariables: z.array(z.string()).default([]),
});

export type Settings = z.output<typeof settingsSchema>;

/** Where a model is reached, and which one. Its key is kept with the secrets. */
export type ModelProfile = z.output<typeof profile>;
