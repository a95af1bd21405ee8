import { createCommandSupport } from "@lyra/command-channels";
import type { RemoteFileToolOptions } from "@lyra/remote-services";
import { missingAccount } from "@lyra/remote-services/internal";
import type { Family } from "@lyra/tool-schemas";
import { createWorkspaceAccess } from "@lyra/workspace-fs";
import { commandOptions } from "../../kernel/command-options.ts";
import type { Parts } from "../../kernel/kernel.ts";
import { accountSource } from "./source.ts";

export function remoteFamilies(parts: Parts): Family[] {
  const { core, scopes } = parts;
  const accounts = accountSource(core);
  const fileOptions = (): RemoteFileToolOptions => ({ accounts, workspace: createWorkspaceAccess(scopes.workspace()) });
  return [
    {
      name: "ssh",
      summary: "commands on the user's servers",
      unavailable: () => missingAccount(accounts, "ssh"),
      async tools() {
        const { createSshTools } = await import("@lyra/remote-services/ssh");
        return createSshTools({ accounts, commands: createCommandSupport(commandOptions(parts)) });
      },
    },
    {
      name: "email",
      summary: "read and send the user's mail",
      unavailable: () => missingAccount(accounts, "email"),
      tools: async () => (await import("@lyra/remote-services/email")).createEmailTools(fileOptions()),
    },
    {
      name: "webdav",
      summary: "files on WebDAV servers",
      unavailable: () => missingAccount(accounts, "webdav"),
      tools: async () => (await import("@lyra/remote-services/webdav")).createWebdavTools(fileOptions()),
    },
    {
      name: "transfer",
      summary: "files on FTP and SFTP servers",
      unavailable: () => missingAccount(accounts, "transfer"),
      tools: async () => (await import("@lyra/remote-services/transfer")).createTransferTools(fileOptions()),
    },
  ];
}
