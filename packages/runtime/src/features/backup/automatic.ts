import fs from "node:fs";
import path from "node:path";
import { codeOf } from "@lyra/platform";
import { LyraError, say, type Words } from "@lyra/tool-schemas";
import type { Kernel } from "../../kernel/kernel.ts";
import { automaticBackupSchema } from "../../kernel/settings/schema.ts";
import { openService } from "../../service/service.ts";
import { webdavFiles } from "../accounts/index.ts";
import { type Arrangement, changeState, dueTime, PASSPHRASE_SECRET, readState } from "./automatic-state.ts";
import { checkPassphrase } from "./encryption.ts";
import { type Asking, isOpenToApps, passphraseSource } from "./protection.ts";

export interface AutomaticBackupStatus {
  /** Absent while it is off. */
  settings?: Arrangement;
  /** Times are ISO instants. */
  next?: string;
  /** Its time has come, so it is being made, or will be once the service runs. */
  due: boolean;
  last_success?: { time: string; path: string; bytes: number };
  /** Of the last try, if that failed. */
  failure?: { time: string; message: string; words?: Words };
}

interface AutomaticBackupOptions extends Pick<Arrangement, "every" | "folder" | "account"> {
  /** The local time, by default `03:00`. */
  at?: string;
  /** How many of its own files stay, by default 7. */
  keep?: number;
  /**
   * Encrypts each backup, which then holds the keys too. It is stored with the secrets. `true` keeps the stored one.
   * A phone's shared storage needs one, or else `false`, which asks for readable backups.
   */
  passphrase?: string | boolean;
}

/** A backup that the background service makes every day or week, with no model. */
export interface AutomaticBackup {
  status(): AutomaticBackupStatus;
  /** Replaces the arrangement, and has the service make one at once, so that a fault shows now. */
  set(options: AutomaticBackupOptions, asking?: Asking): Promise<void>;
  /** Has the service make one ahead of its time. */
  run(): Promise<void>;
  /** Leaves the files that were made, and forgets the passphrase. */
  off(): void;
}

const iso = (time: number): string => new Date(time).toISOString();

export function automaticStatus(kernel: Kernel): AutomaticBackupStatus {
  const [settings, now] = [kernel.settings.read().automaticBackup, Date.now()];
  const { files, failure } = readState(kernel);
  const [last, next] = [files.at(-1), dueTime(kernel, now)];
  return {
    settings,
    next: next !== undefined && next > now ? iso(next) : undefined,
    due: next !== undefined && next <= now,
    last_success: last && { time: iso(last.time), path: path.posix.join(last.place, last.name), bytes: last.bytes },
    failure: settings && failure && { time: iso(failure.time), message: failure.message, words: failure.words },
  };
}

function writableFolder(folder: string): string {
  try {
    fs.mkdirSync(folder, { recursive: true });
    fs.accessSync(folder, fs.constants.W_OK);
    return fs.realpathSync(folder);
  } catch (error) {
    throw new LyraError("invalid_path", say`Cannot write in the folder ${folder} (${codeOf(error)}). Pick another.`, {
      field: "folder",
    });
  }
}

export function openAutomatic(kernel: Kernel): AutomaticBackup {
  async function run(): Promise<void> {
    kernel.requireOwner("start a backup");
    if (!kernel.settings.read().automaticBackup)
      throw new LyraError("unavailable", say`Automatic backup is off.`, { next: { topic: "set-up-backups" } });
    changeState(kernel, () => ({ wanted: true, failure: undefined }));
    await openService(kernel).start();
  }
  return {
    status: () => automaticStatus(kernel),
    run,
    async set({ passphrase: given, ...options }, asking = { signal: new AbortController().signal }) {
      kernel.requireOwner("arrange backups");
      const plain = given === false;
      let passphrase = given === true ? kernel.secrets.get(PASSPHRASE_SECRET) : plain ? undefined : given?.trim();
      if (given !== undefined && !plain) checkPassphrase(passphrase);
      const at = options.at?.normalize("NFKC").trim().padStart(5, "0");
      const { data, error } = automaticBackupSchema.safeParse({ ...options, at });
      if (error)
        throw new LyraError(
          "bad_arguments",
          say`"${error.issues[0]?.path.join(".")}" is wrong: ${error.issues[0]?.message}.`,
          { field: error.issues[0]?.path.join(".") },
        );
      if (data.account) await webdavFiles(kernel, data.account);
      else data.folder = writableFolder(path.resolve(kernel.places().workspace, data.folder));
      if (given === undefined && !data.account && isOpenToApps(kernel, data.folder))
        passphrase = await passphraseSource(kernel, asking).get();
      if (passphrase || plain) data.encrypted = !plain;
      // In this order, not even a kill leaves backups that should be encrypted without that.
      if (passphrase) kernel.secrets.set({ [PASSPHRASE_SECRET]: passphrase });
      kernel.settings.set("automaticBackup", JSON.parse(JSON.stringify(data)));
      if (!passphrase) kernel.secrets.set({ [PASSPHRASE_SECRET]: undefined });
      await run();
    },
    off() {
      kernel.settings.set("automaticBackup", undefined);
      kernel.secrets.set({ [PASSPHRASE_SECRET]: undefined });
    },
  };
}
