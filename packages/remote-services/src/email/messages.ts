import { clip, formatInstant } from "@lyra/platform";
import { LyraError, say, type Words } from "@lyra/tool-schemas";
import type { FetchMessageObject, FetchQueryObject, MessageAddressObject } from "imapflow";
import { readBody } from "./body.ts";
import { openFolder } from "./folders.ts";
import type { Imap } from "./imap.ts";
import { attachmentsOf } from "./parts.ts";
import { dateOf } from "./search.ts";
import { decodeEnvelopes, HEADERS } from "./undeclared-charset.ts";

export interface MessageLocation {
  uid: number;
  folder?: string;
  /** The folder's UIDVALIDITY when the message was found. Under another, the uid may mean another message. */
  validity?: bigint;
}

export interface FoundMessage extends FetchMessageObject, Required<MessageLocation> {}

export const OVERVIEW: FetchQueryObject = {
  uid: true,
  envelope: true,
  flags: true,
  internalDate: true,
  bodyStructure: true,
};
const MOST_ATTACHMENTS = 100;

/** What spares a model's context is not cut for a script. */
const cut = (text: string, length: number, isWhole: boolean): string => (isWhole ? text : clip(text, length));

function people(list: MessageAddressObject[] = [], isWhole: boolean, length = 5000): string | undefined {
  const each = list.map(({ name, address }) =>
    name && address ? `${JSON.stringify(name)} <${address}>` : address || name,
  );
  return cut(each.join(", "), length, isWhole) || undefined;
}

export function overview(message: FetchMessageObject, isWhole: boolean): object {
  const { uid, envelope = {}, flags } = message;
  const date = dateOf(message);
  return {
    uid,
    date: date && formatInstant(date),
    from: people(envelope.from, isWhole, 200),
    to: people(envelope.to, isWhole, 200),
    subject: cut(envelope.subject ?? "", 300, isWhole),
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
    throw new LyraError("conflict", say`The messages in ${path} were renumbered meanwhile. List them again.`);
  }
  const message = await imap.client.fetchOne(String(place.uid), { ...OVERVIEW, headers: HEADERS }, { uid: true });
  if (message) await decodeEnvelopes(imap, [message]);
  if (message) return { ...message, folder: path, validity: uidValidity };
  throw new LyraError("not_found", `There is no message ${place.uid} in ${path}. Check the folder, or list it again.`);
}

export async function readMessage(imap: Imap, place: MessageLocation, isWhole = false): Promise<object> {
  const message = await findMessage(imap, place);
  const { folder, envelope = {}, bodyStructure = { type: "text/plain" } } = message;
  const { text, note } = await readBody(imap, message, isWhole);
  const attachments = attachmentsOf(bodyStructure);
  const more =
    !isWhole &&
    attachments.length > MOST_ATTACHMENTS &&
    `Only ${MOST_ATTACHMENTS} of ${attachments.length} attachments are listed; the ids count on.`;
  const replyTo = people(envelope.replyTo, isWhole);
  return {
    folder,
    ...overview(message, isWhole),
    to: people(envelope.to, isWhole),
    cc: people(envelope.cc, isWhole),
    bcc: people(envelope.bcc, isWhole),
    reply_to: replyTo === people(envelope.from, isWhole) ? undefined : replyTo,
    attachments: attachments
      .slice(0, isWhole ? undefined : MOST_ATTACHMENTS)
      .map((each) => ({ ...each, name: clip(each.name, 255) })),
    text,
    note: [note, more].filter(Boolean).join(" ") || undefined,
  };
}
