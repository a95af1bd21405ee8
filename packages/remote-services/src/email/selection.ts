// The messages that one call names, and how a card shows them.
import { clip, escapeLine } from "@lyra/platform";
import { joined, LyraError, type Plan, say, type Text, type WordedPreview, type Words } from "@lyra/tool-schemas";
import type { FetchMessageObject, FetchQueryObject, MailboxObject } from "imapflow";
import { fetchUids } from "./fetch.ts";
import { IDENTITY, type KnownMessage, know, namesOf } from "./identity.ts";
import type { Imap } from "./imap.ts";
import { decodeEnvelopes } from "./undeclared-charset.ts";

const SHORT_LIST = 12;
const MOST_SENDERS = 8;
/** A server is silent while it changes many messages. */
export const PATIENCE = { patience: (): number => 6 };

type Named = Pick<KnownMessage, "from" | "subject">;

export interface Selection {
  folder: string;
  validity: bigint;
  messages: (KnownMessage & { uid: number })[];
  /** The uids that were named, and that the folder does not hold. */
  absent: number[];
}

const someOf = (uids: number[]): string => clip(uids.join(", "), 200);

export async function select(imap: Imap, path: string, uids: number[]): Promise<Selection> {
  const { uidValidity } = await imap.client.mailboxOpen(path, { readOnly: true });
  const fetched = await fetchUids(imap, uids, IDENTITY);
  if (fetched.length === 0)
    throw new LyraError(
      "not_found",
      `There is no message ${someOf(uids)} in ${path}. Check the folder, or list it again.`,
    );
  const known = fetched.map((message) => ({ message, identity: know(message) }));
  await decodeEnvelopes(imap, fetched);
  const messages = known.map(({ message, identity }) => ({ ...identity, ...namesOf(message), uid: message.uid }));
  const there = new Set(messages.map(({ uid }) => uid));
  return { folder: path, validity: uidValidity, messages, absent: [...new Set(uids)].filter((uid) => !there.has(uid)) };
}

/** Opens the folder for the change, and gives each message as it is now. Throws unless all are as they were shown. */
export async function confirm(
  imap: Imap,
  { folder, validity, messages }: Selection,
  query: FetchQueryObject,
): Promise<{ open: MailboxObject; now: Map<KnownMessage, FetchMessageObject> }> {
  const open = await openForChange(imap, folder);
  if (open.uidValidity !== validity)
    throw new LyraError("conflict", say`The messages in ${folder} were renumbered meanwhile. List them again.`);
  const uids = messages.map(({ uid }) => uid);
  const byUid = new Map((await fetchUids(imap, uids, query)).map((message) => [message.uid, message]));
  const now = new Map<KnownMessage, FetchMessageObject>();
  for (const message of messages) {
    const there = byUid.get(message.uid);
    if (there) now.set(message, there);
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

const senderOf = ({ from }: Named): Text => (from ? escapeLine(from) : say`an unknown sender`);

export const nameOne = (message: Named): Words => say`"${escapeLine(message.subject)}" from ${senderOf(message)}`;

/** One message by its name, and more by their number. */
export const nameAll = (messages: Named[]): Words =>
  messages.length === 1 && messages[0] ? nameOne(messages[0]) : say`${messages.length} messages`;

/** Every sender and subject, newest first. A long list is first summed up by sender. */
export function previewOf({ messages, absent, folder }: Selection, notes: Words[] = []): WordedPreview | undefined {
  const head: Text[] = [...notes];
  if (absent.length > 0) head.push(say`Left out, as ${escapeLine(folder)} has no such uid: ${someOf(absent)}`);
  const items = messages.length > 1 ? messages.toReversed().map(nameOne) : [];
  if (head.length + items.length === 0) return undefined;
  const isLong = items.length > SHORT_LIST;
  if (isLong) {
    const senders = [...Map.groupBy(messages, ({ from }) => from.toLowerCase())].sort(
      ([, a], [, b]) => b.length - a.length,
    );
    for (const [from, own] of senders.slice(0, MOST_SENDERS))
      head.push(
        say`${own.length} from ${senderOf({ from, subject: "" })}, such as "${escapeLine(own.at(-1)?.subject ?? "")}"`,
      );
    const others = senders.slice(MOST_SENDERS).reduce((sum, [, own]) => sum + own.length, 0);
    if (others > 0) head.push(say`${others} from other senders`);
  }
  const text = joined([joined(head, "\n"), joined(items, "\n")], "\n\n");
  return { kind: "text", text, ...(isLong && { lead: head.length }) };
}

/** For a script whose search found nothing. */
export function planNothing(content: object): Plan {
  return { risk: "safe", summary: "Change no messages", effects: [], run: async () => ({ content }) };
}
