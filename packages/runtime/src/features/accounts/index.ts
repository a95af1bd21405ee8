import { createCommandSupport } from "@lyra/command-channels";
import { createDocumentReader } from "@lyra/documents";
import type { RemoteFiles, RemoteFileToolOptions } from "@lyra/remote-services";
import { accountIds, missingAccount } from "@lyra/remote-services/internal";
import type { Family } from "@lyra/tool-schemas";
import { createGlobalAccess } from "@lyra/workspace-fs";
import type { Core } from "../../kernel/core.ts";
import type { BuiltInFeature, Kernel } from "../../kernel/kernel.ts";
import { commandOptions } from "../commands/index.ts";
import { accountSource, pruneTransfers } from "./source.ts";

export { accountSource, SECRET_FIELDS, secretName } from "./source.ts";

/** A WebDAV account's files, for a feature that plans its own transfers. Throws as the WebDAV tools do. */
export const webdavFiles = async (core: Core, id: string): Promise<RemoteFiles> =>
  (await import("./accounts.ts")).webdavFiles(core, id);

function families(kernel: Kernel): Family[] {
  // Here, since a copy that was given up may never be followed by another.
  pruneTransfers(kernel);
  const accounts = accountSource(kernel);
  const fileOptions = (): RemoteFileToolOptions => ({
    accounts,
    workspace: kernel.files("copy_folder for shared storage"),
  });
  return [
    {
      name: "ssh",
      summary: "commands on the user's servers",
      unavailable: () => missingAccount(accounts, "ssh"),
      note: () => accountIds(accounts, "ssh"),
      async tools() {
        const { createSshTools } = await import("@lyra/remote-services/ssh");
        return createSshTools({ accounts, commands: createCommandSupport(commandOptions(kernel)) });
      },
    },
    {
      name: "email",
      summary: "read, sort and send the user's mail",
      unavailable: () => missingAccount(accounts, "email"),
      note: () => accountIds(accounts, "email"),
      tools: async () =>
        (await import("@lyra/remote-services/email")).createEmailTools({
          accounts,
          workspace: kernel.files(
            "destination global to save in shared storage, and copy_folder to bring a file from there",
          ),
          global: createGlobalAccess(kernel.scopes.global()),
          undo: kernel.scopes.undo.steps,
          readDocument: createDocumentReader(),
        }),
    },
    {
      name: "webdav",
      summary: "files on WebDAV servers",
      unavailable: () => missingAccount(accounts, "webdav"),
      note: () => accountIds(accounts, "webdav"),
      tools: async () => (await import("@lyra/remote-services/webdav")).createWebdavTools(fileOptions()),
    },
    {
      name: "transfer",
      summary: "files on FTP and SFTP servers",
      unavailable: () => missingAccount(accounts, "transfer"),
      note: () => accountIds(accounts, "transfer"),
      tools: async () => (await import("@lyra/remote-services/transfer")).createTransferTools(fileOptions()),
    },
    {
      name: "folders",
      summary: "copy or update a folder, also on servers",
      prefix: "copy_folder",
      tools: async () => (await import("./folders.ts")).folderTools(kernel),
    },
  ];
}

export const accounts: BuiltInFeature = {
  name: "accounts",
  settings: async (kernel) => (await import("./by-chat.ts")).accountSettings(kernel),
  families,
  reversers: async (kernel) =>
    (await import("@lyra/remote-services/email")).createEmailReversers({ accounts: accountSource(kernel) }),
};
