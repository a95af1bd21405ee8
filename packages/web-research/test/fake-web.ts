import type http from "node:http";
import { createGate } from "@lyra/approval-audit";
import { createDocumentReader } from "@lyra/documents";
import type { ConversationState } from "@lyra/tool-schemas";
import { serve } from "../../../test/serve.ts";
import { createWebTools, type WebToolOptions } from "../src/index.ts";

/** A page's HTML, or a handler. */
export type Route = string | ((response: http.ServerResponse, request: http.IncomingMessage) => unknown);

export const redirectTo = (location: string) => (response: http.ServerResponse) =>
  response.writeHead(302, { location }).end();

export const reply =
  (body: string | Uint8Array, headers: http.OutgoingHttpHeaders = {}, status = 200) =>
  (response: http.ServerResponse) =>
    response.writeHead(status, headers).end(body);

/** A loopback server. Routes are paths or, when it stands in for a proxy, whole URLs. A query is ignored. */
export async function site(routes: Record<string, Route> = {}) {
  const requests: { url: string; headers: http.IncomingHttpHeaders; body: string }[] = [];
  const origin = await serve(async (request, response) => {
    const { url = "", headers } = request;
    requests.push({ url, headers, body: Buffer.concat(await request.toArray()).toString() });
    const route = routes[url.replace(/\?.*/, "")] ?? reply("no such page", {}, 404);
    (typeof route === "string" ? reply(route, { "content-type": "text/html" }) : route)(response, request);
  });
  return { origin, requests, urls: () => requests.map(({ url }) => url) };
}

/**
 * The web tools behind a gate, on a stand-in for the internet: names resolve from `hosts`, or else to an address kept
 * for documentation, and a loopback proxy answers for every public host, so that nothing leaves this machine.
 */
export async function fakeWeb(
  routes: Record<string, Route> = {},
  { hosts = {}, ...options }: WebToolOptions & { hosts?: Record<string, string[]> } = {},
) {
  const proxy = await site(routes);
  const lookups: string[] = [];
  const lookup = async (host: string) => {
    lookups.push(host);
    return hosts[host] ?? ["203.0.113.7"];
  };
  const network = { env: { HTTP_PROXY: proxy.origin, HTTPS_PROXY: proxy.origin }, lookup };
  const state: ConversationState = {};
  const asked: any[] = [];
  const audit: any[] = [];
  const gate = createGate({
    tools: createWebTools({ ...network, readDocument: createDocumentReader(), ...options }),
    audit: { append: (entry) => void audit.push(entry) },
  });
  const answering =
    (answer: any) =>
    (tool: string, args: unknown, more = {}): Promise<any> =>
      gate.call(tool, args, { state, approve: (request) => asked.push(request) && answer, ...more });
  return { ...proxy, network, lookups, state, asked, audit, answering, yes: answering(true), no: answering(false) };
}
