import { clip, fold } from "@lyra/platform";
import { LyraError } from "@lyra/tool-schemas";
import type { ListResponse, MailboxObject } from "imapflow";
import type { Imap } from "./imap.ts";

const MOST_FOLDERS = 500;

const selectable = ({ flags }: ListResponse): boolean => !flags.has("\\Noselect") && !flags.has("\\NonExistent");
/** `sent`, `drafts`, `junk` and so on, in whatever language the folder is named. */
const roleOf = ({ specialUse }: ListResponse): string | undefined => specialUse?.slice(1).toLowerCase();

export async function listFolders({ client }: Imap): Promise<object> {
  // Without LIST-STATUS, the counts would cost a round trip for each folder.
  const statusQuery = client.capabilities.has("LIST-STATUS") ? { messages: true, unseen: true } : undefined;
  const all = (await client.list({ statusQuery })).filter(selectable);
  const folders = all.slice(0, MOST_FOLDERS).map((folder) => ({
    name: folder.path,
    role: roleOf(folder),
    messages: folder.status?.messages,
    unread: folder.status?.unseen,
  }));
  const note = `Only ${MOST_FOLDERS} of ${all.length} folders are shown. The others can still be opened by name.`;
  return { folders, ...(all.length > MOST_FOLDERS && { note }) };
}

async function findFolder({ client }: Imap, name: string): Promise<string> {
  const wanted = fold(name.trim());
  if (wanted === "" || wanted === "inbox") return "INBOX";
  const all = (await client.list()).filter(selectable);
  const readings: ((folder: ListResponse) => boolean)[] = [
    ({ path }) => path === name,
    ({ path, delimiter }) => fold(path) === wanted || fold(path.split(delimiter).join("/")) === wanted,
    (folder) => roleOf(folder) === (wanted === "spam" ? "junk" : wanted),
    (folder) => fold(folder.name) === wanted,
  ];
  const matches = readings.map((reading) => all.filter(reading)).find((found) => found.length > 0) ?? [];
  if (matches[0] && matches.length === 1) return matches[0].path;
  const choices = clip((matches.length > 0 ? matches : all).map(({ path }) => path).join(", "), 1000);
  throw new LyraError("not_found", `No single folder is named "${clip(name, 200)}". Use one of: ${choices}`);
}

/** Opens a folder by its path, its role or its last part, in any letter case. Unless `writable`, nothing can change. */
export async function openFolder(imap: Imap, name = "", { writable = false } = {}): Promise<MailboxObject> {
  return imap.client.mailboxOpen(await findFolder(imap, name), { readOnly: !writable });
}

/** The path of the account's Drafts or Sent folder, which is made if there is none. */
export async function specialFolder({ client }: Imap, name: "Drafts" | "Sent"): Promise<string> {
  const found = (await client.list()).filter(selectable).find((folder) => roleOf(folder) === name.toLowerCase());
  return (found ?? (await client.mailboxCreate(name))).path;
}
