import { LyraError, say } from "@lyra/tool-schemas";
import { decodeUrlPart, endpointOf } from "./account.ts";

/** Providers give WebDAV addresses under these schemes too. */
const ALIASES: Record<string, string> = { http: "dav", https: "davs", webdav: "dav", webdavs: "davs", ftpes: "ftps" };
const MAIL_OPTIONS = ["tls", "from"];

/** A URL as a person typed or pasted it, in the form that accounts store, with any password taken out. */
export function parseAccountUrl(text: string, user?: string): { url: string; password?: string } {
  const typed = text.trim().replace(/^[a-z]+(?=:\/\/)/i, (name) => ALIASES[name.toLowerCase()] ?? name);
  endpointOf({ id: "", url: typed });
  const url = new URL(typed);
  const options = /^(imap|smtp)/.test(url.protocol) ? MAIL_OPTIONS : [];
  if (url.hash || url.searchParams.keys().some((name) => !options.includes(name))) {
    throw new LyraError(
      "bad_arguments",
      say`This account URL cannot have that ? or # part. In a name, write %3F or %23.`,
    );
  }
  const password = decodeUrlPart(url.password) || undefined;
  url.password = "";
  if (user) url.username = encodeURIComponent(user);
  if (/\p{Cc}/u.test(decodeUrlPart(url.href))) {
    throw new LyraError("bad_arguments", say`An account URL cannot hold a line break or another control character.`);
  }
  return { url: url.href, password };
}
