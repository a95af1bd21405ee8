// Gmail's folders are labels. A message can be in several, is in All Mail unless it is in Trash or Spam, and loses every
// label when it goes to one of those two.
import type { FetchMessageObject, ListResponse } from "imapflow";
import type { Imap } from "./imap.ts";
import { unlessRefused } from "./transfer.ts";
import { uidSets } from "./uid-sets.ts";

const SYSTEM_LABELS: Record<string, string> = {
  "\\Inbox": "\\Inbox",
  "\\Sent": "\\Sent",
  "\\Drafts": "\\Draft",
  "\\Flagged": "\\Starred",
};

export const isGmail = ({ client }: Imap): boolean => client.capabilities.has("X-GM-EXT-1");

const isAllMail = ({ specialUse }: ListResponse): boolean => specialUse === "\\All";
const dropsLabels = ({ specialUse }: ListResponse): boolean => specialUse === "\\Trash" || specialUse === "\\Junk";

function labelOf({ path, specialUse = "", flags }: ListResponse): string {
  return SYSTEM_LABELS[specialUse] ?? (flags.has("\\Important") ? "\\Important" : path);
}

/** What an undo must know of a message's labels. */
export interface LabelFacts {
  /** It was in the destination already, so an undo leaves it there too. */
  wasThere?: true;
  /** Those that the move took from it. */
  labels?: string[];
}

export function labelFacts(imap: Imap, message: FetchMessageObject, from: ListResponse, to: ListResponse): LabelFacts {
  if (!isGmail(imap) || dropsLabels(from)) return {};
  const labels = [...(message.labels ?? [])];
  if (dropsLabels(to)) return { labels };
  return isAllMail(to) || labels.includes(labelOf(to)) ? { wasThere: true } : {};
}

/** Whether the move only adds a label. To expunge from All Mail may delete a message, as the account is set. */
export const onlyLabels = (imap: Imap, from: ListResponse, to?: ListResponse): boolean =>
  isGmail(imap) && isAllMail(from) && !(to && dropsLabels(to));

/** Gives messages of the open folder their labels again. */
export async function restoreLabels(imap: Imap, messages: { uid: number; labels?: string[] }[]): Promise<void> {
  const pairs = messages.flatMap(({ uid, labels = [] }) => labels.map((label) => ({ uid, label })));
  for (const [label, own] of Map.groupBy(pairs, ({ label }) => label))
    for (const { set } of uidSets(own.map(({ uid }) => uid)))
      await unlessRefused(imap, () => imap.client.messageFlagsAdd(set, [label], { uid: true, useLabels: true }));
}
