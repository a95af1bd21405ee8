import * as z from "zod";

export const APIS = ["openai-chat", "openai-responses", "anthropic", "gemini"] as const;

export const EFFORTS = ["low", "medium", "high"] as const;

export const profileSchema = z.strictObject({
  api: z.enum(APIS),
  baseUrl: z.string(),
  model: z.string().min(1),
  contextWindow: z.int().min(1024).optional(),
  maxOutputTokens: z.int().min(1).optional(),
  vision: z.boolean().optional(),
  reasoning: z.enum(EFFORTS).optional(),
  temperature: z.number().min(0).max(2).optional(),
  headers: z.record(z.string(), z.string()).optional(),
  /** The profile that takes over when this one's provider stays down. */
  fallback: z.string().min(1).optional(),
});

const account = z.strictObject({
  url: z.string(),
  smtp: z.string().optional(),
  pins: z.record(z.string(), z.string()).optional(),
  unverified: z.boolean().optional(),
});

const mcpCommon = { trustReadOnly: z.boolean().optional(), timeoutSeconds: z.number().positive().max(1800).optional() };
const mcpServer = z.union([
  z.strictObject({
    command: z.string().min(1),
    args: z.array(z.string()).optional(),
    env: z.record(z.string(), z.string()).optional(),
    cwd: z.string().optional(),
    ...mcpCommon,
  }),
  z.strictObject({
    url: z.string(),
    headers: z.record(z.string(), z.string()).optional(),
    sse: z.boolean().optional(),
    ...mcpCommon,
  }),
]);

export const automaticBackupSchema = z.strictObject({
  every: z.enum(["day", "week"]),
  at: z
    .string()
    .regex(/^([01]\d|2[0-3]):[0-5]\d$/, "it must be a time such as 03:00")
    .default("03:00"),
  /** An absolute path on this device or, with `account`, a folder on that WebDAV server. */
  folder: z.string().min(1),
  account: z.string().min(1).optional(),
  keep: z.int().min(1).max(365).default(7),
  /** With the passphrase that is kept among the secrets. False if the owner asked for readable backups. */
  encrypted: z.boolean().optional(),
});

/** `config.json`, version 1. Every field has a default, so an empty file is a whole one. */
export const settingsSchema = z.strictObject({
  workspace: z.string().min(1).optional(),
  storageRoot: z.string().min(1).optional(),
  /** Narrows shared storage to these folders of it. */
  storageFolders: z.array(z.string().min(1)).optional(),
  /** The profile in use, by its name in `models`. */
  model: z.string().optional(),
  models: z.record(z.string(), profileSchema).default({}),
  /** Remote accounts by id, as `lyra accounts` stores them. */
  accounts: z.record(z.string(), account).default({}),
  /** Hosts that the web tools never contact: `x.com`, or `*.x.com` for its subdomains. */
  blocklist: z.array(z.string()).default([]),
  /** A SearXNG instance, which searches try first. */
  searxngUrl: z.url({ protocol: /^https?$/, error: "it must be an http:// or https:// URL" }).optional(),
  /** The Chromium to drive, as a path or a name on the `PATH`. */
  browserPath: z.string().min(1).optional(),
  /** Outside MCP servers by name, as `lyra mcp` stores them. */
  mcpServers: z.record(z.string(), mcpServer).default({}),
  /** Switches. A tool's own beats its family's. */
  tools: z.record(z.string(), z.boolean()).default({}),
  families: z.record(z.string(), z.boolean()).default({}),
  maxSteps: z.int().min(1).default(200),
  /** What a day's replies may cost, in US dollars, before a run stops and asks. */
  dailyDollars: z.number().positive().optional(),
  /** How long a request waits in the queue before it counts as a no. */
  approvalMinutes: z.number().positive().default(720),
  /** The most that undo keeps. By default it follows the free disk. */
  undoMebibytes: z.int().min(1).optional(),
  /** `false` never keeps the phone awake. */
  wakeLock: z.boolean().optional(),
  automaticBackup: automaticBackupSchema.optional(),
  /** Variables that commands get although their names look like a secret's. */
  keepVariables: z.array(z.string()).default([]),
});

export type Settings = z.output<typeof settingsSchema>;

export type McpSettings = z.output<typeof mcpServer>;

/** Where a model is reached, and which one. Its key is kept with the secrets. */
export type ModelProfile = z.output<typeof profileSchema>;
