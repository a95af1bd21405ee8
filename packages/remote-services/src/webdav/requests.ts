import type { Readable } from "node:stream";
import { AuthType, createClient, type RequestOptionsCustom } from "webdav";
import type { AccountEndpoint } from "../account.ts";
import type { Agents } from "./agents.ts";

export type Request = Pick<RequestOptionsCustom, "method" | "headers" | "data" | "url">;

export interface Reply {
  ok: boolean;
  status: number;
  statusText: string;
  url: string;
  headers: Pick<Headers, "get">;
  body: Readable;
}

/** The client encodes a login as Latin-1, and servers expect UTF-8. */
const asBytes = (text: string): string => Buffer.from(text).toString("latin1");

/** Gives the function that sends a session's requests, and gives their replies whatever the status. */
export function createRequester(
  origin: string,
  { user }: AccountEndpoint,
  password: string | undefined,
  { httpAgent, httpsAgent, ...agents }: Agents,
  signal: AbortSignal,
): (request: Request) => Promise<Reply> {
  const client = createClient(origin, {
    authType: password ? AuthType.Auto : user ? AuthType.Password : AuthType.None,
    username: asBytes(user),
    password: asBytes(password ?? ""),
    httpAgent,
    httpsAgent,
  });
  const ask = (request: Request): Promise<Reply> =>
    client
      .customRequest("", { ...request, signal })
      .catch((error) => error.response ?? Promise.reject(agents.distrust() ?? error));
  let previous: Promise<unknown> | undefined;

  // Digest requests that overlapped would carry the same count, which a server takes for a replay. The first reply
  // tells which login it is.
  return async (request) => {
    const before = previous;
    const reply = before ? before.then(() => (agents.usesDigest() ? ask(request) : undefined)) : ask(request);
    previous = reply.catch(() => {});
    return (await reply) ?? ask(request);
  };
}
