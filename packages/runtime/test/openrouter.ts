import { createHash } from "node:crypto";
import { json } from "node:stream/consumers";
import { serve } from "../../../test/serve.ts";

export const SIGNED_IN_KEY = "sk-or-v1-0123456789abcdef";

/** A stand-in for OpenRouter's sign-in, and for a model that takes only the key from it. */
export async function openRouter() {
  const state = { refuse: false, challenge: "" };
  const origin = await serve(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url ?? "", "http://127.0.0.1");
    const answer = (status: number, body: object) => void response.writeHead(status).end(JSON.stringify(body));
    if (pathname === "/auth") {
      state.challenge = searchParams.get("code_challenge") ?? "";
      const location = `${searchParams.get("callback_url")}?${state.refuse ? "error=access_denied" : "code=once"}`;
      return void response.writeHead(302, { location }).end();
    }
    if (pathname === "/api/v1/auth/keys") {
      const { code, code_verifier } = (await json(request)) as any;
      const isProved =
        code === "once" && createHash("sha256").update(code_verifier).digest("base64url") === state.challenge;
      return isProved ? answer(200, { key: SIGNED_IN_KEY }) : answer(403, { error: { message: "Invalid code" } });
    }
    if (request.headers.authorization !== `Bearer ${SIGNED_IN_KEY}`)
      return answer(401, { error: { message: "No key" } });
    if (request.method === "GET") return answer(200, { data: [{ id: "openrouter/auto" }] });
    const chunk = { choices: [{ delta: { content: "Signed and sealed." }, finish_reason: "stop" }] };
    response.writeHead(200, { "content-type": "text/event-stream" }).end(`data: ${JSON.stringify(chunk)}\n\n`);
  });
  return { baseUrl: `${origin}/api/v1`, state };
}
