import { posix } from "node:path";
import { finished, pipeline } from "node:stream/promises";
import { LyraError, say } from "@lyra/tool-schemas";
import { decodeUrlPart, endpointOf, type Login } from "../account.ts";
import { loginRefused, quoteServer } from "../failures.ts";
import {
  listingTooLarge,
  MAX_LISTING_BYTES,
  notFound,
  type RemoteConnection,
  type RemoteEntry,
  refused,
} from "../files/connection.ts";
import { createAgents } from "./agents.ts";
import { parseMultistatus, type Resource } from "./multistatus.ts";
import { createRequester, type Reply, type Request } from "./requests.ts";

const PROPERTIES =
  '<?xml version="1.0" encoding="utf-8"?><d:propfind xmlns:d="DAV:"><d:prop>' +
  "<d:resourcetype/><d:getcontentlength/><d:getlastmodified/><d:getetag/></d:prop></d:propfind>";
// Nutstore answers 409 for a path whose parent is missing.
const ABSENT = [404, 409, 410];
const CONCURRENCY = 8;
const MOST_PAGES = 500;
const BUSY = [429, 503, 504];

const hrefPath = (href: string): string => posix.resolve("/", decodeUrlPart(href.replace(/^https?:\/\/[^/]*/i, "")));

function entryOf(path: string, { props }: Resource): RemoteEntry {
  const { resourcetype, getcontentlength, getlastmodified, getetag } = props;
  const size = Number.parseInt(String(getcontentlength), 10);
  return {
    path,
    kind: resourcetype?.collection === undefined ? "file" : "folder",
    // A server in front of cloud storage gives -1 for a size that it does not know.
    size: size >= 0 ? size : undefined,
    modified: new Date(getlastmodified ?? "").toJSON() ?? undefined,
    // Apache marks a tag as weak for the first second.
    ...(typeof getetag === "string" && getetag && { etag: getetag.replace(/^W\//, "") }),
  };
}

/** A 207 says nothing by itself: each resource has a status of its own, and one that is refused is still there. */
function present(path: string, resources: Resource[]): Resource[] | undefined {
  const there = resources.filter(({ status }) => !ABSENT.includes(status));
  const [first] = there;
  if (first && there.every(({ status }) => status !== 200)) throw refused("list", path, String(first.status));
  return first || resources.length === 0 ? there : undefined;
}

/** The URL's path is the top folder: `/` in every call. */
export function webdavConnection({ account, secrets }: Login): RemoteConnection {
  const endpoint = endpointOf(account);
  const { origin } = new URL(`${endpoint.scheme === "davs" ? "https" : "http"}://${endpoint.address}`);
  const urlOf = (path: string): string =>
    origin + posix.join("/", endpoint.path, path).split("/").map(encodeURIComponent).join("/");
  const closed = new AbortController();
  const agents = createAgents(endpoint);
  const ask = createRequester(origin, endpoint, secrets.password, agents, closed.signal);

  async function send(path: string, request: Request): Promise<Reply> {
    const reply = await ask({ url: urlOf(path), ...request });
    // Closing the session fails a body that nobody reads.
    reply.body.on("error", () => {});
    if (!reply.ok) reply.body.resume();
    // A redirect to the folder's own URL loses a Digest login, and behind a proxy it often loses TLS too.
    const toFolder = request.method === "PROPFIND" && reply.url.endsWith("/") && !path.endsWith("/");
    if (toFolder && !reply.ok) return send(`${path}/`, request);
    if (BUSY.includes(reply.status)) {
      throw new LyraError(
        "failed",
        say`${endpoint.address} is busy or limits requests (HTTP ${reply.status}). Try later.`,
      );
    }
    if (reply.status !== 401) return reply;
    const answeredBy = new URL(reply.url).origin;
    if (answeredBy === origin) throw loginRefused(endpoint);
    throw new LyraError(
      "failed",
      say`${origin} redirects to ${quoteServer(answeredBy)}, which wants a login. The password goes only to the account's own address. If that is the server's new one, the account can be added again with it.`,
    );
  }

  async function change(action: string, path: string, request: Request): Promise<void> {
    const { ok, status, statusText, body } = await send(path, request);
    // 207 reports a failure of some part.
    if (!ok || status === 207) throw refused(action, path, `${status} ${statusText}`);
    await finished(body.resume());
  }

  /** Follows the pages in which some servers, such as Nutstore, give a large folder. */
  async function properties(path: string, depth: "0" | "1"): Promise<Resource[] | undefined> {
    const request = {
      method: "PROPFIND",
      headers: { Depth: depth, "Content-Type": "application/xml" },
      data: PROPERTIES,
    };
    const [found, seen] = [new Map<string, Resource>(), new Set<string>()];
    let bytes = 0;
    for (let next: string | undefined; ; ) {
      const { status, statusText, body, headers, url } = await send(path, { ...request, ...(next && { url: next }) });
      if (ABSENT.includes(status) && !next) return undefined;
      // Below the top, a 405 is about one folder: Apache gives it for one that holds an index.html.
      const readable = posix.resolve(path) === "/" ? [200, 207, 405, 501] : [200, 207];
      if (!readable.includes(status)) throw refused("list", path, `${status} ${statusText}`);
      const chunks: Buffer[] = [];
      for await (const chunk of status === 207 ? body : []) {
        bytes += chunk.length;
        if (bytes > MAX_LISTING_BYTES) throw listingTooLarge(path);
        chunks.push(chunk);
      }
      const page = parseMultistatus(Buffer.concat(chunks).toString());
      if (!page)
        throw new LyraError(
          "failed",
          say`${account.url} is not a WebDAV folder (HTTP ${status}). Check the URL's path.`,
        );
      for (const resource of page) found.set(resource.href, resource);
      next = depth === "1" ? nextPage(headers.get("link"), url) : undefined;
      if (!next) return present(path, [...found.values()]);
      if (seen.has(next) || seen.add(next).size > MOST_PAGES) throw listingTooLarge(path);
    }
  }

  /** The link keeps its path and query, but the login goes only to the account's own address. */
  function nextPage(header: string | null, base: string): string | undefined {
    const link = URL.parse(/<([^>]*)>[^<]*;\s*rel="?next\b/i.exec(header ?? "")?.[1] ?? "//", base);
    return link ? origin + link.pathname + link.search : undefined;
  }

  return {
    concurrency: CONCURRENCY,
    open: async () => "/",
    async stat(path) {
      const [response] = (await properties(path, "0")) ?? [];
      return response && entryOf(path, response);
    },
    async list(folder) {
      const responses = await properties(`${folder}/`, "1");
      if (!responses) throw notFound(folder);
      // Behind a proxy the server may know the folder by another path, so it is told from its entries by being their parent.
      const paths = responses.map(({ href }) => hrefPath(href));
      const parents = new Set([posix.resolve("/", endpoint.path, `.${folder}`), ...paths.map(posix.dirname)]);
      return responses.flatMap((response, index) => {
        const path = paths[index] ?? "";
        const entry = entryOf(posix.join(folder, posix.basename(path)), response);
        return parents.has(path) ? [] : [entry];
      });
    },
    makeFolder: (path) => change("make", `${path}/`, { method: "MKCOL" }),
    async read({ path }, sink, start) {
      const headers = { "Accept-Encoding": "identity", ...(start > 0 && { Range: `bytes=${start}-` }) };
      const reply = await send(path, { method: "GET", headers });
      if (ABSENT.includes(reply.status)) throw notFound(path);
      const isRest = reply.status === 206 && reply.headers.get("content-range")?.startsWith(`bytes ${start}-`);
      if (start > 0 ? isRest : reply.status === 200) return pipeline(reply.body, sink);
      if (reply.ok) reply.body.destroy();
      throw refused("send", path, `${reply.status} ${reply.statusText}`);
    },
    async write(path, source, { size, modified }) {
      const headers = {
        "Content-Length": String(size),
        "Content-Type": "application/octet-stream",
        // WebDAV has no way to set a time. This is ownCloud's, which Nextcloud, rclone and others took up.
        // Nextcloud refuses a time on the first day of 1970.
        ...(modified && modified > 86_401_000 && { "X-OC-Mtime": String(Math.floor(modified / 1000)) }),
      };
      await Promise.all([finished(source), change("store", path, { method: "PUT", headers, data: source })]);
    },
    rename: (from, to, replace) =>
      change("rename", from, { method: "MOVE", headers: { Destination: urlOf(to), Overwrite: replace ? "T" : "F" } }),
    remove: (path) => change("delete", path, { method: "DELETE" }),
    traffic: agents.traffic,
    close() {
      closed.abort();
      agents.close();
    },
  };
}
