import { COMMAND_HINTS } from "@lyra/runtime/internal/hints";
import type { Hints } from "@lyra/tool-schemas";

/** Where each thing is done in the app. What has no screen is done in Termux. */
export const APP_HINTS: Hints = {
  ...COMMAND_HINTS,
  "add-account": () => "One can be added under Settings, Accounts.",
  "add-mcp-server": () => "Add it under Settings, MCP servers.",
  "sign-in-mcp-server": () => "Sign in under Settings, MCP servers.",
  "add-skill": () => "Add one under Settings, Skills.",
  "answer-request": undefined,
  "enable-tool": () => "The switch is under Tools.",
  "enter-login": () => "They can be entered again under Settings, Accounts.",
  "import-secrets": undefined,
  "list-accounts": () => "See them under Settings, Accounts.",
  "list-blocklist": undefined,
  "list-conversations": undefined,
  "list-mcp-servers": () => "See them under Settings, MCP servers.",
  "list-models": () => "See them under Settings, Models.",
  "list-rules": () => "See them under Tools.",
  "list-skills": () => "The rest are under Settings, Skills.",
  "list-tools": () => "See them under Tools.",
  "pick-model": () => "Pick one under Settings, Models.",
  "run-doctor": () => "The doctor, under Settings, may say more.",
  "salvage-store": () => "Back up and restore under Settings, Backup.",
  "set-up-backups": () => "Set it under Activity, Backup.",
  "set-up-local-model": () => "Set it up again under Settings, Models.",
  "set-up-model": () => "Pick one under Settings, Models.",
  "skip-undo": undefined,
  "trust-account": () => "That is done by testing it under Settings, Accounts.",
};
