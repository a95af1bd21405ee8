import { randomBytes } from "node:crypto";
import { LyraError } from "@lyra/tool-schemas";
import type { Core } from "../kernel/core.ts";

const PREFIX = "app:";
const OWN = `${PREFIX}token`;
const MOST_ADDED = 4;

/** The bearer tokens that open `lyra serve`. They are kept with the secrets, so they outlive a restart. */
export interface AppTokens {
  /** The one in the launch URL, made on first use. */
  own(): string;
  accepted(): string[];
  /** Accepts a token that the Android app made. The oldest such token makes room. */
  add(token: string): void;
  /** Withdraws every token, and gives a new own one. */
  renew(): string;
}

export function openAppTokens({ secrets, requireOwner }: Pick<Core, "secrets" | "requireOwner">): AppTokens {
  function stored(): [name: string, token: string][] {
    // Whoever holds a token can approve anything.
    requireOwner("open the app");
    return Object.entries(secrets.all()).filter(([name]) => name.startsWith(PREFIX));
  }
  const without = (entries: string[][]): object => Object.fromEntries(entries.map(([name]) => [name, undefined]));

  function replace(withdrawn: string[][]): string {
    const token = randomBytes(32).toString("base64url");
    secrets.set({ ...without(withdrawn), [OWN]: token });
    return token;
  }

  return {
    own: () => stored().find(([name]) => name === OWN)?.[1] ?? replace([]),
    accepted: () => stored().map(([, token]) => token),
    renew: () => replace(stored()),
    add(token) {
      if (!/^[\w.~+/=-]{22,256}$/.test(token)) {
        throw new LyraError(
          "bad_arguments",
          "That is not a token. Give 22 to 256 random characters, in hex or base64.",
        );
      }
      if (stored().some(([, known]) => known === token)) return;
      const added = stored().filter(([name]) => name !== OWN);
      secrets.set({ ...without(added.slice(0, 1 - MOST_ADDED)), [PREFIX + randomBytes(4).toString("hex")]: token });
    },
  };
}
