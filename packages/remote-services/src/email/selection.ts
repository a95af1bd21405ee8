// The messages that one call names, and how a card shows them.
import { clip, escapeLine } from "@lyra/platform";
import {
  joined,
  LyraError,
  type Plan,
  say,
  type Text,
  type WordedPreview,
  type Words,
  worded,
} from "@lyra/tool-schemas";
import type { FetchMessageObject, FetchQueryObject, MailboxObject } from "imapflow";
import { fetchUids } from "./fetch.ts";
import { IDENTITY, type KnownMessage, know, shownOf } from "./identity.ts";
import type { Imap } from "./imap.ts";
import type { Mailbox } from "./mailbox.ts";
import { hasLeft } from "./transfer.ts";
import { decodeEnvelopes } from "./undeclared-charset.ts";

const SHORT_LIST = 12;
const MOST_SENDERS = 8;
/** A server is silent while it changes many messages. */
export const PATIENCE = { patience: (): number => 6 };

type Named = Pick<KnownMessage, "shown">;

export interface Selection {
  folder: string;
  validity: bigint;
  messages: Required<KnownMessage>[];
  /** The uids that were named, and that the folder does not hold. */
  absent: number[];
}

const someOf = (uids: number[]): string => clip(uids.join(", "), 200);

const renumbered = (path: string): LyraError =>
  new LyraError("conflict", say`The messages in ${path} were renumbered meanwhile. List them again.`);

export async function select({ numbering }: Mailbox, imap: Imap, path: string, uids: number[]): Promise<Selection> {
  const { uidValidity } = await imap.client.mailboxOpen(path, { readOnly: true });
  if (numbering.hasChanged(path, uidValidity)) throw renumbered(path);
  const fetched = (await fetchUids(imap, uids, IDENTITY)).filter((message) => !hasLeft(imap, message));
  if (fetched.length === 0)
    throw new LyraError(
      "not_found",
      `There is no message ${someOf(uids)} in ${path}. Check the folder, or list it again.`,
    );
  const known = fetched.map((message) => ({ message, identity: know(message) }));
  await decodeEnvelopes(imap, fetched);
  const messages = known.map(({ message, identity }) => ({ ...identity, shown: shownOf(message), uid: message.uid }));
  const there = new Set(messages.map(({ uid }) => uid));
  return { folder: path, validity: uidValidity, messages, absent: [...new Set(uids)].filter((uid) => !there.has(uid)) };
}

/** Opens the folder for the change, and gives each message as it is now. Throws unless all are as they were shown. */
export async function confirm(
  imap: Imap,
  { folder, validity, messages }: Selection,
  query?: FetchQueryObject,
): Promise<{ open: MailboxObject; now: Map<KnownMessage, FetchMessageObject> }> {
  const open = await openForChange(imap, folder);
  if (open.uidValidity !== validity) throw renumbered(folder);
  const uids = messages.map(({ uid }) => uid);
  const byUid = new Map(
    (await fetchUids(imap, uids, { ...query, flags: true })).map((message) => [message.uid, message]),
  );
  const now = new Map<KnownMessage, FetchMessageObject>();
  for (const message of messages) {
    const there = byUid.get(message.uid);
    if (there && !hasLeft(imap, there)) now.set(message, there);
  }
  const gone = messages.filter((message) => !now.has(message));
  if (gone.length === 0) return { open, now };
  throw new LyraError(
    "conflict",
    say`Nothing was changed, since ${nameAll(gone)} left ${folder} meanwhile. List it again.`,
  );
}

export async function openForChange({ client }: Imap, path: string): Promise<MailboxObject> {
  const open = await client.mailboxOpen(path);
  if (open.readOnly) throw new LyraError("failed", say`The server lets nothing in ${path} be changed.`);
  return open;
}

const senderOf = (from: string): Text => (from ? escapeLine(from) : say`an unknown sender`);

export const nameOne = ({ shown }: Named): Words =>
  shown ? say`"${escapeLine(shown.subject)}" from ${senderOf(shown.from)}` : say`a message`;

/** A line for each, newest first, unless a summary has named the only one. */
export const nameEach = (messages: Named[]): Words[] =>
  messages.length > 1 ? messages.flatMap((message) => (message.shown ? nameOne(message) : [])).reverse() : [];

/** One message by its name, and more by their number. */
export const nameAll = (messages: Named[]): Words =>
  messages.length === 1 && messages[0] ? nameOne(messages[0]) : say`${messages.length} messages`;

/** Every sender and subject, newest first. A long list is first summed up by sender. */
export function previewOf({ messages, absent, folder }: Selection, notes: Words[] = []): WordedPreview | undefined {
  const head: Text[] = [...notes];
  if (absent.length > 0) head.push(say`Left out, as ${escapeLine(folder)} has no such uid: ${someOf(absent)}`);
  const items = nameEach(messages);
  if (head.length + items.length === 0) return undefined;
  const isLong = items.length > SHORT_LIST;
  if (isLong) {
    const senders = [...Map.groupBy(messages, ({ shown }) => shown.from.toLowerCase())].sort(
      ([, a], [, b]) => b.length - a.length,
    );
    for (const [from, own] of senders.slice(0, MOST_SENDERS))
      head.push(say`${own.length} from ${senderOf(from)}, such as "${escapeLine(own.at(-1)?.shown.subject ?? "")}"`);
    const others = senders.slice(MOST_SENDERS).reduce((sum, [, own]) => sum + own.length, 0);
    if (others > 0) head.push(say`${others} from other senders`);
  }
  const text = joined([joined(head, "\n"), joined(items, "\n")], "\n\n");
  return { kind: "text", text, ...(isLong && { lead: head.length }) };
}

/** For a script whose search found nothing. */
export function planNothing(content: object): Plan {
  return worded({ risk: "safe", summary: say`Change no messages`, effects: [], run: async () => ({ content }) });
}
