import { clip, codeOf, escapeLine, isDiskFull, messageOf } from "@lyra/platform";
import { LyraError, say, type Text } from "@lyra/tool-schemas";
import type { AccountEndpoint } from "./account.ts";

/** A host key or certificate that the owner would have to trust before anything is sent. */
export interface ServerIdentity {
  kind: "host key" | "certificate";
  /** `host:port`, the key under which to put `fingerprint` in the account's `pins`. */
  address: string;
  fingerprint: string;
  /** The fingerprint that was trusted until now, if it has changed. */
  pinned?: string;
  /** Why a certificate could not be verified. */
  problem?: string;
}

export class UntrustedServerError extends LyraError {
  readonly identity: ServerIdentity;

  constructor(
    { accountId, address, pin }: AccountEndpoint,
    seen: Pick<ServerIdentity, "kind" | "fingerprint" | "problem">,
  ) {
    const what = pin
      ? say`has changed: ${pin} was trusted, and it is now ${seen.fingerprint}. Someone may be posing as the server`
      : say`is not trusted${seen.problem ? say` (${seen.problem})` : ""}: ${seen.fingerprint}`;
    super(
      "failed",
      say`The ${seen.kind === "certificate" ? say`certificate` : say`host key`} of ${address} ${what}. Nothing was sent.`,
      { instruction: "Only the user can trust it.", next: { topic: "trust-account", subject: accountId } },
    );
    this.identity = { ...seen, address, pinned: pin };
  }
}

/** A server's own words, made fit for one line of a message. */
export function quoteServer(text: string): string {
  return escapeLine(clip(text.trim(), 300));
}

export function loginRefused({ accountId, address, user }: AccountEndpoint, reply?: string): LyraError {
  return new LyraError(
    "failed",
    say`${address} refused the login${user && say` of ${user}`}${reply ? say` (${quoteServer(reply)})` : ""}: the user name, password or key is wrong.`,
    { field: "password", next: { topic: "enter-login", subject: accountId } },
  );
}

export function serverStalled({ address }: Pick<AccountEndpoint, "address">): LyraError {
  return new LyraError(
    "timeout",
    say`Timed out: ${address} did not answer. Check the network, and that this is the right port for the protocol.`,
  );
}

export function connectionLost({ address }: Pick<AccountEndpoint, "address">): LyraError {
  return new LyraError(
    "failed",
    say`The connection to ${address} was lost: it closed unexpectedly. Check the network.`,
  );
}

export const isHangUp = (error: unknown): boolean =>
  ["ECONNRESET", "ECONNABORTED", "EPIPE", "ERR_STREAM_PREMATURE_CLOSE"].includes(codeOf(error) ?? "");

/** The device's own disk, and so no fault of the server or the network. */
export class DiskFull extends LyraError {
  constructor(cause: unknown) {
    super("failed", say`This device's disk is full. Free some space and try again.`, { cause });
  }
}

/** Turns what a socket or a library threw into an error that names the cause. A `LyraError` passes as it is. */
export function connectionFailure(error: unknown, endpoint: Pick<AccountEndpoint, "address" | "host">): LyraError {
  if (error instanceof LyraError) return error;
  if (isDiskFull(error)) return new DiskFull(error);
  if (isHangUp(error)) return connectionLost(endpoint);
  const { address, host } = endpoint;
  const failed = (message: Text): LyraError => new LyraError("failed", message, { cause: error });
  switch (codeOf(error)) {
    case "ECONNREFUSED":
      return failed(say`${address} refused the connection. Check the port, and that the server is running.`);
    case "ENOTFOUND":
    case "EAI_AGAIN":
      return failed(say`The host name ${host} was not found. Check its spelling and the network.`);
    case "EHOSTUNREACH":
    case "ENETUNREACH":
      return failed(say`${address} is unreachable from here. Check the network or VPN.`);
    case "ETIMEDOUT":
      return serverStalled(endpoint);
    default:
      return speaksNoTls(error)
        ? failed(say`${address} does not speak TLS on that port. Check the URL's scheme and port.`)
        : failed(say`${address}: ${quoteServer(messageOf(error))}`);
  }
}

/** The other end answered a TLS greeting in plain text. */
export function speaksNoTls(error: unknown): boolean {
  return ["ERR_SSL_WRONG_VERSION_NUMBER", "ERR_SSL_PACKET_LENGTH_TOO_LONG"].includes(codeOf(error) ?? "");
}
