import { clip } from "@lyra/platform";
import { LyraError } from "@lyra/tool-schemas";
import type { FetchMessageObject } from "imapflow";
import { fetchUids } from "./fetch.ts";
import { openFolder } from "./folders.ts";
import type { Imap } from "./imap.ts";
import type { Mailbox } from "./mailbox.ts";
import { OVERVIEW, overview } from "./messages.ts";
import { attachmentsOf } from "./parts.ts";
import { type MessageFilter, searchMessages } from "./search.ts";
import { fetchSnippets } from "./snippets.ts";
import { decodeEnvelopes } from "./undeclared-charset.ts";

const MOST_FOR_SCRIPT = 10_000;
const LISTED = { ...OVERVIEW, headers: ["list-id", "list-unsubscribe"] };

/** The id of the mailing list that it came from. Many newsletters only offer a way to leave, and go by their sender. */
function listOf({ headers, envelope }: FetchMessageObject): string | undefined {
  const lines = headers?.toString().replace(/\r?\n[ \t]+/g, " ") ?? "";
  const id = /^list-id:(?:.*<)?([^>\r\n]+)/im.exec(lines)?.[1]?.trim();
  if (id) return clip(id, 200);
  return /^list-/im.test(lines) ? clip(envelope?.from?.[0]?.address ?? "unnamed", 200) : undefined;
}

/** Fetches the newest page and nothing more, however large the folder. A script gets all, unless it sets a limit. */
export async function listMessages(
  { context, numbering }: Mailbox,
  imap: Imap,
  { folder, limit, ...filter }: MessageFilter & { folder?: string; limit?: number },
): Promise<object> {
  const isWhole = !!context.draft;
  const { path, exists, uidValidity } = await openFolder(imap, folder);
  numbering.listed(path, uidValidity);
  const uids = await searchMessages(imap, filter);
  const total = uids?.length ?? exists;
  const size = Math.min(total, isWhole ? (limit ?? total) : Math.min(limit ?? 20, 100));
  if (size > MOST_FOR_SCRIPT) {
    const next = "Narrow it with from, since or before, or page with limit and before_uid.";
    throw new LyraError("too_large", `${total} messages match, and a list holds at most ${MOST_FOR_SCRIPT}. ${next}`);
  }
  if (total === 0) return { folder: path, total, messages: [] };
  const fetched = uids
    ? await fetchUids(imap, uids.slice(-size), LISTED)
    : await imap.client.fetchAll(`${exists - size + 1}:${exists}`, LISTED);
  const newestFirst = fetched.filter(({ envelope }) => envelope).sort((a, b) => b.uid - a.uid);
  await decodeEnvelopes(imap, newestFirst);
  const snippets = await fetchSnippets(imap, newestFirst);
  const messages = newestFirst.map((message) => ({
    ...overview(message, isWhole),
    snippet: snippets.get(message.uid) ?? "",
    list: listOf(message),
    attachments: message.bodyStructure ? attachmentsOf(message.bodyStructure).length : 0,
  }));
  const note = `These are the newest ${size} of ${total}. For older ones, pass before_uid: ${newestFirst.at(-1)?.uid}.`;
  return { folder: path, total, messages, ...(total > size && { note }) };
}
