import { type DocumentReader, type EventSource, LyraError, say } from "@lyra/tool-schemas";
import { isPrivateAddress, resolveAddresses } from "./net/addresses.ts";
import { refuseBlocked } from "./net/blocklist.ts";
import { guardedFetch, type NetworkOptions, type WebResponse } from "./net/guarded-fetch.ts";
import { withTimeLimit } from "./net/time-limit.ts";
import { parseUrlArgument } from "./net/web-url.ts";
import { readDocument } from "./reader/read-document.ts";

const POLL_MS = 30 * 60_000;
const LONGEST_WAIT_MS = 24 * 3_600_000;
const LONGEST_TEXT = 1_000_000;

export interface PageCursor {
  /** Its main text, as Markdown. */
  text: string;
  etag?: string;
  modified?: string;
  /** The private addresses that its host stood for at first. It may never lead to another. */
  approved: string[];
}

export interface PageSourceOptions extends NetworkOptions {
  url: string;
  readDocument?: DocumentReader;
}

/** Without spacing and the targets of links, which often hold a token that differs each time. */
const wording = (text: string): string => text.replace(/\]\(\S*\)/g, "]").replace(/\s+/g, " ");

/** A server that refuses is not asked again sooner than one that answers, nor sooner than it says. */
function waitAfter({ header }: WebResponse): number {
  const given = header("retry-after") ?? "";
  const wanted = /^\d+$/.test(given) ? Number(given) * 1000 : Date.parse(given) - Date.now();
  return Math.min(Math.max(wanted || 0, POLL_MS), LONGEST_WAIT_MS);
}

/** A page whose main text has changed. It is polled with conditional requests. Throws for a URL that is refused. */
export function createPageSource(options: PageSourceOptions): EventSource<PageCursor> & { url: string } {
  const url = parseUrlArgument(options.url);
  refuseBlocked(url, options.blocklist?.());

  async function fetchPage(before: PageCursor | undefined, signal: AbortSignal): Promise<PageCursor> {
    const approved = before?.approved ?? (await resolveAddresses(url, signal, options.lookup)).filter(isPrivateAddress);
    const headers = {
      ...(before?.etag && { "if-none-match": before.etag }),
      ...(before?.modified && { "if-modified-since": before.modified }),
    };
    const response = await guardedFetch({ url, approved, headers, signal }, options);
    if (before && response.status === 304) {
      response.body.destroy();
      return before;
    }
    try {
      const { text, wall } = await readDocument(response, signal, options.readDocument);
      if (wall) throw new LyraError("failed", say`${url.href} shows its text only in a browser, or after a sign-in.`);
      const [etag, modified] = ["etag", "last-modified"].map(response.header);
      return { text: text.slice(0, LONGEST_TEXT), etag, modified, approved };
    } catch (error) {
      throw Object.assign(error as Error, { retryAfter: waitAfter(response) });
    }
  }

  return {
    url: url.href,
    async check(before, signal) {
      const cursor = await withTimeLimit({ seconds: 60, advice: "", signal }, (limited) => fetchPage(before, limited));
      const isChanged = before && wording(before.text) !== wording(cursor.text);
      return { cursor, found: isChanged ? [{ item: url.href }] : [], again: POLL_MS };
    },
  };
}
