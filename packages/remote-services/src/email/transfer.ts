// The commands that move messages out of the open folder, on a server with or without MOVE and UIDPLUS.
import { LyraError, say, type ToolContext } from "@lyra/tool-schemas";
import type { Imap } from "./imap.ts";
import { uidSets } from "./uid-sets.ts";

const AT_ONCE = 500;
const DELETED = ["\\Deleted"];
const BY_UID = { uid: true, silent: true };
const MOST_LOOKS = 3;

const supports = ({ client }: Imap, name: "MOVE" | "UIDPLUS"): boolean =>
  client.capabilities.has(name) || (client.capabilities.has("IMAP4rev2") && !client.capabilities.has("IMAP4rev1"));

export async function markDeleted({ client, sure }: Imap, uids: Iterable<number>, on: boolean): Promise<void> {
  for (const { set } of uidSets(uids))
    sure(await client[on ? "messageFlagsAdd" : "messageFlagsRemove"](set, DELETED, BY_UID));
}

/**
 * Removes these messages and no others. Without UIDPLUS, EXPUNGE takes all that are marked deleted, so the marks that
 * another program has set are lifted for that moment, as RFC 4315 advises.
 */
export async function expunge(imap: Imap, uids: number[]): Promise<void> {
  const { client, sure } = imap;
  if (uids.length === 0) return;
  if (supports(imap, "UIDPLUS")) {
    for (const { set } of uidSets(uids)) sure(await client.messageDelete(set, BY_UID));
    return;
  }
  await markDeleted(imap, uids, true);
  const own = new Set(uids);
  const spared = new Set<number>();
  try {
    for (let look = 0; look < MOST_LOOKS; look++) {
      const others = sure(await client.search({ deleted: true }, BY_UID)).filter((uid) => !own.has(uid));
      // The library has no bare EXPUNGE: it marks what it is given first.
      if (others.length === 0) return void sure(await client.messageDelete(String(uids[0]), BY_UID));
      for (const uid of others) spared.add(uid);
      await markDeleted(imap, others, false);
    }
    throw new LyraError("conflict", say`Another program is deleting messages in this folder, so none was removed.`);
  } finally {
    if (client.usable) await markDeleted(imap, spared, true);
  }
}

/** Gives each message's new uid, where the server tells. Those in `copied` stay in the open folder too. */
export async function transfer(
  imap: Imap,
  { uids, copied, to }: { uids: number[]; copied: Set<number>; to: string },
  progress: ToolContext["progress"],
): Promise<Map<number, number>> {
  const { client, sure } = imap;
  const arrived = new Map<number, number>();
  const leaving = uids.filter((uid) => !copied.has(uid));
  const lots = [
    ...uidSets(leaving, AT_ONCE).map((lot) => ({ ...lot, stays: false })),
    ...uidSets(copied, AT_ONCE).map((lot) => ({ ...lot, stays: true })),
  ];
  let done = 0;
  for (const lot of lots) {
    progress({ done, total: uids.length });
    // The library's own stand-in for MOVE would expunge what others have marked.
    const moves = !lot.stays && supports(imap, "MOVE");
    const { uidMap = [] } = sure(await client[moves ? "messageMove" : "messageCopy"](lot.set, to, BY_UID));
    for (const [old, uid] of uidMap) arrived.set(old, uid);
    if (!moves && !lot.stays) await expunge(imap, lot.uids);
    done += lot.uids.length;
  }
  progress({ done, total: uids.length });
  return arrived;
}
