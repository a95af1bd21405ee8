import http from "node:http";
import { onTestFinished } from "vitest";
import { scriptedModel } from "./scripted-model.ts";
import { serve } from "./serve.ts";

export const PASSWORD = "high tide 21:40";

/** A site that wants a password, and a model that signs in to it. One port serves both, since the app may reach just one. */
export async function signInSite() {
  const origin = await serve(async (request, response) => {
    const { url = "/", method, headers } = request;
    if (url !== "/" && url !== "/favicon.ico") {
      const onward = http.request(new URL(url, model.url), { method, headers }, (reply) =>
        reply.pipe(response.writeHead(reply.statusCode ?? 500, reply.headers)),
      );
      return void request.pipe(onward.on("error", () => response.destroy()));
    }
    const typed = new URLSearchParams(`${Buffer.concat(await request.toArray())}`).get("p");
    response.setHeader("content-type", "text/html");
    if (typed === PASSWORD) response.writeHead(303, { "set-cookie": "id=mei; HttpOnly", location: "/" }).end();
    else if (headers.cookie === "id=mei") response.end("<p>Your berth is number 12.</p>");
    else response.end('<form method="post"><input type="password" name="p" aria-label="Password"></form>');
  });
  const model = await scriptedModel([
    [["browser_open", { url: origin }]],
    [["browser_type", { element: 1, text: "", submit: true }]],
    "You are in.",
  ]);
  onTestFinished(model.close);
  const env = JSON.parse(JSON.stringify(model.env).replaceAll(new URL(model.url).origin, origin));
  return { origin, model, env };
}
