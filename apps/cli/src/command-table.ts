import type { Command } from "./command.ts";

export interface CommandEntry {
  summary: string;
  load(): Promise<{ command: Command }>;
}

/** What `lyra` does when no command is named. */
export const DEFAULT_COMMAND = "chat";

/** Every command, in the order of the help. Only the one that is run is loaded. */
export const COMMANDS: Record<string, CommandEntry> = {
  chat: { summary: "Talk to Lyra (the default)", load: () => import("./commands/chat.ts") },
  run: { summary: "Do one task and exit", load: () => import("./commands/run.ts") },
  serve: { summary: "Open the app for the phone", load: () => import("./commands/serve.ts") },
  tool: { summary: "Call one tool, with no model", load: () => import("./commands/tool.ts") },
  tools: { summary: "List and switch the tools", load: () => import("./commands/tools.ts") },
  guard: { summary: "Classify commands without running them", load: () => import("./commands/guard.ts") },
  undo: { summary: "Take back a change to files or mail", load: () => import("./commands/undo.ts") },
  redo: { summary: "Take back an undo", load: () => import("./commands/redo.ts") },
  audit: { summary: "Read or verify the audit log", load: () => import("./commands/audit.ts") },
  approvals: { summary: "Answer waiting requests", load: () => import("./commands/approvals.ts") },
  rules: { summary: "List or revoke standing rules", load: () => import("./commands/rules.ts") },
  history: { summary: "Find and read conversations", load: () => import("./commands/history.ts") },
  models: { summary: "Set up and choose models", load: () => import("./commands/models.ts") },
  usage: { summary: "Show tokens and what they cost", load: () => import("./commands/usage.ts") },
  accounts: { summary: "Add SSH, mail, WebDAV and FTP accounts", load: () => import("./commands/accounts.ts") },
  blocklist: { summary: "Keep Lyra away from sites", load: () => import("./commands/blocklist.ts") },
  "sign-ins": { summary: "Forget the browser's sign-ins", load: () => import("./commands/sign-ins.ts") },
  engines: { summary: "Set up web search engines", load: () => import("./commands/engines.ts") },
  mcp: { summary: "Use MCP servers, or be one", load: () => import("./commands/mcp.ts") },
  service: { summary: "Run schedules in the background", load: () => import("./commands/service.ts") },
  scripts: { summary: "List and run saved scripts", load: () => import("./commands/scripts.ts") },
  skills: { summary: "Add and remove skills", load: () => import("./commands/skills.ts") },
  backup: { summary: "Export, import or schedule backups", load: () => import("./commands/backup.ts") },
  config: { summary: "Read and change settings", load: () => import("./commands/config.ts") },
  doctor: { summary: "Check what works here", load: () => import("./commands/doctor.ts") },
};
