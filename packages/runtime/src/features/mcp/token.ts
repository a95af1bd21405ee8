import { randomBytes } from "node:crypto";
import { LyraError } from "@lyra/tool-schemas";
import type { Core } from "../../kernel/core.ts";

const NAME = "mcp-server:token";

export function mcpToken(
  { env, secrets, requireOwner }: Pick<Core, "env" | "secrets" | "requireOwner">,
  renew?: boolean,
): string {
  requireOwner("serve MCP over HTTP");
  const given = env.LYRA_MCP_TOKEN?.trim();
  if (given) {
    if (renew) throw new LyraError("conflict", "LYRA_MCP_TOKEN sets the token. Change that variable, or unset it.");
    if (/^[!-~]{16,}$/.test(given)) return given;
    throw new LyraError("bad_arguments", "LYRA_MCP_TOKEN must be 16 or more random ASCII characters, with no spaces.");
  }
  const stored = secrets.get(NAME);
  if (stored && !renew) return stored;
  const token = randomBytes(32).toString("base64url");
  secrets.set({ [NAME]: token });
  return token;
}
