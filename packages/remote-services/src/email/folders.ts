import { clip, fold } from "@lyra/platform";
import { LyraError, say } from "@lyra/tool-schemas";
import type { ListResponse, MailboxObject } from "imapflow";
import { isGmail } from "./gmail.ts";
import type { Imap } from "./imap.ts";

const MOST_FOLDERS = 500;
/** What a missing folder with one of these roles is made as. Mail programs know it by that name. */
const ROLE_FOLDERS = new Map(
  Object.entries({ archive: "Archive", trash: "Trash", junk: "Junk", spam: "Junk", drafts: "Drafts", sent: "Sent" }),
);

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

const listings = new WeakMap<Imap, ListResponse[]>();

/** Asked once for each connection. */
async function allFolders(imap: Imap): Promise<ListResponse[]> {
  const all = listings.get(imap) ?? (await imap.client.list()).filter(selectable);
  listings.set(imap, all);
  return all;
}

export const folderAt = async (imap: Imap, path: string): Promise<ListResponse | undefined> =>
  (await allFolders(imap)).find((folder) => folder.path === path);

/** Directly below the inbox or Gmail's system folder, where some servers keep all that is shown at the top. */
const isAtTop = ({ parentPath }: ListResponse): boolean => /^(INBOX|\[[^\]]+\])$/i.test(parentPath);

/** With `anywhere`, the last part of a path names a folder at any depth. */
async function foldersNamed(imap: Imap, name: string, { anywhere = false } = {}): Promise<ListResponse[]> {
  const wanted = fold(name.trim());
  // To archive on Gmail is to leave a message only in All Mail, whatever labels there are.
  const role = wanted === "archive" && isGmail(imap) ? "all" : wanted === "spam" ? "junk" : wanted;
  const readings: ((folder: ListResponse) => boolean)[] = [
    ({ path }) => path === name,
    // `trash` is the role, also beside an ordinary folder called Trash.
    (folder) => ROLE_FOLDERS.has(name) && roleOf(folder) === role,
    ({ path, delimiter }) => fold(path) === wanted || fold(path.split(delimiter).join("/")) === wanted,
    (folder) => roleOf(folder) === role,
    (folder) => fold(folder.name) === wanted && (anywhere || isAtTop(folder)),
  ];
  const all = await allFolders(imap);
  return readings.map((reading) => all.filter(reading)).find((found) => found.length > 0) ?? [];
}

function noSingleFolder(name: string, among: ListResponse[]): LyraError {
  const choices = clip(among.map(({ path }) => path).join(", "), 1000);
  return new LyraError("not_found", say`No single folder is named "${clip(name, 200)}". Use one of: ${choices}`);
}

export async function findFolder(imap: Imap, name = ""): Promise<string> {
  if (["", "inbox"].includes(fold(name.trim()))) return "INBOX";
  const matches = await foldersNamed(imap, name, { anywhere: true });
  if (matches[0] && matches.length === 1) return matches[0].path;
  throw noSingleFolder(name, matches.length > 0 ? matches : await allFolders(imap));
}

/** Spells each level that exists as the server does, so that `bills/2026` goes into `Bills` and not beside it. */
function spelledLike(existing: string[][], [level, ...rest]: string[]): string[] {
  if (level === undefined) return [];
  const alike = existing.map(([first = ""]) => first).filter((first) => fold(first) === fold(level));
  const name = alike.includes(level) ? level : (alike[0] ?? level);
  const inside = existing.filter(([first]) => first === name).map((levels) => levels.slice(1));
  return [name, ...spelledLike(inside, rest)];
}

/**
 * The folder of this path or role, or the path that a new one would have. `/` parts the levels on any server. `Bills`
 * is not `Trash/Bills`, where a mail program puts a folder that was deleted.
 */
export async function findDestinationFolder(
  imap: Imap,
  name: string,
): Promise<{ path: string; listed?: ListResponse }> {
  const matches = await foldersNamed(imap, name);
  if (matches.length > 1) throw noSingleFolder(name, matches);
  if (matches[0]) return { path: matches[0].path, listed: matches[0] };
  const levels = (ROLE_FOLDERS.get(fold(name.trim())) ?? name)
    .normalize()
    .split("/")
    .map((level) => level.trim());
  if (levels.some((level) => !level || /[\p{Cc}\p{Zl}\p{Zp}%*]/u.test(level))) {
    const problem = `"${clip(name, 200)}" cannot name a folder. Leave out %, * and empty levels.`;
    throw new LyraError("bad_arguments", problem, { field: "to" });
  }
  const delimiter = (await folderAt(imap, "INBOX"))?.delimiter || "/";
  const path = levels.join(delimiter);
  const prefix = (imap.client as { namespace?: { prefix?: string } }).namespace?.prefix ?? "";
  const typed = (fold(path).startsWith(fold(prefix)) ? path : prefix + path).split(delimiter);
  // A server drops a delimiter at the end, such as the dot of "Acme Inc."
  if (typed.at(-1) === "") typed.pop();
  const existing = (await allFolders(imap)).map((folder) => folder.path.split(delimiter));
  const whole = spelledLike(existing, typed).join(delimiter);
  return { path: whole, listed: await folderAt(imap, whole) };
}

/** The folder at this path, which is made if it is missing. */
export async function makeFolder(imap: Imap, path: string): Promise<ListResponse> {
  const there = await folderAt(imap, path);
  if (there) return there;
  const made = await imap.client.mailboxCreate(path);
  listings.delete(imap);
  const [folder] = await foldersNamed(imap, made.path);
  if (folder) return folder;
  throw new LyraError("failed", say`The server did not make the folder ${path}.`);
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
