import type { Arrival, EventSource, RecordedStep, StepLog } from "@lyra/tool-schemas";
import type { FetchMessageObject, MailboxObject } from "imapflow";
import { type AccountSource, type ConnectOptions, findLogin } from "../account.ts";
import { type HeldFolder, holdFolder } from "./held-folder.ts";
import { IDENTITY, know } from "./identity.ts";
import type { Imap } from "./imap.ts";
import type { MoveStep } from "./move-back.ts";
import { isFrom } from "./sender.ts";

/** Often enough that no router forgets the connection, and that one which died in silence is soon found out. */
const RECHECK_MS = 4 * 60_000;
const MOST_REMEMBERED = 2000;
/** How far the server's clock may be behind, and how long a message may take to be filed. */
const CLOCK_SLACK_MS = 24 * 3_600_000;
const QUERY = { ...IDENTITY, uid: true, headers: ["auto-submitted", "authentication-results"] };

export interface MailCursor {
  validity: string;
  /** No message with a lower uid is new. */
  next: number;
  /** When it last moved. */
  checked: number;
  /** When watching began, or else the time of the newest message that is no longer in `seen`. */
  since: number;
  /** The latest messages with their times, known again when they come back under another uid. */
  seen: [key: string, time: number][];
}

export interface MailFilter {
  account_id: string;
  folder?: string;
  /** A whole address, a domain with those below it, or else a part of the sender's name or address. */
  from?: string;
}

/** The account's server found `From` to be forged, and no forwarder vouches for it. Its verdict is the first. */
function isForged(headers: string): boolean {
  const verdict = /^authentication-results:.*(\r?\n[ \t].*)*/im.exec(headers)?.[0].replace(/\([^()]*\)/g, "") ?? "";
  return /;\s*dmarc=fail\b/i.test(verdict) && !/;\s*arc=pass\b/i.test(verdict);
}

function isWanted({ envelope, headers }: FetchMessageObject, from?: string): boolean {
  // To answer an absence note or a bounce would start an exchange with no end (RFC 3834).
  if (!from) return !/auto-replied/i.test(`${headers}`);
  // With two senders, a server may have checked only the other.
  const senders = envelope?.from ?? [];
  return senders.length > 0 && senders.every((one) => isFrom(from, one)) && !isForged(`${headers}`);
}

const timeOf = ({ internalDate }: FetchMessageObject): number => new Date(internalDate ?? Date.now()).getTime();

/** The same message may be delivered twice, and a move keeps the time of each. */
const keyOf = (message: FetchMessageObject): string => `${know(message).key} ${timeOf(message)}`;

/** For a message, the recorded move that brought it into the open folder, if one did. */
function movesInto(
  { path }: MailboxObject,
  account: string,
  recorded: RecordedStep[],
): (message: FetchMessageObject) => RecordedStep | undefined {
  const moves = recorded.flatMap((record) => {
    const step = record.step.data as MoveStep;
    if (record.step.kind !== "email-move" || step.account !== account || step.to.path !== path) return [];
    return { record, next: step.to.next, keys: new Set(step.messages.map(({ key }) => key)) };
  });
  return (message) => moves.find(({ next, keys }) => message.uid >= next && keys.has(know(message).key))?.record;
}

/** The messages that the cursor has not passed. Without one, or under new uids, those of the time that it covers. */
async function fetchUnpassed(imap: Imap, since: number, next?: number): Promise<FetchMessageObject[]> {
  const { client, sure } = imap;
  const wanted = next ? { uid: `${next}:*` } : { since: new Date(since - 2 * CLOCK_SLACK_MS) };
  // `*` stands for the last message, even if its uid is lower.
  const uids = sure(await client.search(wanted, { uid: true })).filter((uid) => uid >= (next ?? 0));
  if (uids.length === 0) return [];
  const range = `${uids.reduce((a, b) => Math.min(a, b))}:${uids.reduce((a, b) => Math.max(a, b))}`;
  const messages = await client.fetchAll(range, QUERY, { uid: true });
  return messages.filter(({ envelope }) => envelope).sort((a, b) => a.uid - b.uid);
}

/** NetEase's servers give no UIDNEXT. */
async function nextUid({ client }: Imap, { uidNext, exists }: MailboxObject): Promise<number> {
  if (uidNext) return uidNext;
  const last = exists > 0 && (await client.fetchOne("*", { uid: true }));
  return last ? last.uid + 1 : 1;
}

async function check(
  imap: Imap,
  filter: MailFilter,
  cursor?: MailCursor,
  undo?: StepLog,
): Promise<[MailCursor, Arrival[]]> {
  const checked = Date.now();
  // A search sees only the messages that the server has announced.
  await imap.client.noop();
  const mailbox = imap.sure(imap.client.mailbox);
  const validity = String(mailbox.uidValidity);
  const isSameFolder = cursor?.validity === validity;
  // Asked first, so that nothing can slip in between the messages and this.
  const least = isSameFolder ? cursor.next : await nextUid(imap, mailbox);
  let since = cursor?.since ?? Date.now() - CLOCK_SLACK_MS;
  const messages = await fetchUnpassed(imap, since, isSameFolder ? least : undefined);
  if (isSameFolder && messages.length === 0) return [cursor, []];

  const seen = new Map(cursor?.seen);
  // Old mail that comes back to the inbox has not arrived. Into another folder, the person may have put it on purpose.
  const oldest = mailbox.path === "INBOX" || !isSameFolder ? since : -Infinity;
  const moveOf = movesInto(mailbox, filter.account_id, (cursor && undo?.since(cursor.checked)) ?? []);
  const found = messages.flatMap((message): Arrival[] => {
    const { uid, headers = "" } = message;
    if (!cursor || seen.has(keyOf(message)) || timeOf(message) <= oldest) return [];
    const move = moveOf(message);
    if (!isWanted(message, filter.from) || move?.isUndo) return [];
    return [{ item: uid, madeBy: move?.conversation ?? /;\s*run="?([\w-]+)/i.exec(`${headers}`)?.[1] }];
  });
  for (const message of messages) seen.set(keyOf(message), timeOf(message));
  const latest = [...seen].sort(([, a], [, b]) => a - b);
  since = Math.max(since, Math.min(latest.at(-MOST_REMEMBERED - 1)?.[1] ?? 0, Date.now() - CLOCK_SLACK_MS));
  const next = Math.max(least, (messages.at(-1)?.uid ?? 0) + 1);
  return [{ validity, next, checked, since, seen: latest.slice(-MOST_REMEMBERED) }, found];
}

/**
 * Makes sources of new mail, as uids. Those that watch the same folder share one connection, which uses IDLE. `undo`
 * tells which messages Lyra moved there.
 */
export function createMailSources(
  accounts: AccountSource,
  { timeoutMs, undo }: Pick<ConnectOptions, "timeoutMs"> & { undo?: StepLog } = {},
): (filter: MailFilter) => EventSource<MailCursor> {
  const folders = new Map<string, HeldFolder>();
  return (filter) => {
    const { account_id, folder = "INBOX" } = filter;
    const key = JSON.stringify([account_id, folder]);
    const held = folders.get(key) ?? holdFolder(() => findLogin(accounts, "email", account_id), folder, timeoutMs);
    folders.set(key, held);
    return {
      watch: held.watch,
      async check(before, signal) {
        const [cursor, found] = await held.use((imap) => check(imap, filter, before, undo), signal);
        return { cursor, found, again: RECHECK_MS };
      },
    };
  };
}
