import type { IncomingHttpHeaders } from "node:http";
import { isIP } from "node:net";
import { isSameSecret } from "@lyra/platform/secret";

export interface HttpRefusal {
  status: number;
  message: string;
}

export interface HttpGuardOptions {
  /** Host names to answer to, besides `localhost` and plain addresses. */
  names: string[];
  token: string;
}

/** Why a request may not come in, if it may not. */
export function refusal(headers: IncomingHttpHeaders, { names, token }: HttpGuardOptions): HttpRefusal | undefined {
  const { host = "", origin, authorization = "" } = headers;
  // A web page can point a name of its own at this device, but not an address. A tunnel may change the port.
  const name = /^(?:\[(.+)\]|([^:]+))(?::\d+)?$/.exec(host)?.slice(1).join("").toLowerCase() ?? "";
  if (!isIP(name) && !["localhost", ...names].some((known) => known.toLowerCase() === name)) {
    return { status: 403, message: "This host name is not allowed. Use the address, or start with --allow-host NAME." };
  }
  if (origin !== undefined && origin.toLowerCase().replace(/^https?:\/\//, "") !== host.toLowerCase()) {
    return { status: 403, message: "Web pages may not call this server. Send no Origin header." };
  }
  const given = /^Bearer +(\S+)$/i.exec(authorization)?.[1] ?? "";
  if (isSameSecret(given, token)) return undefined;
  return { status: 401, message: 'Send "Authorization: Bearer TOKEN", with the token that the server printed.' };
}
