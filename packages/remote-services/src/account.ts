import { clip } from "@lyra/platform";
import { hint, LyraError, say } from "@lyra/tool-schemas";

/** A remote account, less its secrets. It is safe to store, back up and show. */
export interface Account {
  id: string;
  /** `scheme://user@host:port/folder`, with no password. */
  url: string;
  /** Where a mail account sends: `smtp://` (STARTTLS) or `smtps://`. */
  smtp?: string;
  /** Fingerprints of the host keys and certificates that the owner trusts, by `host:port`. */
  pins?: Record<string, string>;
  /** It came from elsewhere, such as a backup. No tool uses it until the owner has tested it. */
  unverified?: boolean;
}

export interface AccountSecrets {
  password?: string;
  /** The text of an SSH private key. */
  privateKey?: string;
  passphrase?: string;
}

/** Where tools find accounts. It is asked at every call, so a change holds at once. */
export interface AccountSource {
  list(): Account[];
  secrets(id: string): AccountSecrets;
}

/** All that it takes to connect. */
export interface Login {
  account: Account;
  secrets: AccountSecrets;
}

export interface ConnectOptions {
  signal?: AbortSignal;
  /** How long a server may stay silent. 20 seconds by default. */
  timeoutMs?: number;
}

export const DEFAULT_TIMEOUT_MS = 20_000;

const PORTS = {
  ssh: 22,
  sftp: 22,
  ftp: 21,
  ftps: 21,
  dav: 80,
  davs: 443,
  imap: 143,
  imaps: 993,
  smtp: 587,
  smtps: 465,
};

export type Scheme = keyof typeof PORTS;

/** The schemes that each family of tools can use, and how to add an account for it. */
const KINDS = {
  ssh: { label: "SSH", none: say`No SSH account.`, schemes: ["ssh"], example: "ssh://user@host" },
  email: { label: "email", none: say`No email account.`, schemes: ["imap", "imaps"], example: "you@example.com" },
  webdav: {
    label: "WebDAV",
    none: say`No WebDAV account.`,
    schemes: ["dav", "davs"],
    example: "davs://user@host/path",
  },
  transfer: {
    label: "FTP or SFTP",
    none: say`No FTP or SFTP account.`,
    schemes: ["ftp", "ftps", "sftp", "ssh"],
    example: "sftp://user@host",
  },
  folders: {
    label: "WebDAV, FTP or SFTP",
    none: say`No WebDAV, FTP or SFTP account.`,
    schemes: ["dav", "davs", "ftp", "ftps", "sftp", "ssh"],
    example: "sftp://user@host",
  },
};

export type AccountKind = keyof typeof KINDS;

/** One of an account's URLs, taken apart. */
export interface AccountEndpoint {
  accountId: string;
  scheme: Scheme;
  /** As a socket takes it: an IPv6 address has no brackets. */
  host: string;
  port: number;
  /** `host:port`, for messages and as the key of `pins`. */
  address: string;
  user: string;
  /** Decoded, and empty if the URL has none. */
  path: string;
  pin?: string;
}

/** Undoes percent escapes, and leaves a bare `%` as it was typed. */
export function decodeUrlPart(text: string): string {
  return new URLSearchParams(`v=${text.replace(/[+&]/g, encodeURIComponent)}`).get("v") ?? "";
}

/** The endpoint of the account's `url`, or of its `smtp` URL if that is passed. */
export function endpointOf(account: Account, url: string = account.url): AccountEndpoint {
  const parsed = URL.parse(url);
  const name = parsed?.protocol.slice(0, -1) ?? "";
  if (!parsed?.hostname || !Object.hasOwn(PORTS, name)) {
    throw new LyraError(
      "bad_arguments",
      say`That is not an account URL. Write scheme://user@host[:port][/folder], where the scheme is ssh, sftp, ftp, ftps, dav, davs, imap or imaps.`,
    );
  }
  const scheme = name as Scheme;
  const hostname = decodeUrlPart(parsed.hostname).toLowerCase();
  const port = Number(parsed.port || PORTS[scheme]);
  const address = `${hostname}:${port}`;
  return {
    accountId: account.id,
    scheme,
    host: hostname.replace(/^\[|\]$/g, ""),
    port,
    address,
    user: decodeUrlPart(parsed.username),
    path: decodeUrlPart(parsed.pathname),
    pin: account.pins?.[address],
  };
}

export function accountsOfKind(source: Pick<AccountSource, "list">, kind: AccountKind): Account[] {
  return source.list().filter(({ url }) => KINDS[kind].schemes.some((scheme) => url.startsWith(`${scheme}://`)));
}

/** Why a family cannot work yet, for its `unavailable`. */
export function missingAccount(source: Pick<AccountSource, "list">, kind: AccountKind): string | undefined {
  if (accountsOfKind(source, kind).length > 0) return undefined;
  return `${KINDS[kind].none}${hint("add-account", KINDS[kind].example)}`;
}

/** For a family's `note`, which saves a model the call that lists them. */
export function accountIds(source: Pick<AccountSource, "list">, kind: AccountKind): string {
  const lines = accountsOfKind(source, kind).map(({ id, url, smtp, unverified }) => {
    const where = kind === "email" ? decodeUrlPart(URL.parse(url)?.username ?? "") : url;
    const limit = unverified
      ? ", not usable until the user tests it"
      : kind === "email" && !smtp
        ? ", cannot send"
        : "";
    return `${id} (${where}${limit})`;
  });
  return `Account ids: ${clip(lines.join("; "), 2000)}`;
}

/** The account that a tool call names, in any letter case, with its secrets. */
export function findLogin(source: AccountSource, kind: AccountKind, id: string): Login {
  const accounts = accountsOfKind(source, kind);
  const account = accounts.find((candidate) => candidate.id.toLowerCase() === id.trim().toLowerCase());
  if (!account) {
    const next = missingAccount(source, kind) ?? say`Use one of: ${accounts.map((known) => known.id).join(", ")}.`;
    throw new LyraError("not_found", say`There is no ${KINDS[kind].label} account "${clip(id, 80)}". ${next}`);
  }
  if (account.unverified) {
    throw new LyraError("unavailable", say`The account ${account.id} was imported and is not trusted yet.`, {
      instruction: "The user must test it.",
      next: { topic: "trust-account", subject: account.id },
    });
  }
  return { account, secrets: source.secrets(account.id) };
}
