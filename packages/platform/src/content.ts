import type { MIMEType } from "node:util";

/** UTF-8 as text, without the byte order mark that some editors add. `fatal` throws a `TypeError` for other bytes. */
export function decodeUtf8(bytes: Uint8Array | ArrayBuffer | undefined, options?: { fatal: boolean }): string {
  return new TextDecoder("utf-8", options).decode(bytes);
}

/** A `Content-Type` header, parsed. As in browsers, a malformed one counts as none. */
export function mimeTypeOf(header: string | undefined): MIMEType | undefined {
  try {
    return new (process.getBuiltinModule("node:util").MIMEType)(header ?? "");
  } catch {
    return undefined;
  }
}
