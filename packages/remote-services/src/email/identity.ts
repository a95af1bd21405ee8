// Knows a message again when its uid has changed, as it does with every move.
import { createHash } from "node:crypto";
import { clip } from "@lyra/platform";
import type { FetchMessageObject, FetchQueryObject, MailboxObject } from "imapflow";
import { fetchUids } from "./fetch.ts";
import type { Imap } from "./imap.ts";
import { hasLeft } from "./transfer.ts";

export const IDENTITY: FetchQueryObject = { envelope: true, size: true, internalDate: true, flags: true };

/** A message as an undo record keeps it. */
export interface KnownMessage {
  /** In the folder where it was last seen, if the server told. */
  uid?: number;
  key: string;
  size: number;
  /** Undo erases it when its conversation is deleted. */
  shown?: { from: string; subject: string };
}

/** A folder at one moment. Whatever comes into it later has a uid of at least `next`, while `validity` holds. */
export interface FolderMark {
  path: string;
  validity: string;
  /** 0 where the server does not tell, as NetEase does not. */
  next: number;
}

export function markOf(folder: { path: string; uidValidity?: bigint; uidNext?: number }): FolderMark {
  return { path: folder.path, validity: String(folder.uidValidity), next: folder.uidNext ?? 0 };
}

/**
 * A Message-ID alone will not do: it may be missing, or be the same on several. Call it before envelopes are mended.
 * Undo records store it, so it must stay the same in every later version.
 */
export function keyOf({ envelope = {}, size, internalDate }: FetchMessageObject): string {
  const { messageId, date, from, to, subject } = envelope;
  const addresses = [from, to].map((list = []) => list.map(({ address }) => address));
  const facts = [messageId || internalDate, date, addresses, subject, size];
  return createHash("sha256").update(JSON.stringify(facts)).digest("base64url").slice(0, 22);
}

export function shownOf({ envelope = {} }: FetchMessageObject): NonNullable<KnownMessage["shown"]> {
  return { from: clip(envelope.from?.[0]?.address ?? "", 100), subject: clip(envelope.subject ?? "", 100) };
}

export function know(message: FetchMessageObject): KnownMessage {
  return { uid: message.uid, key: keyOf(message), size: message.size ?? 0 };
}

/**
 * Finds messages in the open folder: by uid while that holds, and else among those that came since `mark`, where no
 * older twin can be taken for one. Each is found at most once.
 */
export async function locate<Message extends KnownMessage>(
  imap: Imap,
  open: MailboxObject,
  mark: FolderMark,
  messages: Message[],
  query: FetchQueryObject = IDENTITY,
): Promise<Map<Message, FetchMessageObject>> {
  const found = new Map<Message, FetchMessageObject>();
  if (open.exists === 0) return found;
  const fetchPresent = async (uids: number[]): Promise<FetchMessageObject[]> =>
    (await fetchUids(imap, uids, query)).filter((message) => !hasLeft(imap, message));
  const isSameNumbering = String(open.uidValidity) === mark.validity;
  const uids = isSameNumbering ? messages.flatMap(({ uid }) => uid ?? []) : [];
  const byUid = new Map((await fetchPresent(uids)).map((each) => [each.uid, each]));
  for (const message of messages) {
    const there = byUid.get(message.uid ?? 0);
    if (there && keyOf(there) === message.key) found.set(message, there);
  }
  const rest = messages.filter((message) => !found.has(message));
  if (rest.length === 0) return found;

  // Sizes first, so that a large folder's envelopes are not all fetched.
  const first = (isSameNumbering && mark.next) || 1;
  const sizes = new Set(rest.map(({ size }) => size));
  const taken = new Set([...found.values()].map(({ uid }) => uid));
  const candidates: number[] = [];
  for await (const { uid, size = 0 } of imap.client.fetch(`${first}:*`, { uid: true, size: true }, { uid: true }))
    if (uid >= first && sizes.has(size) && !taken.has(uid)) candidates.push(uid);
  const byKey = Map.groupBy(await fetchPresent(candidates), keyOf);
  for (const message of rest.toReversed()) {
    const there = byKey.get(message.key)?.pop();
    if (there) found.set(message, there);
  }
  return found;
}
