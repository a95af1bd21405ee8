// The commands that move messages out of the open folder, on a server with or without MOVE and UIDPLUS.
import { LyraError, say, type ToolContext } from "@lyra/tool-schemas";
import type { FetchMessageObject } from "imapflow";
import type { Imap } from "./imap.ts";
import { uidSets } from "./uid-sets.ts";

const AT_ONCE = 500;
const DELETED = ["\\Deleted"];
const BY_UID = { uid: true, silent: true };

export const supports = ({ client }: Imap, name: "MOVE" | "UIDPLUS"): boolean =>
  client.capabilities.has(name) || (client.capabilities.has("IMAP4rev2") && !client.capabilities.has("IMAP4rev1"));

/**
 * Such a server has only a bare EXPUNGE, which also takes what another program has marked deleted, even a moment before.
 * So it is never sent, and what leaves a folder stays there with that mark.
 */
export const onlyMarks = (imap: Imap): boolean => !supports(imap, "MOVE") && !supports(imap, "UIDPLUS");

export const isMarkedDeleted = ({ flags }: FetchMessageObject): boolean => !!flags?.has("\\Deleted");

/** Whether the message counts as gone from its folder, although the server still has it there. */
export const hasLeft = (imap: Imap, message: FetchMessageObject): boolean =>
  onlyMarks(imap) && isMarkedDeleted(message);

export async function markDeleted(imap: Imap, uids: Iterable<number>, on: boolean): Promise<void> {
  for (const { set } of uidSets(uids))
    await unlessRefused(imap, () => imap.client[on ? "messageFlagsAdd" : "messageFlagsRemove"](set, DELETED, BY_UID));
}

/** Removes these messages and no others. Where the server cannot, they are only marked. */
export async function remove(imap: Imap, uids: number[]): Promise<void> {
  if (!supports(imap, "UIDPLUS")) return markDeleted(imap, uids, true);
  for (const { set } of uidSets(uids)) await unlessRefused(imap, () => imap.client.messageDelete(set, BY_UID));
}

export class FolderChanged extends LyraError {
  constructor() {
    super("conflict", say`Another program took a message out of the folder just then.`, {
      instruction: "List it again.",
    });
  }
}

/**
 * The library takes "NO Some of the requested messages no longer exist" for a yes, whatever the command. After a COPY
 * it means that none was copied, so removing the originals would lose them all. After a STORE, any may be as it was.
 */
export async function unlessRefused<Result>(
  { client, sure }: Imap,
  command: () => Promise<Result | false>,
): Promise<Result> {
  let isRefused = false;
  function note({ response }: { response: string }): void {
    isRefused ||= response.toUpperCase() !== "OK";
  }
  client.on("response", note);
  const result = sure(await command().finally(() => client.off("response", note)));
  if (isRefused) throw new FolderChanged();
  return result;
}

/** Gives each message's new uid, where the server tells. Those in `copied` stay in the open folder too. */
export async function transfer(
  imap: Imap,
  { uids, copied, to }: { uids: number[]; copied: Set<number>; to: string },
  progress: ToolContext["progress"],
): Promise<Map<number, number>> {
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
    const command = moves ? "messageMove" : "messageCopy";
    const { uidMap = [] } = await unlessRefused(imap, () => imap.client[command](lot.set, to, BY_UID));
    for (const [old, uid] of uidMap) arrived.set(old, uid);
    if (!moves && !lot.stays) await remove(imap, lot.uids);
    done += lot.uids.length;
  }
  progress({ done, total: uids.length });
  return arrived;
}
