import { type IncomingMessage, type ServerResponse, STATUS_CODES } from "node:http";
import path from "node:path";
import { isSameSecret } from "@lyra/platform/secret";
import send from "send";
import { isLoopback, type MiniServerConfig } from "./config.ts";
import { listingPage } from "./listing.ts";
import { hasDotPart, type Served, type ServedFolder } from "./served-folder.ts";
import type { MiniServerOptions } from "./server.ts";

export function refuse(response: ServerResponse, status: number, headers: Record<string, string> = {}): void {
  response.writeHead(status, { "content-type": "text/plain", ...headers }).end(`${status} ${STATUS_CODES[status]}\n`);
}

function hasPassword({ headers }: IncomingMessage, { username, password }: MiniServerConfig): boolean {
  const given = Buffer.from(/^basic (.*)/i.exec(headers.authorization ?? "")?.[1] ?? "", "base64");
  return isSameSecret(given, `${username}:${password}`);
}

function sendFile(request: IncomingMessage, response: ServerResponse, { real }: Served): void {
  send(request, encodeURIComponent(path.basename(real)), { root: path.dirname(real), index: false }).pipe(response);
}

/** Answers one request. Throws a `URIError` for a path that is not one. */
export async function handle(
  request: IncomingMessage,
  response: ServerResponse,
  config: MiniServerOptions,
  folder: ServedFolder,
): Promise<void> {
  response.setHeader("x-content-type-options", "nosniff");
  if (config.password) {
    if (!hasPassword(request, config))
      return refuse(response, 401, { "www-authenticate": 'Basic realm="Lyra", charset="UTF-8"' });
  } else if (!isLoopback(URL.parse(`http://${request.headers.host}`)?.hostname ?? "")) {
    // A web page could otherwise point its own name at 127.0.0.1 and read the files through the owner's browser.
    return refuse(response, 403);
  }
  if (request.method !== "GET" && request.method !== "HEAD") return refuse(response, 405, { allow: "GET, HEAD" });

  const [encoded = "/", query = ""] = (request.url ?? "/").split(/(?=\?)/);
  const name = decodeURIComponent(encoded);
  const found = await folder.find(name);
  if (found?.stats.isFile())
    return (await config.withhold?.(found.real)) ? refuse(response, 404) : sendFile(request, response, found);
  if (found && !name.endsWith("/"))
    return refuse(response, 301, { location: `./${path.posix.basename(encoded)}/${query}` });

  // A missing script or picture must fail as such, and not arrive as the front page.
  const wantsPage = !path.extname(name) || !!request.headers.accept?.includes("text/html");
  const fallback = config.spaFallback && wantsPage && !hasDotPart(name) ? "/index.html" : undefined;
  const indexName = found ? `${name}index.html` : fallback;
  const index = indexName ? await folder.find(indexName) : undefined;
  if (index?.stats.isFile() && !(await config.withhold?.(index.real))) return sendFile(request, response, index);
  if (!found || !config.directoryListing) return refuse(response, 404);
  const page = await listingPage(folder, name, found.real);
  response.writeHead(200, { "content-type": "text/html; charset=utf-8" }).end(page);
}
