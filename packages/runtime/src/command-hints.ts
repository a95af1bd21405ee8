// For the hosts that come with the `lyra` command. Outside the promise of compatibility.

import { type Hints, say } from "@lyra/tool-schemas";

/** How each thing is done in a terminal. */
export const COMMAND_HINTS: Required<Hints> = {
  "add-account": (example) => `The user can add one: lyra accounts add ID ${example}`,
  "add-mcp-server": () => "Add it with: lyra mcp add",
  "add-skill": () => "Add one with: lyra skills add",
  "answer-request": () => "See and answer requests with: lyra approvals",
  "change-spending-cap": () => say`To change the cap: lyra usage cap DOLLARS`,
  "clear-undo": () => "So does: lyra undo clear",
  "enable-tool": (name) => `The command is: lyra tools enable ${name}`,
  "enter-login": (id) => `The user can enter them again: lyra accounts add ${id}`,
  "import-secrets": () => say`Use: lyra backup import --secrets`,
  "install-service": () => say`Run: lyra service install`,
  "list-accounts": () => "See them with: lyra accounts list",
  "list-blocklist": () => "See it with: lyra blocklist list",
  "list-conversations": () => "List them with: lyra history",
  "list-mcp-servers": () => "See them with: lyra mcp list",
  "list-models": () => "List them with: lyra models",
  "list-rules": () => "List them with: lyra rules",
  "list-settings": () => say`See the settings with: lyra config get`,
  "list-skills": () => "The rest: lyra skills list",
  "list-tools": () => "List them with: lyra tools",
  "pick-model": () => "Pick one with: lyra models add",
  "protect-backup": () => say`In a terminal, lyra backup asks for one, or writes a readable backup with --plain.`,
  "run-doctor": () => "Check with lyra doctor.",
  "salvage-store": () => say`The commands are: lyra backup export, lyra service stop, and lyra backup import FILE`,
  "set-up-backups": () => say`Set it with: lyra backup auto daily FOLDER`,
  "set-up-local-model": () => "Set it up again with: lyra models add local",
  "set-up-model": () =>
    "Run lyra in a terminal to pick one. With no account, run a small model on this device: lyra run --local.",
  "show-server-password": () => "It is shown by: lyra service password",
  "sign-in-mcp-server": (name) => `To sign in: lyra mcp login ${name}`,
  "skip-undo": () => "To leave it and reach older changes: lyra undo --skip",
  "start-service": () => say`Start it with: lyra service start`,
  "trust-account": (id) => `The command is: lyra accounts test ${id || "ID"}`,
  "try-root": () => say`To try it: lyra doctor --root`,
  "undo-except": () => "To leave some or all of that: lyra undo --except PATH, or --except-meanwhile",
  "undo-only": () => say`To take a file back all the same: lyra undo --only PATH`,
  "undo-unchanged": () => "That is: lyra undo --unchanged.",
  "unset-setting": (key) => say`Or run: lyra config unset ${key}`,
};
