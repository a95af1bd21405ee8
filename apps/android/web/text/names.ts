// Words for the names that the server uses.
import type { Grant } from "@lyra/runtime";
import { escapeLine } from "@lyra/tool-schemas/internal";
import { type Phrase, t } from "./translate.ts";

type Names = Record<string, Phrase>;

export const RISKS: Names = { safe: "Safe", sensitive: "Private data", changes: "Changes", destructive: "Destructive" };

export const SOURCES: Names = {
  chat: "Chat",
  schedule: "Schedule",
  mcp: "MCP client",
  tool: "Terminal",
  app: "This app",
};

export const DECISIONS: Names = {
  safe: "Safe",
  approved: "Approved",
  approved_ahead: "Approved ahead",
  rule: "By a rule",
  session: "By a session",
  rejected: "Rejected",
  expired: "Expired",
  blocked: "Blocked",
  disabled: "Switched off",
  cancelled: "Cancelled",
  invalid: "Invalid",
};

export const STATUSES: Names = {
  pending: "To do",
  running: "Running",
  completed: "Done",
  finished: "Done",
  exited: "Done",
  blocked: "Blocked",
  skipped: "Skipped",
  failed: "Failed",
  cancelled: "Cancelled",
  orphaned: "Left running",
  lost: "Outcome unknown",
};

export const FAMILIES: Names = {
  files: "Workspace files",
  commands: "Commands",
  system: "Android shell",
  root: "Root",
  device: "Device",
  web: "Web",
  planning: "Planning",
  global: "Shared storage",
  ssh: "SSH",
  email: "Email",
  webdav: "WebDAV",
  transfer: "FTP and SFTP",
  schedule: "Schedules",
  server: "Mini server",
  memory: "Memories",
  skills: "Skills",
  backup: "Backup",
  agents: "Sub-agents",
};

/** What a standing rule allows. */
export function grantText({ action, scope, risk }: Grant): string {
  if (action === "read" || action === "write") {
    return t(action === "read" ? "Read under {}" : "Write under {}", escapeLine(scope));
  }
  if (action !== "run") return escapeLine(`${action}: ${scope}`);
  const [channel, ...words] = escapeLine(scope).split(" ");
  const phrase = risk === "sensitive" ? "Read-only commands starting “{}”" : "Commands starting “{}”";
  return `${t(phrase, words.join(" "))} (${channel})`;
}
