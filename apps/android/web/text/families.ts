import type { Phrase } from "./translate.ts";

/** What each family of tools is called. */
export const FAMILIES: Record<string, Phrase> = {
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
  folders: "Copying folders",
  schedule: "Schedules",
  server: "Mini server",
  memory: "Memories",
  scripts: "Scripts",
  skills: "Skills",
  backup: "Backup",
  agents: "Sub-agents",
  browser: "Browser",
  documents: "Documents",
  phone: "Phone",
  settings: "Settings",
};
