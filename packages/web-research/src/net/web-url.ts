import { clip } from "@lyra/platform";
import { LyraError, say } from "@lyra/tool-schemas";

const LONGEST_URL = 8192;

/** The absolute form of a link, if it leads to the web. */
export function webUrl(link: string, base?: string): URL | undefined {
  const url = URL.parse(link, base);
  return url && /^https?:$/.test(url.protocol) && url.href.length <= LONGEST_URL ? url : undefined;
}

/** Reads a tool's `url` argument, less the fragment, which is never sent. */
export function parseUrlArgument(text: string): URL {
  const url = webUrl(text.trim());
  if (!url) {
    throw new LyraError(
      "bad_arguments",
      say`"${clip(text, 200)}" is not a web address. Give a whole http:// or https:// URL of up to ${LONGEST_URL} characters.`,
    );
  }
  if (url.username || url.password) {
    throw new LyraError("bad_arguments", "A URL cannot hold a name or password. download_file takes them as headers.");
  }
  url.hash = "";
  return url;
}

/** A URL's host name or address, with no brackets and no trailing dot. */
export function hostOf(url: URL): string {
  return url.hostname.replace(/^\[|\]$|\.+$/g, "");
}
