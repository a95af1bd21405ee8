import { isUtf8 } from "node:buffer";
import { buffer } from "node:stream/consumers";
import { createMask, type Mask } from "@lyra/approval-audit/internal";
import type { SetFile } from "./file-set.ts";

// A shorter password may be an ordinary word, and masking that would break a setting or a script.
const SHORTEST_KEY = 12;

/** The mask for what must still work after a restore, unlike a conversation. */
export const keyMask = (secrets: string[]): Mask => createMask(secrets.filter(({ length }) => length >= SHORTEST_KEY));

export function maskBytes(bytes: Buffer, mask: Mask): Buffer {
  const encoding = isUtf8(bytes) ? "utf8" : "latin1";
  return Buffer.from(mask(bytes.toString(encoding)), encoding);
}

/** The file with its keys masked. `onMasked` hears if it had any. */
export function maskedFile(file: SetFile, mask: Mask, onMasked: (name: string) => void): SetFile {
  async function* read(): AsyncGenerator<Buffer> {
    const bytes = await buffer(file.read());
    const masked = maskBytes(bytes, mask);
    if (!masked.equals(bytes)) onMasked(file.name);
    yield masked;
  }
  return { ...file, read };
}
