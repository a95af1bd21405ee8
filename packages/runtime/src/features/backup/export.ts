import fs from "node:fs";
import path from "node:path";
import {
  type FileChange,
  hint,
  joined,
  type Plan,
  reasonFor,
  say,
  spell,
  type Text,
  type Words,
  worded,
} from "@lyra/tool-schemas";
import { withTemporaryFolder } from "../../kernel/backup/staging.ts";
import type { Kernel } from "../../kernel/kernel.ts";
import { encryptFile } from "./encryption.ts";
import { finishImport } from "./import-queue.ts";
import type { BackupTarget } from "./locations.ts";
import type { PassphraseSource } from "./protection.ts";
import { type Written, writeBackup } from "./write-backup.ts";

const MOST_NAMED = 10;

export interface ExportOptions {
  /** Encrypts the whole backup. */
  encrypt?: PassphraseSource;
  /** Adds the keys and passwords: under this passphrase or, with `true`, under that of `encrypt`. */
  keys?: string | true;
  signal: AbortSignal;
  /** No model reads the result. */
  owner?: boolean;
}

export interface ExportedFile {
  path: string;
  bytes: number;
  encrypted: boolean;
  /** It is encrypted with the passphrase of automatic backup. */
  stored_passphrase?: true;
  /** The backup's files in which a key was replaced by its mask. */
  masked?: string[];
  /** The store is damaged, so the backup is not whole. */
  warning?: string;
  /** For the owner, the same as words. */
  warning_words?: Text;
}

/** The plain zip never leaves the data folder. */
function write(core: Kernel, file: string, whole: string | undefined, options: ExportOptions): Promise<Written> {
  const { keys, signal } = options;
  const passphrase = keys === true ? whole : keys;
  if (whole === undefined) return writeBackup(core, file, { passphrase, signal });
  return withTemporaryFolder(core, async (scratch) => {
    const zip = path.join(scratch, "plain.zip");
    const written = await writeBackup(core, zip, { passphrase, signal, verbatim: keys !== undefined });
    await encryptFile(zip, file, whole, signal);
    return written;
  });
}

/** A phone's keyboard adds a space after a word, which nobody would type again. */
export const given = (passphrase: string): PassphraseSource => ({ get: async () => passphrase.trim() });

function contentsNote({ encrypt, keys }: ExportOptions): Words {
  const holds = say`It holds every conversation, memory, schedule, skill, setting and standing rule`;
  if (encrypt && keys) return say`${holds}, and keys and passwords, all under the passphrase.`;
  if (encrypt?.stored) return say`${holds}, under the passphrase of automatic backup, and no keys or passwords.`;
  if (encrypt) return say`${holds}, under a passphrase that you type next, and no keys or passwords.`;
  const secrets = keys === undefined ? say`no keys or passwords` : say`keys and passwords, under the passphrase`;
  return say`${holds}, unencrypted, and ${secrets}.`;
}

function damageNote(core: Kernel, lost: Words[]): Words {
  const more = lost.length > MOST_NAMED && say`and ${lost.length - MOST_NAMED} more`;
  const named = joined([...lost.slice(0, MOST_NAMED), more], "; ");
  return say`${core.dataPath("lyra.db")} is damaged, so the backup lacks ${named}.${hint("run-doctor")}`;
}

export function planExport(
  core: Kernel,
  target: BackupTarget,
  options: ExportOptions,
): Omit<Plan, "run"> & { run(): Promise<{ content: ExportedFile; file_changes: FileChange[] }> } {
  const { shown, replaces, risk, effect } = target;
  return worded({
    risk,
    summary: say`Back up Lyra's data to ${shown}${replaces ? say`, replacing that file` : ""}`,
    // Without a scope, since a rule for writing in a folder was not given for every past conversation.
    effects: [{ action: effect.action, resource: effect.resource }],
    preview: { kind: "text", text: contentsNote(options) },
    readsPrivate: true,
    async run() {
      const whole = await options.encrypt?.get();
      return core.awake.during(async () => {
        // If it cannot be finished, as in a damaged store, what is here is still worth saving.
        let warning: Text | undefined = await finishImport(core, options.signal).then(() => undefined, reasonFor);
        const content: ExportedFile = { path: shown, bytes: 0, encrypted: whole !== undefined };
        if (options.encrypt?.stored) content.stored_passphrase = true;
        const file_changes = await target.write(async (file) => {
          const { lost, masked } = await write(core, file, whole, options);
          content.bytes = fs.statSync(file).size;
          if (masked.length > 0) content.masked = masked;
          if (lost.length > 0) warning = damageNote(core, lost);
        });
        if (warning) content.warning = spell(warning);
        if (warning && options.owner) content.warning_words = warning;
        return { content, file_changes };
      });
    },
  });
}
