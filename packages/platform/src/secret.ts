import { hash, timingSafeEqual } from "node:crypto";

/** Compares in a time that tells nothing of the secret, its length included. */
export const isSameSecret = (given: string | Uint8Array, secret: string | Uint8Array): boolean =>
  timingSafeEqual(hash("sha256", given, "buffer"), hash("sha256", secret, "buffer"));
