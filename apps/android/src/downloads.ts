// A player or a download manager cannot send a token, so each file gets a secret address of its own for a while.

import { randomBytes } from "node:crypto";
import fs from "node:fs";
import { Readable } from "node:stream";
import type { AppTokens } from "@lyra/runtime";
import { LyraError, say } from "@lyra/tool-schemas";
import { getMimeType } from "hono/utils/mime";

const KEPT_MS = 3_600_000;
const MOST_LINKS = 200;

export interface Download {
  /** A path on this server, good until an hour after its last use. */
  url: string;
  name: string;
  type: string;
  size: number;
}

export interface Downloads {
  /** A link to a file that the caller has found the owner may have. */
  offer(file: string, name: string): Promise<Download>;
  /** The file, or the range of it that a player asks for. */
  serve(ticket: string, request: Request): Promise<Response>;
}

const identity = ({ dev, ino }: fs.Stats): string => `${dev} ${ino}`;

/** The first and last byte that a Range header asks for. Any form but one range means the whole file. */
function rangeOf(header: string | null, size: number): [start: number, end: number] | undefined {
  const [, from, to] = /^bytes=(\d*)-(\d*)$/.exec(header ?? "") ?? [];
  if (from) return [Number(from), Math.min(to ? Number(to) : size, size - 1)];
  return to ? [Math.max(size - Number(to), 0), size - 1] : undefined;
}

export function createDownloads(tokens: AppTokens): Downloads {
  const links = new Map<string, { file: string; name: string; identity: string; owner: string; used: number }>();
  const gone = (): never => {
    throw new LyraError("not_found", say`This link is no longer good. Open the file again in the app.`);
  };
  return {
    async offer(file, name) {
      const stats = await fs.promises.stat(file);
      const ticket = randomBytes(24).toString("base64url");
      links.set(ticket, { file, name, identity: identity(stats), owner: tokens.own(), used: Date.now() });
      for (const old of [...links.keys()].slice(0, -MOST_LINKS)) links.delete(old);
      const type = getMimeType(name.toLowerCase())?.split(";")[0] ?? "application/octet-stream";
      return { url: `/download/${ticket}`, name, type, size: stats.size };
    },
    async serve(ticket, request) {
      const link = links.get(ticket);
      // Signing out everywhere withdraws the links too.
      if (!link || Date.now() - link.used > KEPT_MS || link.owner !== tokens.own()) return gone();
      link.used = Date.now();
      const handle = await fs.promises.open(link.file, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK).catch(gone);
      const stats = await handle.stat();
      // What has taken the file's place since, such as a link to elsewhere, was never checked.
      const same = identity(stats) === link.identity && stats.isFile();
      const range = rangeOf(request.headers.get("range"), stats.size);
      const [start, end] = range ?? [0, stats.size - 1];
      const bodiless = !same || start > end || request.method === "HEAD";
      if (bodiless) await handle.close();
      if (!same) return gone();
      if (range && start > end) {
        return new Response(null, { status: 416, headers: { "Content-Range": `bytes */${stats.size}` } });
      }
      const encoded = encodeURIComponent(link.name.toWellFormed()).replace(
        /['()*]/g,
        (c) => `%${c.charCodeAt(0).toString(16)}`,
      );
      return new Response(
        bodiless ? null : (Readable.toWeb(handle.createReadStream({ start, end })) as ReadableStream),
        {
          status: range ? 206 : 200,
          headers: {
            // Bare bytes, which no browser takes for a page or a script of this origin.
            "Content-Type": "application/octet-stream",
            "Content-Disposition": `attachment; filename*=UTF-8''${encoded}`,
            "Content-Length": String(end - start + 1),
            "Accept-Ranges": "bytes",
            ...(range && { "Content-Range": `bytes ${start}-${end}/${stats.size}` }),
          },
        },
      );
    },
  };
}
