// A whole backup under a passphrase is an age file (age-encryption.org/v1), so `age -d` gives the zip without Lyra.
import fs from "node:fs";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { messageOf } from "@lyra/platform";
import { LyraError, reasonFor, say } from "@lyra/tool-schemas";

const SHORTEST_PASSPHRASE = 8;
const MAGIC = "age-encryption.org/";
// OWASP's least for scrypt, which takes 128 MiB. age's own 18 takes more than a small phone can spare.
const WORK_FACTOR = 17;

export function checkPassphrase(passphrase = ""): void {
  if (passphrase.length >= SHORTEST_PASSPHRASE) return;
  throw new LyraError(
    "bad_arguments",
    say`The passphrase needs ${SHORTEST_PASSPHRASE} characters or more. Use several words.`,
    { field: "passphrase" },
  );
}

const streamOf = (file: string): ReadableStream<Uint8Array> =>
  Readable.toWeb(fs.createReadStream(file), { strategy: { highWaterMark: 4 } }) as ReadableStream<Uint8Array>;

const save = (stream: AsyncIterable<Uint8Array>, file: string, signal: AbortSignal): Promise<void> =>
  pipeline(stream, fs.createWriteStream(file, { mode: 0o600, flush: true }), { signal });

export async function encryptFile(from: string, to: string, passphrase: string, signal: AbortSignal): Promise<void> {
  const encrypter = new (await import("age-encryption")).Encrypter();
  encrypter.setPassphrase(passphrase.normalize());
  encrypter.setScryptWorkFactor(WORK_FACTOR);
  await save(await encrypter.encrypt(streamOf(from)), to, signal);
}

export async function isEncrypted(file: string): Promise<boolean> {
  const [start] = await fs.createReadStream(file, { end: MAGIC.length - 1, encoding: "latin1" }).toArray();
  return start === MAGIC;
}

/** Gives the path of the zip: `file` itself or, if that is encrypted, one that takes its place. */
export async function decrypted(
  file: string,
  shown: string,
  passphrase: string | undefined,
  signal: AbortSignal,
): Promise<string> {
  if (!(await isEncrypted(file))) return file;
  if (passphrase === undefined)
    throw new LyraError("bad_arguments", say`${shown} is encrypted, and opens only with its passphrase.`, {
      field: "passphrase",
      next: { topic: "import-secrets" },
    });
  const decrypter = new (await import("age-encryption")).Decrypter();
  decrypter.addPassphrase(passphrase.normalize());
  try {
    await save(await decrypter.decrypt(streamOf(file)), `${file}.plain`, signal);
  } catch (cause) {
    if (signal.aborted || (cause as NodeJS.ErrnoException).syscall) throw cause;
    if (/no identity matched/.test(messageOf(cause)))
      throw new LyraError("bad_arguments", say`The passphrase is wrong. Type it again.`, { field: "passphrase" });
    throw new LyraError("failed", say`${shown} is cut short or damaged (${reasonFor(cause)}). Get a whole copy.`, {
      cause,
    });
  }
  fs.rmSync(file);
  return `${file}.plain`;
}
