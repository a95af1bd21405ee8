// On a phone other apps can read shared storage, so a backup that goes there is encrypted unless the owner says no.
import fs from "node:fs";
import { foldPath } from "@lyra/platform";
import { LyraError, say, type ToolContext, type Words, wordedQuestion } from "@lyra/tool-schemas";
import type { Core } from "../../kernel/core.ts";
import { PASSPHRASE_SECRET } from "./automatic-state.ts";
import { checkPassphrase } from "./encryption.ts";

// Memory cards, and the other names of the built-in storage.
const ANDROID_VOLUMES = ["/storage", "/sdcard", "/mnt"];

export type Asking = Pick<ToolContext, "ask" | "signal">;

/** `real` is a real path. */
export function isOpenToApps({ places }: Core, real: string): boolean {
  const { termux, storage } = places();
  if (!termux) return false;
  const roots = [...ANDROID_VOLUMES, fs.existsSync(storage) ? fs.realpathSync(storage) : storage];
  return roots.some((root) => foldPath(`${real}/`).startsWith(foldPath(`${root}/`)));
}

export const askSecret = ({ ask, signal }: Asking, words: Words): Promise<string | undefined> =>
  Promise.resolve(ask?.(wordedQuestion(words, { secret: true }), signal)).then((typed) => typed?.trim());

/** Lyra never makes one up: a passphrase that only the phone knows would be lost with the phone. */
async function askNewPassphrase(asking: Asking): Promise<string> {
  const typed = await askSecret(
    asking,
    say`Other apps can read shared storage, so the backup is encrypted. Type a passphrase, and write it down: nothing can be restored without it.`,
  );
  if (!typed)
    throw new LyraError("rejected", say`No passphrase was typed, so no backup was made.`, {
      next: { topic: "protect-backup" },
    });
  checkPassphrase(typed);
  if (typed !== (await askSecret(asking, say`Type the same passphrase again.`)))
    throw new LyraError("bad_arguments", say`The two passphrases differ, so no backup was made. Try again.`);
  return typed;
}

export const passphraseNeeded = (): LyraError =>
  new LyraError("bad_arguments", say`Other apps can read shared storage, so a backup there needs a passphrase.`, {
    field: "passphrase",
    next: { topic: "protect-backup" },
  });

export interface PassphraseSource {
  /** It is that of automatic backup, which the owner chose earlier. */
  stored?: boolean;
  get(): Promise<string>;
}

/** The person types one, or where nobody can, the stored one serves. Throws at once, so in a plan, if there is neither. */
export function passphraseSource({ secrets }: Core, asking: Asking): PassphraseSource {
  if (asking.ask) return { get: () => askNewPassphrase(asking) };
  const stored = secrets.get(PASSPHRASE_SECRET);
  if (!stored) throw passphraseNeeded();
  return { stored: true, get: async () => stored };
}
