import fs from "node:fs";
import type { Plan } from "@lyra/tool-schemas";
import type { Core } from "../../kernel/core.ts";
import type { BackupTarget } from "./places.ts";
import { writeBackup } from "./write-backup.ts";

export function planExport(
  core: Core,
  target: BackupTarget,
  options: { passphrase?: string; signal: AbortSignal },
): Plan {
  const { shown, replaces, risk, effect } = target;
  const secrets =
    options.passphrase === undefined ? "no keys or passwords" : "keys and passwords, under the passphrase";
  return {
    risk,
    summary: `Back up Lyra's data to ${shown}${replaces ? ", replacing that file" : ""}`,
    // Without a scope, since a rule for writing in a folder was not given for every past conversation.
    effects: [{ action: effect.action, resource: effect.resource }],
    preview: {
      kind: "text",
      text: `It holds every conversation, memory, schedule, skill, setting and standing rule, unencrypted, and ${secrets}.`,
    },
    readsPrivate: true,
    async run() {
      let bytes = 0;
      const file_changes = await target.write(async (file) => {
        await writeBackup(core, file, options);
        bytes = fs.statSync(file).size;
      });
      return { content: { path: shown, bytes }, file_changes };
    },
  };
}
