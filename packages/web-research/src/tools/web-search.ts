import { holdsPrivateWords } from "@lyra/platform";
import { defineTool, LyraError, say, type Tool, worded } from "@lyra/tool-schemas";
import * as schemas from "@lyra/tool-schemas/web";
import { blocklistMatcher } from "../net/blocklist.ts";
import type { NetworkOptions } from "../net/guarded-fetch.ts";
import type { SearchOptions } from "../search/engines.ts";
import { rememberSupplied } from "./provenance.ts";
import { hostEffect } from "./visit.ts";

const DEFAULT_LIMIT = 8;
const LONGEST_QUERY = 400;

export function webSearch(network: NetworkOptions, settings?: () => SearchOptions): Tool {
  return defineTool(schemas.webSearch, ({ query, limit = DEFAULT_LIMIT }, { state, signal }) => {
    if (query.length > LONGEST_QUERY) {
      throw new LyraError("bad_arguments", `A query has at most ${LONGEST_QUERY} characters. Use a few keywords.`);
    }
    const isPrivate = holdsPrivateWords(state, query);
    const warning = isPrivate ? say` (It may hold words from private data that the model has read.)` : "";
    return worded({
      risk: isPrivate ? "sensitive" : "safe",
      summary: say`Search the web for "${query}"${warning}`,
      effects: [hostEffect(isPrivate ? "send-private-data" : "connect", "search engines")],
      async run() {
        const { search } = await import("../search/search.ts");
        const { engine, hits, refusals } = await search(query, settings?.() ?? {}, network, signal);
        const barredBy = blocklistMatcher(network.blocklist?.());
        const allowed = hits.filter(({ url }) => barredBy(url) === undefined);
        const shown = allowed.slice(0, limit);
        rememberSupplied(
          state,
          shown.map(({ url }) => url),
        );
        const notes = [
          ...refusals,
          hits.length === 0 && "Nothing was found. Try other words.",
          hits.length > allowed.length && `${hits.length - allowed.length} left out by the user's blocklist.`,
          allowed.length > shown.length && `${allowed.length - shown.length} more with a higher limit.`,
        ].filter(Boolean);
        const results = shown.map(({ title, url, snippet }) => ({ title, url: url.href, snippet }));
        return { content: { engine, results, ...(notes.length > 0 && { note: notes.join(" ") }) } };
      },
    });
  });
}
