import fs from "node:fs";
import path from "node:path";
import { messageOf } from "@lyra/platform";
import { type FileChange, hint, type Plan, say, worded } from "@lyra/tool-schemas";
import type { Kernel } from "../../kernel/kernel.ts";
import { withScratch } from "../../kernel/packing/staging.ts";
import { finishArrival } from "./arrival.ts";
import { encryptFile } from "./encryption.ts";
import type { BackupTarget } from "./places.ts";
import { writeBackup } from "./write-backup.ts";

const MOST_NAMED = 10;

type Options = { passphrase?: string; encrypt?: boolean; signal: AbortSignal };
type Exported = { content: { path: string; bytes: number; warning?: string }; file_changes: FileChange[] };

/** The plain zip never leaves the data folder. */
function write(core: Kernel, file: string, options: Options): Promise<string[]> {
  const { encrypt, signal } = options;
  // A phone's keyboard adds a space after a word, which nobody would type again.
  const passphrase = options.passphrase?.trim() ?? "";
  if (!encrypt) return writeBackup(core, file, options);
  return withScratch(core, async (scratch) => {
    const zip = path.join(scratch, "plain.zip");
    const lost = await writeBackup(core, zip, { passphrase, signal });
    await encryptFile(zip, file, passphrase, signal);
    return lost;
  });
}

function damageNote(core: Kernel, lost: string[]): string {
  const more = lost.length > MOST_NAMED ? `; and ${lost.length - MOST_NAMED} more` : "";
  return `${core.dataPath("lyra.db")} is damaged, so the backup lacks ${lost.slice(0, MOST_NAMED).join("; ")}${more}.${hint("run-doctor")}`;
}

export function planExport(
  core: Kernel,
  target: BackupTarget,
  options: Options,
): Omit<Plan, "run"> & { run(): Promise<Exported> } {
  const { shown, replaces, risk, effect } = target;
  const secrets =
    options.passphrase === undefined ? say`no keys or passwords` : say`keys and passwords, under the passphrase`;
  const holds = say`It holds every conversation, memory, schedule, skill, setting and standing rule`;
  return worded({
    risk,
    summary: say`Back up Lyra's data to ${shown}${replaces ? say`, replacing that file` : ""}`,
    // Without a scope, since a rule for writing in a folder was not given for every past conversation.
    effects: [{ action: effect.action, resource: effect.resource }],
    preview: {
      kind: "text",
      text: options.encrypt
        ? say`${holds}, and keys and passwords, all under the passphrase.`
        : say`${holds}, unencrypted, and ${secrets}.`,
    },
    readsPrivate: true,
    run: () =>
      core.awake.during(async () => {
        // If it cannot be finished, as in a damaged store, what is here is still worth saving.
        const unfinished = await finishArrival(core, options.signal).catch(messageOf);
        const content: Exported["content"] = { path: shown, bytes: 0, ...(unfinished ? { warning: unfinished } : {}) };
        const file_changes = await target.write(async (file) => {
          const lost = await write(core, file, options);
          content.bytes = fs.statSync(file).size;
          if (lost.length > 0) content.warning = damageNote(core, lost);
        });
        return { content, file_changes };
      }),
  });
}
