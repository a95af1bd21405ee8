import { serveStatic } from "@hono/node-server/serve-static";
import { formatBytes } from "@lyra/platform";
import { LyraError, reasonFor, say, type Text, told } from "@lyra/tool-schemas";
import { type Context, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { compress } from "hono/compress";
import { stream } from "hono/streaming";
import { admits, CHALLENGE, ownOriginOnly, proofFor, strictHeaders } from "./access.ts";
import { createApi } from "./api/index.ts";
import type { AppHost, Procedure } from "./api/procedure.ts";
import { updates } from "./updates.ts";

const MAX_BODY_BYTES = 48 * 1024 * 1024;

function tooLarge(what: Text, limit: number): never {
  throw new LyraError("too_large", say`${what} is over ${formatBytes(limit)}. Use a smaller one.`);
}

function failure(error: Error, context: Context): Response {
  const { message, words } = told(reasonFor(error));
  if (!(error instanceof LyraError)) return context.json({ error: message, words, code: "failed" }, 500);
  const { code, content, field } = error;
  return context.json({ error: message, words, code, content, field }, code === "not_found" ? 404 : 400);
}

/** The page, open to all, and under `/api/` everything that it can do, for the holder of a token. */
export function createRoutes(host: AppHost, { port, pages }: { port: number; pages: string }): Hono {
  const { tokens } = host;
  const app = new Hono();
  app.onError(failure);
  app.use(strictHeaders(), ownOriginOnly(port), async (context, next) => {
    context.header("Cache-Control", "no-store");
    await next();
  });

  app.get("/hello", (context) => {
    const { id = "", nonce, challenge } = context.req.query();
    const proof = nonce && proofFor(tokens, id, nonce);
    return proof
      ? context.json({ proof, ...(challenge !== undefined && { challenge: CHALLENGE }) })
      : context.notFound();
  });

  app.get("/download/:ticket", (context) => host.downloads.serve(context.req.param("ticket"), context.req.raw));

  app.use("/api/*", async (context, next) => {
    if (admits(tokens, context.req.header("authorization"))) return next();
    return context.json({ error: "This needs a token. Open the app with: lyra serve" }, 401, {
      "WWW-Authenticate": "Bearer",
    });
  });
  // Before the limit, which is for what is held in memory.
  app.put("/api/upload", async (context) => {
    const [name = "", size] = [context.req.query("name"), Number(context.req.header("content-length"))];
    return context.json(await host.uploads.receive(name, size, context.req.raw.body ?? []));
  });
  app.use("/api/*", bodyLimit({ maxSize: MAX_BODY_BYTES, onError: () => tooLarge(say`The message`, MAX_BODY_BYTES) }));

  app.get("/api/updates", (context) => {
    const { conversation, from } = context.req.query();
    context.header("Content-Type", "application/x-ndjson");
    return stream(context, async (out) => {
      for await (const update of updates(host, conversation, Number(from) || 0)) {
        // A token that was withdrawn stops working on an open stream too.
        if (out.aborted || !admits(tokens, context.req.header("authorization"))) return;
        await out.writeln(JSON.stringify(update));
      }
    });
  });

  for (const [name, procedure] of Object.entries<Procedure<unknown, unknown>>(createApi(host))) {
    app.post(`/api/${name}`, async (context) => {
      const input = await context.req.json().catch(() => undefined);
      return context.json((await procedure.run(input, context.req.raw.signal)) ?? null);
    });
  }

  app.get("*", compress(), serveStatic({ root: pages }));
  return app;
}
