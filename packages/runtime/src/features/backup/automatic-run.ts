import fs from "node:fs";
import path from "node:path";
import { writeAtomic } from "@lyra/platform/atomic-write";
import { LyraError, type Plan, reasonFor, say, type ToolContext } from "@lyra/tool-schemas";
import type { Kernel } from "../../kernel/kernel.ts";
import { notify } from "../../kernel/notify.ts";
import { act, errorOf } from "../../owner/act.ts";
import { webdavFiles } from "../accounts/index.ts";
import {
  type Arrangement,
  changeState,
  type OwnFile,
  PASSPHRASE_SECRET,
  placeOf,
  readState,
} from "./automatic-state.ts";
import { given, planExport } from "./export.ts";
import { type BackupTarget, backupName, webdavTarget } from "./locations.ts";
import { isOpenToApps, passphraseNeeded } from "./protection.ts";

const REMIND_MS = 24 * 3_600_000;

/** Not through undo, which would keep a copy of every backup that is deleted. */
function folderTarget(folder: string, name: string): BackupTarget {
  const file = path.join(folder, name);
  return {
    shown: file,
    replaces: fs.existsSync(file),
    risk: "changes",
    effect: { action: "write", resource: file },
    async write(fill) {
      // Making it again could hide a card that was taken out, and fill the phone instead.
      if (!fs.existsSync(folder))
        throw new LyraError("not_found", say`There is no folder ${folder}. Make it, or pick another.`);
      await writeAtomic(file, fill);
      return [];
    },
  };
}

/** A file of another size is no longer the one that was written, and stays. */
async function remove(
  kernel: Kernel,
  { account, folder }: Arrangement,
  { name, bytes }: OwnFile,
  context: ToolContext,
): Promise<void> {
  const file = path.posix.join(folder, name);
  if (account) await (await webdavFiles(kernel, account)).remove?.(file, bytes, context);
  else if (fs.lstatSync(file, { throwIfNoEntry: false })?.size === bytes) fs.rmSync(file);
}

async function planRun(kernel: Kernel, arrangement: Arrangement, context: ToolContext): Promise<Plan> {
  const { account, folder, keep, encrypted: encrypt } = arrangement;
  const passphrase = encrypt ? kernel.secrets.get(PASSPHRASE_SECRET) : undefined;
  if (encrypt && !passphrase)
    throw new LyraError("unavailable", say`Its passphrase is not stored here. Enter it again.`, {
      next: { topic: "set-up-backups" },
    });
  if (encrypt === undefined && !account && isOpenToApps(kernel, folder)) throw passphraseNeeded();
  const [name, place] = [backupName("automatic", encrypt), placeOf(arrangement)];
  const target = account
    ? await webdavTarget(kernel, { server_id: account, remote_path: path.posix.join(folder, name) }, context)
    : folderTarget(folder, name);
  if (target.replaces) throw new LyraError("exists", say`${target.shown} is there already. Try again.`);
  const own = readState(kernel).files.filter((file) => file.place === place);
  const surplus = own.slice(0, Math.max(0, own.length + 1 - keep));
  const plan = planExport(kernel, target, {
    ...(passphrase && { encrypt: given(passphrase), keys: true }),
    signal: context.signal,
    owner: true,
  });
  return {
    ...plan,
    effects: [
      ...plan.effects,
      ...surplus.map((old) => ({ action: "delete", resource: `${place}/${old.name}`, deletes: true as const })),
    ],
    async run() {
      const { content } = await plan.run();
      // One with holes is no success, and must not push out those that are whole.
      if (content.warning_words)
        throw new LyraError("failed", say`${content.warning_words} The rest is in ${content.path}.`);
      changeState(kernel, ({ files }) => ({
        files: [...files, { place, name, bytes: content.bytes, time: Date.now() }],
      }));
      for (const old of surplus) {
        await remove(kernel, arrangement, old, context).catch((cause: Error) => {
          throw new LyraError(
            "failed",
            say`The backup was made, but ${old.name} could not be deleted: ${reasonFor(cause)}`,
          );
        });
        changeState(kernel, ({ files }) => ({
          files: files.filter((file) => file.place !== place || file.name !== old.name),
        }));
      }
      return { content };
    },
  };
}

/** Makes one backup as it was arranged. The arrangement was the owner's yes, and the audit log has each run. */
export async function runAutomatic(kernel: Kernel, signal: AbortSignal): Promise<void> {
  const arrangement = kernel.settings.read().automaticBackup;
  if (!arrangement) return;
  await kernel.awake.during(async () => {
    const plan = (context: ToolContext): Promise<Plan> => planRun(kernel, arrangement, context);
    const result = await act(kernel, { name: "backup_automatic", plan }, arrangement, {
      source: "schedule",
      approveUpTo: "destructive",
      signal,
    });
    const { ok, error } = result;
    // One that was stopped with the service is still due.
    if (!ok && signal.aborted) return;
    // So is one that was arranged anew meanwhile.
    if (JSON.stringify(kernel.settings.read().automaticBackup) !== JSON.stringify(arrangement)) return;
    const [time, told = 0] = [Date.now(), readState(kernel).failure?.told];
    const tell = !ok && Math.abs(time - told) > REMIND_MS;
    changeState(kernel, () => ({
      wanted: undefined,
      failure: ok ? undefined : { time, message: error, words: errorOf(result).words, told: tell ? time : told },
    }));
    if (tell)
      await notify(kernel, {
        id: "backup",
        title: say`Lyra's automatic backup failed`,
        text: errorOf(result).words ?? error,
      });
  });
}
