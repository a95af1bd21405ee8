import type { McpSignIn, McpSignInStore } from "@lyra/remote-services/mcp";
import type { Secrets } from "../../kernel/settings/secrets.ts";
import { secretPrefix } from "./secrets.ts";

/** A server's sign-in, among its secrets. Each token is a secret of its own, so that it is masked wherever it shows. */
export function signInStore(secrets: Secrets, server: string): McpSignInStore {
  const named = (part: string): string => `${secretPrefix(server)}oauth:${part}`;
  return {
    read() {
      const [rest, access_token, refresh_token] = ["rest", "access", "refresh"].map((part) => secrets.get(named(part)));
      const signIn: McpSignIn | undefined = rest === undefined ? undefined : JSON.parse(rest);
      if (signIn?.client) signIn.client.client_secret ??= secrets.get(named("client"));
      return (
        signIn && { ...signIn, tokens: access_token ? { ...signIn.tokens, access_token, refresh_token } : undefined }
      );
    },
    write({ tokens, ...signIn }) {
      const { access_token, refresh_token, ...facts } = tokens ?? {};
      const client = signIn.client && { ...signIn.client, client_secret: undefined };
      secrets.set({
        [named("rest")]: JSON.stringify({ ...signIn, client, tokens: facts }),
        [named("client")]: signIn.client?.client_secret,
        [named("access")]: access_token,
        [named("refresh")]: refresh_token,
      });
    },
  };
}
