import type { FetchMessageObject, FetchQueryObject } from "imapflow";
import type { Imap } from "./imap.ts";
import { uidSets } from "./uid-sets.ts";

/** Fetches those of `uids` that the open folder holds. A server's unasked news of other messages is left out. */
export async function fetchUids(
  { client }: Imap,
  uids: number[],
  query: FetchQueryObject,
  onEach?: () => void,
): Promise<FetchMessageObject[]> {
  const wanted = new Set(uids);
  const found = new Map<number, FetchMessageObject>();
  for (const { set } of uidSets(uids)) {
    for await (const message of client.fetch(set, { ...query, uid: true }, { uid: true })) {
      if (!wanted.has(message.uid)) continue;
      if (!found.has(message.uid)) onEach?.();
      found.set(message.uid, { ...found.get(message.uid), ...message });
    }
  }
  return [...found.values()].sort((a, b) => a.uid - b.uid);
}
