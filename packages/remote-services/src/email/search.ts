// A server's search only narrows: it takes `bo@a.org` for `jimbo@a.org`, and reads days in the sender's time zone.
import { LyraError } from "@lyra/tool-schemas";
import type { FetchMessageObject, SearchObject } from "imapflow";
import { fetchUids } from "./fetch.ts";
import type { Imap } from "./imap.ts";
import { isFrom, senderSearchText } from "./sender.ts";
import { onlyMarks } from "./transfer.ts";

export interface MessageFilter {
  unread_only?: boolean;
  query?: string;
  from?: string;
  since?: string;
  before?: string;
  before_uid?: number;
}

// More than any two time zones differ by.
const MARGIN_MS = 2 * 86_400_000;

const oneLine = (text?: string): string | undefined => text?.replace(/\s+/g, " ").trim().normalize() || undefined;

/** A day starts at midnight on this device. */
function parseTime(field: string, typed?: string): number | undefined {
  if (!typed?.trim()) return undefined;
  const [, year, month = "", day = "", clock = "00:00"] =
    /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:[T ](\d\d:.+))?$/.exec(typed.trim()) ?? [];
  const time = Date.parse(`${year}-${month.padStart(2, "0")}-${day.padStart(2, "0")}T${clock}`);
  const exists = new Date(Number(year), Number(month) - 1, Number(day)).getDate() === Number(day);
  if (exists && !Number.isNaN(time)) return time;
  throw new LyraError("bad_arguments", `${field} must be a date such as 2026-03-08.`, { field });
}

/** When it was written, or if it does not say, when it arrived. */
export function dateOf({ envelope, internalDate }: FetchMessageObject): Date | undefined {
  return [envelope?.date, internalDate].map((date) => new Date(date ?? Number.NaN)).find((date) => date.toJSON());
}

/** The uids in the open folder that fit, in rising order, or nothing if the filter is empty. */
export async function searchMessages(imap: Imap, filter: MessageFilter): Promise<number[] | undefined> {
  const { unread_only, before_uid } = filter;
  const text = oneLine(filter.query);
  const from = oneLine(filter.from);
  const since = parseTime("since", filter.since);
  const before = parseTime("before", filter.before);
  const isDated = since !== undefined || before !== undefined;
  const terms: SearchObject = {
    ...(unread_only && { seen: false }),
    ...(text && { text }),
    ...(from && { from: senderSearchText(from) }),
    ...(onlyMarks(imap) && { deleted: false }),
    ...(before_uid && { uid: `1:${before_uid}` }),
  };
  if (!isDated && Object.keys(terms).length === 0) return undefined;
  if (imap.client.mailbox && imap.client.mailbox.exists === 0) return [];

  function period(margin: number): { sent: SearchObject; arrived: SearchObject } {
    const start = since === undefined ? undefined : new Date(since - margin);
    const end = before === undefined ? undefined : new Date(before + margin);
    return {
      sent: { ...(start && { sentSince: start }), ...(end && { sentBefore: end }) },
      arrived: { ...(start && { since: start }), ...(end && { before: end }) },
    };
  }
  const search = async (more?: SearchObject): Promise<number[]> =>
    imap.sure(await imap.client.search({ ...terms, ...more }, { uid: true })).filter((uid) => uid !== before_uid);

  const wide = period(MARGIN_MS);
  const candidates = (await search(isDated ? { or: [wide.sent, wide.arrived] } : {})).sort((a, b) => a - b);
  if (!from && !isDated) return candidates;

  const narrow = period(-MARGIN_MS);
  const fitting = new Set(from ? [] : await search({ ...narrow.sent, ...narrow.arrived }));
  const doubtful = candidates.filter((uid) => !fitting.has(uid));
  for (const message of await fetchUids(imap, doubtful, { envelope: true, internalDate: true })) {
    const time = dateOf(message)?.getTime() ?? 0;
    const isWanted = !from || message.envelope?.from?.some((sender) => isFrom(from, sender));
    if (isWanted && time >= (since ?? time) && (before === undefined || time < before)) fitting.add(message.uid);
  }
  return candidates.filter((uid) => fitting.has(uid));
}
