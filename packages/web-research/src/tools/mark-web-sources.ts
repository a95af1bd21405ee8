import { clip } from "@lyra/platform";
import { defineTool, LyraError, say, type Tool, worded } from "@lyra/tool-schemas";
import * as schemas from "@lyra/tool-schemas/web";
import { parseUrlArgument } from "../net/web-url.ts";
import { wasRead } from "./provenance.ts";

const MOST_SOURCES = 50;
const LONGEST_LABEL = 300;

export function markWebSources(): Tool {
  return defineTool(schemas.markWebSources, ({ sources }, { state }) => {
    const unread = sources.filter(({ url }) => !wasRead(state, parseUrlArgument(url)));
    if (unread.length > 0) {
      const urls = clip(unread.map(({ url }) => url).join(", "), 1000);
      throw new LyraError(
        "failed",
        `Not read in this conversation: ${urls}. Use read_web_page first, or leave it out. An empty shell or a sign-in page does not count.`,
      );
    }
    const marked = sources.map(({ title, url, used_for }) => ({
      title: clip(title, LONGEST_LABEL),
      // Without the fragment, where a link for the person to tap could carry private data.
      url: parseUrlArgument(url).href,
      ...(used_for && { used_for: clip(used_for, LONGEST_LABEL) }),
    }));
    return worded({
      risk: "safe",
      summary: marked.length === 1 ? say`Cite 1 web source` : say`Cite ${marked.length} web sources`,
      effects: [],
      async run() {
        const byUrl = new Map([...(state.sources ?? []), ...marked].map((source) => [source.url, source]));
        state.sources = [...byUrl.values()].slice(-MOST_SOURCES);
        return { content: `Sources to be shown under your answer: ${state.sources.length}.` };
      },
    });
  });
}
