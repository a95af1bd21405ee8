// Any app on a phone can reach a loopback port, and so can any page in its browser.
import { createHmac, hash, randomUUID } from "node:crypto";
import { isSameSecret } from "@lyra/platform/secret";
import type { AppTokens } from "@lyra/runtime";
import type { MiddlewareHandler } from "hono";
import { secureHeaders } from "hono/secure-headers";

const idOf = (token: string): string => hash("sha256", token).slice(0, 8);
const sign = (token: string, nonce: string): string => createHmac("sha256", token).update(nonce).digest("hex");

/**
 * A page keeps no token, but signs this to get its pass. It is new with each start, so nothing that was signed while
 * Lyra was down is worth anything.
 */
export const CHALLENGE = randomUUID();
// Another hash than `sign` uses, or `/hello` would hand out passes.
const passOf = (token: string): string => createHmac("sha512", token).update(CHALLENGE).digest("hex");

export function strictHeaders(): MiddlewareHandler {
  const [self, none] = [["'self'"], ["'none'"]];
  return secureHeaders({
    xFrameOptions: "DENY",
    strictTransportSecurity: false,
    contentSecurityPolicy: {
      defaultSrc: none,
      scriptSrc: self,
      styleSrc: self,
      connectSrc: self,
      manifestSrc: self,
      workerSrc: self,
      mediaSrc: self,
      imgSrc: [...self, "data:", "blob:"],
      baseUri: none,
      formAction: none,
      frameAncestors: none,
    },
  });
}

/** Refuses another site's page, and a name that was pointed at this address. */
export function ownOriginOnly(port: number): MiddlewareHandler {
  const hosts = ["127.0.0.1", "localhost"].map((name) => new URL(`http://${name}:${port}`).host);
  return async (context, next) => {
    const { host = "", origin = `http://${host}` } = context.req.header();
    if (hosts.includes(host) && origin === `http://${host}`) return next();
    return context.json({ error: "Lyra answers only its own page. Open it with: lyra serve" }, 403);
  };
}

/** Whether an Authorization header holds an accepted token, or its pass. */
export function admits(tokens: AppTokens, authorization = ""): boolean {
  const given = /^Bearer (.+)$/i.exec(authorization)?.[1] ?? "";
  return tokens.accepted().some((token) => [token, passOf(token)].some((each) => isSameSecret(given, each)));
}

/** Shows that this server knows the token whose hash starts with `id`, without giving it away. */
export function proofFor(tokens: AppTokens, id: string, nonce: string): string | undefined {
  const token = tokens.accepted().find((token) => idOf(token) === id);
  return token && sign(token, nonce);
}

/** Whether the server at `origin` knows `token`. The token is not sent. */
export async function knowsToken(origin: string, token: string): Promise<boolean> {
  const nonce = randomUUID();
  const asking = { signal: AbortSignal.timeout(10_000), redirect: "error" } as const;
  try {
    const response = await fetch(`${origin}/hello?nonce=${nonce}&id=${idOf(token)}`, asking);
    return Object(await response.json()).proof === sign(token, nonce);
  } catch {
    return false;
  }
}
