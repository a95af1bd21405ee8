import { createRequire } from "node:module";
import { InvalidGrantError, InvalidTokenError } from "@modelcontextprotocol/sdk/server/auth/errors.js";
import { requireBearerAuth } from "@modelcontextprotocol/sdk/server/auth/middleware/bearerAuth.js";
import { createOAuthMetadata, mcpAuthRouter } from "@modelcontextprotocol/sdk/server/auth/router.js";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { serve } from "../../../test/serve.ts";

const express = createRequire(createRequire(import.meta.url).resolve("@modelcontextprotocol/sdk/server/mcp.js"))(
  "express",
);

/** An MCP server behind the official SDK's authorisation server, whose person says yes unless `refuse` is set. */
export async function oauthServer({ known }: { known?: { client_id: string; client_secret?: string } } = {}) {
  const [clients, challenges] = [new Map(), new Map()];
  const state = { access: "", refresh: "", refuse: false, agents: new Set<unknown>() };
  if (known) clients.set(known.client_id, { ...known, redirect_uris: ["http://127.0.0.1/callback"] });
  function issue() {
    Object.assign(state, { access: `access-${crypto.randomUUID()}`, refresh: `refresh-${crypto.randomUUID()}` });
    return { token_type: "bearer", access_token: state.access, refresh_token: state.refresh };
  }
  const provider: any = {
    clientsStore: {
      getClient: (id: string) => clients.get(id),
      // With a `known` client, no other can register.
      registerClient: known ? undefined : (client: any) => (clients.set(client.client_id, client), client),
    },
    async authorize(_client: unknown, { codeChallenge, redirectUri, state: given }: any, response: any) {
      const code = crypto.randomUUID();
      challenges.set(code, codeChallenge);
      response.redirect(`${redirectUri}?state=${given}&${state.refuse ? "error=access_denied" : `code=${code}`}`);
    },
    challengeForAuthorizationCode: async (_client: unknown, code: string) => challenges.get(code),
    exchangeAuthorizationCode: async () => issue(),
    exchangeRefreshToken: async (_client: unknown, token: string) =>
      token === state.refresh ? issue() : Promise.reject(new InvalidGrantError("revoked")),
    verifyAccessToken: async (token: string) =>
      token === state.access
        ? { token, scopes: [], expiresAt: Date.now() }
        : Promise.reject(new InvalidTokenError("expired")),
  };
  const app = express();
  const origin = await serve((request, response) => {
    state.agents.add(request.headers["user-agent"]);
    app(request, response);
  });
  const url = `${origin}/mcp`;
  if (known?.client_id.startsWith("https:")) {
    const metadata = createOAuthMetadata({ provider, issuerUrl: new URL(origin) });
    app.get("/.well-known/oauth-authorization-server", (_: unknown, response: any) =>
      response.json({ ...metadata, client_id_metadata_document_supported: true }),
    );
  }
  app.use(mcpAuthRouter({ provider, issuerUrl: new URL(origin), resourceServerUrl: new URL(url) }));
  const guard = requireBearerAuth({
    verifier: provider,
    resourceMetadataUrl: `${origin}/.well-known/oauth-protected-resource/mcp`,
  });
  app.post("/mcp", guard, async (request: any, response: any) => {
    const server = new McpServer({ name: "hosted", version: "1" });
    server.registerTool("whoami", {}, () => ({ content: [{ type: "text", text: `you hold ${request.auth.token}` }] }));
    const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
    await server.connect(transport);
    await transport.handleRequest(request, response);
  });
  return { url, state };
}
