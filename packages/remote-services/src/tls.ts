import { isIP } from "node:net";
import type { ConnectionOptions, TLSSocket } from "node:tls";
import type { AccountEndpoint } from "./account.ts";
import { UntrustedServerError } from "./failures.ts";

/**
 * Options under which the handshake ends whatever the certificate, so that a self-signed one can be shown and pinned.
 * Whoever uses them must call `verifyCertificate` before sending anything.
 */
export function handshakeOptions({ host }: AccountEndpoint): ConnectionOptions {
  return { host, ...(isIP(host) === 0 && { servername: host }), rejectUnauthorized: false };
}

/** Throws unless the certificate is valid for the host, or is the very one that the account pins. */
export function verifyCertificate(socket: TLSSocket, endpoint: AccountEndpoint): void {
  if (socket.authorized) return;
  const fingerprint = `SHA256:${socket.getPeerCertificate().fingerprint256}`;
  if (fingerprint === endpoint.pin) return;
  const problem = String(socket.authorizationError);
  throw new UntrustedServerError(endpoint, { kind: "certificate", fingerprint, problem: PROBLEMS[problem] ?? problem });
}

const PROBLEMS: Record<string, string> = {
  DEPTH_ZERO_SELF_SIGNED_CERT: "self-signed",
  SELF_SIGNED_CERT_IN_CHAIN: "from an unknown authority",
  UNABLE_TO_VERIFY_LEAF_SIGNATURE: "from an unknown authority",
  UNABLE_TO_GET_ISSUER_CERT_LOCALLY: "from an unknown authority",
  CERT_HAS_EXPIRED: "expired",
  ERR_TLS_CERT_ALTNAME_INVALID: "issued for another host",
};
