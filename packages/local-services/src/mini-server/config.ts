import { randomBytes } from "node:crypto";
import { isIPv4 } from "node:net";
import { LyraError, say } from "@lyra/tool-schemas";

export interface MiniServerConfig {
  /** The absolute path of the folder to serve. */
  root: string;
  host: string;
  port: number;
  protocol: "http" | "https";
  username: string;
  /** Empty for none, which only loopback allows. */
  password: string;
  /** A call asked for no password. */
  passwordless?: true;
  /** Serves the root's `index.html` for a page that is not there. */
  spaFallback: boolean;
  directoryListing: boolean;
}

export function defaultConfig(root: string): MiniServerConfig {
  return {
    root,
    host: "127.0.0.1",
    port: 8787,
    protocol: "http",
    username: "lyra",
    password: "",
    spaFallback: false,
    directoryListing: true,
  };
}

/** Easy to type on a phone, with 80 bits to guess. */
export const newPassword = (): string =>
  randomBytes(10)
    .toString("hex")
    .replace(/.{5}\B/g, "$&-");

export function isLoopback(host: string): boolean {
  return isIPv4(host) ? host.startsWith("127.") : /^(localhost|::1|\[::1\])$/i.test(host);
}

export function requirePasswordOffLoopback({ host, password }: MiniServerConfig): void {
  if (isLoopback(host) || password) return;
  throw new LyraError(
    "bad_arguments",
    say`On ${host} other devices can reach the server, so it needs a password. Give one, or use 127.0.0.1.`,
  );
}

export function urlOf({ protocol, host, port }: Pick<MiniServerConfig, "protocol" | "host" | "port">): string {
  return `${protocol}://${host.includes(":") ? `[${host}]` : host}:${port}/`;
}
