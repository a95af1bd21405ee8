import { randomBytes } from "node:crypto";

/** An id that is short enough to type on a phone. */
export function newId(bytes = 6): string {
  return randomBytes(bytes).toString("hex");
}
