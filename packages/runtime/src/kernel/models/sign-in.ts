// OpenRouter's sign-in, by PKCE with no registered client. It ends in an ordinary API key.
import { createHash, randomBytes, randomUUID } from "node:crypto";
import { createConnection } from "@lyra/agent-core/internal";
import { clip, escapeLine } from "@lyra/platform";
import { listenForCallback } from "@lyra/platform/oauth-callback";
import type { StartedSignIn } from "@lyra/remote-services/mcp";
import { type ErrorDetail, LyraError, reasonFor, say } from "@lyra/tool-schemas";

const PATIENCE_MS = 10 * 60_000;

export async function startSignIn(
  baseUrl: string,
  onKey: (key: string) => void,
  given?: AbortSignal,
): Promise<StartedSignIn> {
  const connection = createConnection({ api: "openai-chat", baseUrl });
  const page = new URL("/auth", connection.server.baseUrl);
  const signal = AbortSignal.any([AbortSignal.timeout(PATIENCE_MS), ...(given ? [given] : [])]);
  const verifier = randomBytes(32).toString("base64url");
  // The provider returns no `state`, so the path is what cannot be guessed.
  const path = `/callback/${randomUUID()}`;
  const listener = await listenForCallback(({ pathname }) => pathname === path, signal);
  page.search = new URLSearchParams({
    callback_url: listener.origin + path,
    code_challenge: createHash("sha256").update(verifier).digest("base64url"),
    code_challenge_method: "S256",
  }).toString();

  async function exchange(answer: URLSearchParams): Promise<void> {
    const code = answer.get("code");
    if (!code) throw new Error(escapeLine(clip(answer.get("error") ?? "it gave no code", 200)));
    const proof = { code, code_verifier: verifier, code_challenge_method: "S256" };
    const { key } = await connection.post<{ key?: unknown }>("/auth/keys", proof, signal);
    if (typeof key !== "string" || !key) throw new Error("it gave no key");
    onKey(key);
  }

  function fail(cause: Partial<ErrorDetail>): never {
    if (given?.aborted) throw new LyraError("cancelled", say`Not signed in to ${page.host}: it was cancelled.`);
    if (signal.aborted)
      throw new LyraError("timeout", say`Not signed in to ${page.host}: nobody finished it in time. Start again.`);
    // The usual advice on a refusal is about a key or a model, and there is neither yet.
    const { status } = cause;
    const reason = status ? say`answered ${status}` : reasonFor(cause);
    throw new LyraError("failed", say`Could not sign in to ${page.host} (${reason}). Start again, or paste a key.`, {
      status,
      cause,
    });
  }

  const done = listener.answer.then(exchange).catch(fail).finally(listener.close);
  // A host may come to wait for it only later.
  done.catch(() => {});
  return { url: page.href, returned: listener.returned, done };
}
