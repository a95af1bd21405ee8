import { COMMAND_HINTS } from "@lyra/runtime/internal/hints";
import { type Hints, say } from "@lyra/tool-schemas";

/** Where each thing is done in the app. What has no screen is done in Termux. */
export const APP_HINTS: Hints = {
  ...COMMAND_HINTS,
  "add-account": () => say`One can be added under Settings, Accounts.`,
  "add-mcp-server": () => say`Add it under Settings, MCP servers.`,
  "sign-in-mcp-server": () => say`Sign in under Settings, MCP servers.`,
  "add-skill": () => say`Add one under Settings, Skills.`,
  "answer-request": undefined,
  "enable-tool": () => say`The switch is under Tools.`,
  "enter-login": () => say`They can be entered again under Settings, Accounts.`,
  "import-secrets": undefined,
  "list-accounts": () => say`See them under Settings, Accounts.`,
  "list-blocklist": undefined,
  "list-conversations": undefined,
  "list-mcp-servers": () => say`See them under Settings, MCP servers.`,
  "list-models": () => say`See them under Settings, Models.`,
  "list-rules": () => say`See them under Tools.`,
  "list-skills": () => say`The rest are under Settings, Skills.`,
  "list-tools": () => say`See them under Tools.`,
  "pick-model": () => say`Pick one under Settings, Models.`,
  "protect-backup": () => say`Give one, or choose Unencrypted, on the Backup screen.`,
  "run-doctor": () => say`The doctor, under Settings, may say more.`,
  "salvage-store": () => say`Back up and restore under Settings, Backup.`,
  "set-up-backups": () => say`Set it under Activity, Backup.`,
  "set-up-local-model": () => say`Set it up again under Settings, Models.`,
  "set-up-model": () => say`Pick one under Settings, Models.`,
  "show-server-password": () => "It is shown under Activity, Server.",
  "skip-undo": undefined,
  "trust-account": () => say`That is done by testing it under Settings, Accounts.`,
};
