import { LyraError, say } from "@lyra/tool-schemas";
import { normalizeBlocklistEntry, type SearchOptions } from "@lyra/web-research";
import type { Core } from "../../kernel/core.ts";

/** The hosts that the web tools never contact. Entries may be typed as people do, and come back in stored form. */
export interface Blocklist {
  list(): string[];
  /** A host is added with its subdomains. */
  add(entries: string[]): string[];
  /** Removes all of them, a host with its subdomains, or none if one is not listed. */
  remove(entries: string[]): string[];
}

export type SearchEngine = "searxng" | "brave" | "tavily";

/** The search engines that need setting up. They are tried before those that need nothing. */
export interface SearchEngines {
  /** Never gives a key. */
  list(): { name: SearchEngine; url?: string }[];
  /** `value` is SearXNG's URL, or another engine's key. `undefined` removes the engine. */
  set(name: SearchEngine, value: string | undefined): void;
}

/** To a person, a site includes its subdomains. `entry` is in stored form. */
export const withSubdomains = (entry: string): string[] =>
  /^\*|^[\d.]+$|:/.test(entry) ? [entry] : [entry, `*.${entry}`];

export function openBlocklist({ settings }: Pick<Core, "settings">): Blocklist {
  // The file is for people to edit too, so an entry there may be in any form, or none.
  function stored(entry: string): string {
    try {
      return normalizeBlocklistEntry(entry);
    } catch {
      return entry;
    }
  }

  return {
    list: () => settings.read().blocklist.map(stored),
    add(typed) {
      const entries = [...new Set(typed.map(normalizeBlocklistEntry).flatMap(withSubdomains))];
      settings.update(({ blocklist }) => ({ blocklist: [...new Set([...blocklist.map(stored), ...entries])] }));
      return entries;
    },
    remove(typed) {
      const wanted = typed.map(stored);
      let removed: string[] = [];
      settings.update(({ blocklist }) => {
        const listed = blocklist.map(stored);
        const missing = wanted.find((site) => !withSubdomains(site).some((entry) => listed.includes(entry)));
        if (missing !== undefined) {
          throw new LyraError("not_found", say`${missing} is not on the blocklist.`, {
            next: { topic: "list-blocklist" },
          });
        }
        removed = [...new Set(wanted.flatMap(withSubdomains))].filter((entry) => listed.includes(entry));
        return { blocklist: listed.filter((entry) => !removed.includes(entry)) };
      });
      return removed;
    },
  };
}

export function searchOptions({ settings, secrets }: Pick<Core, "settings" | "secrets">): SearchOptions {
  const { searxngUrl } = settings.read();
  return { searxngUrl, braveKey: secrets.get("search:brave"), tavilyKey: secrets.get("search:tavily") };
}

export function openSearchEngines(core: Core): SearchEngines {
  return {
    list() {
      const { searxngUrl, braveKey, tavilyKey } = searchOptions(core);
      return [
        ...(searxngUrl ? [{ name: "searxng" as const, url: searxngUrl }] : []),
        ...(braveKey ? [{ name: "brave" as const }] : []),
        ...(tavilyKey ? [{ name: "tavily" as const }] : []),
      ];
    },
    set(name, typed) {
      const value = typed?.trim();
      if (name === "searxng") return core.settings.set("searxngUrl", value);
      if (value !== undefined && !/^[!-~]+$/.test(value)) {
        throw new LyraError("bad_arguments", say`That is not a key: it must be one word. Paste it again.`);
      }
      core.secrets.set({ [`search:${name}`]: value });
    },
  };
}
