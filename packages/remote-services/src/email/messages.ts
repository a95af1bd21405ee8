import { clip } from "@lyra/platform";
import { LyraError, say, type Words } from "@lyra/tool-schemas";
import type { FetchMessageObject, FetchQueryObject, MessageAddressObject } from "imapflow";
import { readBody } from "./body.ts";
import { openFolder } from "./folders.ts";
import type { Imap } from "./imap.ts";
import { attachmentsOf } from "./parts.ts";
import { decodeEnvelopes, HEADERS } from "./undeclared-charset.ts";

export interface MessageLocation {
  uid: number;
  folder?: string;
  /** The folder's UIDVALIDITY when the message was found. Under another, the uid may mean another message. */
  validity?: bigint;
}

export interface FoundMessage extends FetchMessageObject, Required<MessageLocation> {}

export interface MessageList {
  folder?: string;
  unread_only?: boolean;
  limit?: number;
  query?: string;
  before_uid?: number;
}

const OVERVIEW: FetchQueryObject = { uid: true, envelope: true, flags: true, internalDate: true, bodyStructure: true };
/** The uids of a page go in one command, whose length servers limit. */
const MOST_FOR_SCRIPT = 1000;
const MOST_ATTACHMENTS = 100;

function people(list: MessageAddressObject[] = [], length = 5000): string | undefined {
  const each = list.map(({ name, address }) =>
    name && address ? `${JSON.stringify(name)} <${address}>` : address || name,
  );
  return clip(each.join(", "), length) || undefined;
}

function overview({ uid, envelope = {}, flags, internalDate }: FetchMessageObject): object {
  return {
    uid,
    date: [envelope.date, internalDate].map((date) => new Date(date ?? Number.NaN).toJSON()).find(Boolean),
    from: people(envelope.from, 200),
    to: people(envelope.to, 200),
    subject: clip(envelope.subject ?? "", 300),
    unread: !flags?.has("\\Seen"),
    flagged: flags?.has("\\Flagged") ?? false,
  };
}

/** A message in a few words, for a person who must approve something about it. */
export function nameMessage({ envelope = {} }: FetchMessageObject): Words {
  return say`"${clip(envelope.subject ?? "", 100)}" from ${envelope.from?.[0]?.address ?? say`an unknown sender`}`;
}

/** Opens the folder and looks up one message, without its content. */
export async function findMessage(
  imap: Imap,
  place: MessageLocation,
  options?: { writable: boolean },
): Promise<FoundMessage> {
  const { path, uidValidity } = await openFolder(imap, place.folder, options);
  if (place.validity !== undefined && place.validity !== uidValidity) {
    throw new LyraError("conflict", `The messages in ${path} were renumbered meanwhile. List them again.`);
  }
  const message = await imap.client.fetchOne(String(place.uid), { ...OVERVIEW, headers: HEADERS }, { uid: true });
  if (message) await decodeEnvelopes(imap, [message]);
  if (message) return { ...message, folder: path, validity: uidValidity };
  throw new LyraError("not_found", `There is no message ${place.uid} in ${path}. Check the folder, or list it again.`);
}

/** Fetches the newest page and nothing more, however large the folder. */
export async function listMessages(
  imap: Imap,
  { folder, unread_only, limit, query, before_uid }: MessageList,
  isWhole = false,
): Promise<object> {
  const { path, exists } = await openFolder(imap, folder);
  const size = isWhole ? Math.min(limit ?? MOST_FOR_SCRIPT, MOST_FOR_SCRIPT) : Math.min(limit ?? 20, 100);
  const text = query?.replace(/\s+/g, " ").trim().normalize();
  const filter = {
    ...(unread_only && { seen: false }),
    ...(text && { text }),
    ...(before_uid && { uid: `1:${before_uid}` }),
  };
  let total = exists;
  let page = `${Math.max(1, exists - size + 1)}:${exists}`;
  const filtered = exists > 0 && Object.keys(filter).length > 0;
  if (filtered) {
    const uids = imap.sure(await imap.client.search(filter, { uid: true })).filter((uid) => uid !== before_uid);
    total = uids.length;
    page = uids
      .sort((a, b) => a - b)
      .slice(-size)
      .join(",");
  }
  const fetched = total > 0 ? await imap.client.fetchAll(page, OVERVIEW, { uid: filtered }) : [];
  await decodeEnvelopes(imap, fetched);
  const newestFirst = fetched.filter(({ envelope }) => envelope).sort((a, b) => b.uid - a.uid);
  const messages = newestFirst.map((message) => ({
    ...overview(message),
    attachments: message.bodyStructure ? attachmentsOf(message.bodyStructure).length : 0,
  }));
  const note = `These are the newest ${size} of ${total}. For older ones, pass before_uid: ${newestFirst.at(-1)?.uid}.`;
  return { folder: path, total, messages, ...(total > size && { note }) };
}

export async function readMessage(imap: Imap, place: MessageLocation): Promise<object> {
  const message = await findMessage(imap, place);
  const { folder, envelope = {}, bodyStructure = { type: "text/plain" } } = message;
  const { text, note } = await readBody(imap, message);
  const attachments = attachmentsOf(bodyStructure);
  const more =
    attachments.length > MOST_ATTACHMENTS &&
    `Only ${MOST_ATTACHMENTS} of ${attachments.length} attachments are listed; the ids count on.`;
  const replyTo = people(envelope.replyTo);
  return {
    folder,
    ...overview(message),
    to: people(envelope.to),
    cc: people(envelope.cc),
    bcc: people(envelope.bcc),
    reply_to: replyTo === people(envelope.from) ? undefined : replyTo,
    attachments: attachments.slice(0, MOST_ATTACHMENTS).map((each) => ({ ...each, name: clip(each.name, 255) })),
    text,
    note: [note, more].filter(Boolean).join(" ") || undefined,
  };
}
