import { createHash } from "node:crypto";

const LONGEST_NAME = 64;
const LONGEST_SERVER_NAME = 24;

const plain = (name: string): string => name.replace(/[^\w-]+/g, "_");

function withHash(readable: string, name: string, length: number): string {
  const hash = createHash("sha256").update(name).digest("hex").slice(0, 8);
  return `${readable.slice(0, length - hash.length - 1)}-${hash}`;
}

/** `mcp__<server>`. The server's part holds no `__` and ends in no `_`, so no two servers' tools can share a name. */
export function familyName(server: string): string {
  const readable = plain(server).replace(/_+/g, "_").replace(/^_|_$/g, "");
  const fits = readable === server && server.length <= LONGEST_SERVER_NAME;
  return `mcp__${fits ? server : withHash(readable, server, LONGEST_SERVER_NAME)}`;
}

/**
 * Maps a name that every provider accepts to each of `names`, in their order. One that is acceptable stays as it is,
 * and a hash tells apart those that would be too long or alike.
 */
export function safeNames(names: string[], prefix = ""): Map<string, string> {
  const length = LONGEST_NAME - prefix.length;
  const alike = Map.groupBy(names, plain);
  return new Map(
    names.map((name) => {
      const readable = plain(name);
      const distinct = readable === name || alike.get(readable)?.length === 1;
      const fits = distinct && readable !== "" && readable.length <= length;
      return [prefix + (fits ? readable : withHash(readable, name, length)), name];
    }),
  );
}
