import { LyraError, say } from "@lyra/tool-schemas";
import { type Account, type AccountEndpoint, decodeUrlPart, endpointOf } from "../account.ts";

export interface MailServer extends AccountEndpoint {
  /** TLS from the first byte; STARTTLS before the login; STARTTLS if it is offered; or never. */
  tls: "implicit" | "required" | "optional" | "off";
}

const LOOPBACK = /^(localhost|127(\.\d{1,3}){3}|::1)$/;

function option(url: string, name: string): string | undefined {
  const value = new RegExp(`[?&]${name}=([^&]*)`).exec(url)?.[1];
  return value && decodeUrlPart(value);
}

function mailServer(account: Account, url: string): MailServer {
  const endpoint = endpointOf(account, url);
  if (endpoint.scheme.endsWith("s")) return { ...endpoint, tls: "implicit" };
  if (option(url, "tls") === "off") return { ...endpoint, tls: "off" };
  return { ...endpoint, tls: LOOPBACK.test(endpoint.host) ? "optional" : "required" };
}

export function imapServer(account: Account): MailServer {
  return mailServer(account, account.url);
}

export function smtpServer(account: Account): MailServer {
  if (!account.smtp) {
    throw new LyraError(
      "unavailable",
      say`The account ${account.id} has no SMTP server, so it cannot send. Save a draft, or have the user add it again with --smtp.`,
    );
  }
  const server = mailServer(account, account.smtp);
  return { ...server, user: server.user || imapServer(account).user };
}

/** Who the account's mail is from: `?from=` in a URL, or the login if that is an address, or else the login at the host. */
export function senderOf(account: Account): string {
  const urls = [account.url, account.smtp ?? account.url];
  const named = [...urls.map((url) => option(url, "from")), ...urls.map((url) => endpointOf(account, url).user)];
  const { user, host } = endpointOf(account);
  return named.find((name) => name?.includes("@")) ?? `${user}@${host.replace(/^(imap|mail)\.(?=.+\.)/, "")}`;
}

export function noEncryption({ address, scheme }: MailServer): LyraError {
  return new LyraError(
    "failed",
    say`${address} offers no encryption, so the password was not sent. The account can be added again with ${scheme}s://, or with its URL ending in ?tls=off to send the password unencrypted.`,
  );
}
