import { clip } from "@lyra/platform";
import { LyraError, say } from "@lyra/tool-schemas";
import { hostOf } from "./web-url.ts";

/**
 * The stored form of a blocklist entry: `x.com` for that host, or `*.x.com` for its subdomains. It may be typed in any
 * letter case, as a whole URL, with a trailing dot or as an international name. Anything else is `bad_arguments`.
 */
export function normalizeBlocklistEntry(entry: string): string {
  const typed = entry.normalize("NFKC").trim();
  const rest = typed.replace(/^([a-z*][a-z\d+.-]*:)?\/\//i, "");
  const name = rest.replace(/^\*?[.。]/, "");
  const url = URL.parse(`http://${name}`) ?? URL.parse(`http://[${name}]`);
  if (!url || name.startsWith("/") || !/^([\w-]+(\.[\w-]+)*\.*|\[.+\])$/.test(url.hostname)) {
    throw new LyraError(
      "bad_arguments",
      say`The blocklist entry "${clip(typed, 200)}" is not a host name. Write x.com for a host, or *.x.com for its subdomains.`,
    );
  }
  return (name === rest ? "" : "*.") + hostOf(url);
}

/** Makes a function that gives the entry, if any, that bars a URL. */
export function blocklistMatcher(entries: string[] = []): (url: URL) => string | undefined {
  const normalized = entries.map(normalizeBlocklistEntry);
  return (url) => {
    const host = hostOf(url);
    return normalized.find((entry) => (entry.startsWith("*.") ? host.endsWith(entry.slice(1)) : host === entry));
  };
}

export function refuseBlocked(url: URL, entries?: string[]): void {
  const entry = blocklistMatcher(entries)(url);
  if (entry === undefined) return;
  throw new LyraError("blocked", say`${hostOf(url)} is on the blocklist (${entry}).`, {
    instruction: "Use another source.",
  });
}
