// OAuth for hosted servers. The SDK does discovery, registration, PKCE and refreshing; this gives it a store and a
// loopback address for the browser to come back to.
import { randomUUID } from "node:crypto";
import { messageOf } from "@lyra/platform";
import { listenForCallback } from "@lyra/platform/oauth-callback";
import { LyraError, say } from "@lyra/tool-schemas";
import {
  auth,
  extractWWWAuthenticateParams,
  type OAuthClientProvider,
  type OAuthDiscoveryState,
  type StoredOAuthClientInformation,
  type StoredOAuthTokens,
} from "@modelcontextprotocol/client";
import { quoteServer } from "../failures.ts";
import { fetcherFor } from "./fetcher.ts";
import type { McpEndpoint, McpPresetClient, McpSignIn, McpSignInStore, StartedSignIn } from "./server.ts";

const PATIENCE_MS = 10 * 60_000;

/** Serves a stored sign-in. With `toBrowser` it can also make one. */
export function providerFor(
  store: McpSignInStore,
  toBrowser?: (url: URL) => void,
  state?: string,
): OAuthClientProvider {
  let verifier = "";
  let discovery: OAuthDiscoveryState | undefined;
  const redirectUrl = store.read()?.redirect ?? "";
  function save(change: Partial<McpSignIn>): void {
    const stored = store.read();
    if (stored) store.write({ ...stored, ...change });
  }
  return {
    redirectUrl,
    clientMetadataUrl: store.read()?.preset?.metadataUrl,
    clientMetadata: {
      client_name: "Lyra",
      redirect_uris: [redirectUrl],
      grant_types: ["authorization_code", "refresh_token"],
      response_types: ["code"],
      token_endpoint_auth_method: "none",
    },
    sdkLogger: {},
    state: () => state ?? randomUUID(),
    clientInformation: () => store.read()?.client as StoredOAuthClientInformation | undefined,
    saveClientInformation: (client) => save({ client }),
    // Read each time, since another process may have refreshed them.
    tokens: () => store.read()?.tokens as StoredOAuthTokens | undefined,
    saveTokens: (tokens) => save({ tokens }),
    invalidateCredentials: (scope) => void (["all", "client", "tokens"].includes(scope) && save({ tokens: undefined })),
    redirectToAuthorization: (url) => toBrowser?.(url),
    saveCodeVerifier: (made) => {
      verifier = made;
    },
    codeVerifier: () => verifier,
    saveDiscoveryState: (found) => {
      discovery = found;
    },
    discoveryState: () => discovery,
  };
}

export async function startSignIn(
  server: McpEndpoint,
  store: McpSignInStore,
  given?: AbortSignal,
  preset?: McpPresetClient,
): Promise<StartedSignIn> {
  const signal = AbortSignal.any([AbortSignal.timeout(PATIENCE_MS), ...(given ? [given] : [])]);
  const state = randomUUID();
  const earlier = store.read();
  // Signing in again keeps the client that was given, which the SDK has bound to its issuer.
  const isNewClient = preset?.clientId || preset?.metadataUrl;
  const kept = !isNewClient && earlier?.server === server.url && earlier.preset ? earlier : undefined;
  const { clientId, clientSecret, metadataUrl = kept?.preset?.metadataUrl, port = kept?.preset?.port } = preset ?? {};
  const isOurs = ({ searchParams }: URL): boolean => searchParams.get("state") === state;
  const listener = await listenForCallback(isOurs, signal, port).catch((cause: unknown) => {
    const problem = say`Cannot listen on port ${port ?? 0} for the sign-in: ${messageOf(cause)}. Free it, or name another.`;
    throw new LyraError("unavailable", problem, { field: "port", cause });
  });

  // An earlier sign-in stays until this one is whole.
  let draft: McpSignIn = {
    server: server.url,
    redirect: `${listener.origin}/callback`,
    client: clientId ? { client_id: clientId, client_secret: clientSecret } : kept?.client,
    preset: clientId || metadataUrl || kept ? { metadataUrl, port } : undefined,
  };
  let url: URL | undefined;
  const provider = providerFor(
    {
      read: () => draft,
      write: (next) => {
        draft = next;
      },
    },
    (made) => {
      url = made;
    },
    state,
  );
  const send = fetcherFor(server);
  const fetchFn: typeof send = (to, init) => send(to, { ...init, signal });

  function fail(cause: unknown): never {
    listener.close();
    if (given?.aborted) throw new LyraError("cancelled", say`Not signed in to ${server.name}: it was cancelled.`);
    if (signal.aborted)
      throw new LyraError("timeout", say`Not signed in to ${server.name}: nobody finished it in time. Start again.`);
    if (cause instanceof LyraError && cause.code === "rejected") throw cause;
    const next = say`If it has no OAuth, or takes only clients that it knows, add it again with its key in a header.`;
    throw new LyraError("failed", say`Could not sign in to ${server.name}: ${quoteServer(messageOf(cause))}. ${next}`, {
      cause,
      next: draft.preset ? undefined : { topic: "sign-in-with-client", subject: server.name },
    });
  }

  async function begin(): Promise<{ page: string; options: Parameters<typeof auth>[1] }> {
    // The refusal of any request says where the server's authorisation is described.
    const refusal = await fetchFn(server.url, { method: server.sse ? "GET" : "POST" });
    await refusal.body?.cancel();
    const { resourceMetadataUrl, scope } = extractWWWAuthenticateParams(refusal);
    const options = { serverUrl: server.url, resourceMetadataUrl, scope, fetchFn };
    await auth(provider, options);
    if (!url || !/^https?:$/.test(url.protocol)) throw new Error("it names no web page to sign in on");
    return { page: url.href, options };
  }

  const { page, options } = await begin().catch(fail);
  async function finish(answer: URLSearchParams): Promise<void> {
    const authorizationCode = answer.get("code");
    if (answer.get("error") === "access_denied")
      throw new LyraError(
        "rejected",
        say`Not signed in to ${server.name}: access was denied. Start again to allow it.`,
      );
    if (!authorizationCode)
      throw new Error(answer.get("error_description") ?? answer.get("error") ?? "it gave no code");
    await auth(provider, { ...options, authorizationCode, iss: answer.get("iss") ?? undefined });
    store.write(draft);
    listener.close();
  }
  const done = listener.answer.then(finish).catch(fail);
  // A host may come to wait for it only later.
  done.catch(() => {});
  return { url: page, returned: listener.returned, done };
}
