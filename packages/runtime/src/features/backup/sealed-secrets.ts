// The keys are sealed together with the settings, so that nobody can edit a backup to send them to another address.

import { createCipheriv, createDecipheriv, randomBytes, scryptSync } from "node:crypto";
import { LyraError, say } from "@lyra/tool-schemas";
import * as z from "zod";

// OWASP's equal of N = 2^17 that needs a quarter of the memory, for a phone's sake.
const SCRYPT = { N: 2 ** 15, r: 8, p: 3, maxmem: 64 << 20 };
const CIPHER = "aes-256-gcm";

export const sealedSchema = z.object({ salt: z.hex(), iv: z.hex(), tag: z.hex(), data: z.hex() });
type Sealed = z.output<typeof sealedSchema>;

const bytes = (hex: string): Buffer => Buffer.from(hex, "hex");
const keyFrom = (passphrase: string, salt: string): Buffer =>
  scryptSync(passphrase.normalize("NFKC"), bytes(salt), 32, SCRYPT);

export function seal(secrets: Record<string, string>, settings: string, passphrase: string): Sealed {
  const [salt, iv] = [randomBytes(16).toString("hex"), randomBytes(12).toString("hex")];
  const cipher = createCipheriv(CIPHER, keyFrom(passphrase, salt), bytes(iv)).setAAD(Buffer.from(settings));
  const data = cipher.update(JSON.stringify(secrets), "utf8", "hex") + cipher.final("hex");
  return { salt, iv, tag: cipher.getAuthTag().toString("hex"), data };
}

export function unseal({ salt, iv, tag, data }: Sealed, settings: string, passphrase: string): Record<string, string> {
  try {
    const cipher = createDecipheriv(CIPHER, keyFrom(passphrase, salt), bytes(iv), { authTagLength: 16 });
    cipher.setAAD(Buffer.from(settings)).setAuthTag(bytes(tag));
    return z
      .record(z.string(), z.string())
      .parse(JSON.parse(cipher.update(data, "hex", "utf8") + cipher.final("utf8")));
  } catch {
    const problem = say`The passphrase is wrong, or the backup's settings were edited.`;
    throw new LyraError("bad_arguments", say`${problem} Type it again, or import without the secrets.`, {
      field: "passphrase",
    });
  }
}
