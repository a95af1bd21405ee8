// Words for the names that the server uses.

import { escapeLine } from "@lyra/platform";
import type { Grant } from "@lyra/runtime";
import { grantWords, mapContent } from "@lyra/tool-schemas";
import { named, type Phrase } from "./translate.ts";
import { said } from "./words.ts";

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

/** What a standing rule allows. */
export function grantText(grant: Grant): string {
  const isPart = grant.action === "see" || grant.action === "use";
  return said(mapContent(grantWords(grant), (value) => escapeLine(isPart ? named(PHONE_PARTS, value) : value)));
}

const PHONE_PARTS: Names = Object.fromEntries(
  (
    [
      "alarms and timers",
      "calendar",
      "call log",
      "clipboard",
      "contacts",
      "installed apps",
      "location",
      "notifications",
      "share sheet",
      "speaker",
      "text messages",
      "torch and volume",
    ] as const
  ).map((part) => [part, part]),
);
