import { clip, fold, messageOf } from "@lyra/platform";
import { LyraError, say } from "@lyra/tool-schemas";
import { decodeText, readBody } from "../net/body.ts";
import { guardedFetch, type NetworkOptions } from "../net/guarded-fetch.ts";
import { withTimeLimit } from "../net/time-limit.ts";
import { webUrl } from "../net/web-url.ts";
import { type Engine, enginesFor, MOST_HITS, type SearchOptions } from "./engines.ts";

const LARGEST_REPLY = 2 << 20;
// Short, because a network that bars an engine drops its packets, and the next engine is waiting.
const TIME_LIMIT = { seconds: 8, advice: "" };

interface Hit {
  title: string;
  url: URL;
  snippet: string;
}

/** Asks each engine in turn, until one answers with results or says that there are none. */
export async function search(
  query: string,
  options: SearchOptions,
  network: NetworkOptions,
  signal: AbortSignal,
): Promise<{ engine: string; hits: Hit[]; refusals: string[] }> {
  const refusals: string[] = [];
  for (const engine of enginesFor(query, options)) {
    try {
      const hits = await withTimeLimit({ ...TIME_LIMIT, signal }, (signal) => ask(engine, network, signal));
      if (engine.strays && isUnrelated(hits, query)) throw new Error("It sent the results of some other query.");
      return { engine: engine.name, hits, refusals };
    } catch (error) {
      signal.throwIfAborted();
      refusals.push(`${engine.name}: ${messageOf(error).trim()}`);
    }
  }
  throw new LyraError(
    "failed",
    say`Every search engine refused or could not be reached, so there may well be results. ${refusals.join(" ")}`,
    { instruction: "Try later or read a known site; the user can also set up SearXNG, Brave or Tavily." },
  );
}

async function ask(engine: Engine, network: NetworkOptions, signal: AbortSignal): Promise<Hit[]> {
  const response = await guardedFetch({ ...engine.request, signal }, network);
  const bytes = await readBody(response, LARGEST_REPLY);
  if (response.status >= 300) throw new Error(`HTTP ${response.status}. ${engine.advice?.[response.status] ?? ""}`);
  const results = engine.parse(await decodeText(bytes, response.header("content-type") ?? "", false));
  if (!results) throw new Error("It sent a challenge or an empty page instead of results.");
  const hits = new Map<string, Hit>();
  for (const { title, link, snippet } of results) {
    const url = webUrl(link);
    if (url && !hits.has(url.href)) hits.set(url.href, { title: clip(title, 200), url, snippet: clip(snippet, 400) });
  }
  return [...hits.values()].slice(0, MOST_HITS);
}

/** Whether there are hits, and none has any term of the query. */
function isUnrelated(hits: Hit[], query: string): boolean {
  const plain = (text: string): string =>
    fold(text)
      .normalize("NFD")
      .replace(/[\u0300-\u036f]/g, "");
  const words = new Intl.Segmenter("en", { granularity: "word" }).segment(
    plain(query.replace(/\b(site|filetype|intitle|inurl):/gi, " ")),
  );
  const all = [...words].filter(({ isWordLike }) => isWordLike).map(({ segment }) => segment);
  // Every page has "the" or "how". The start of a long word stands for its other forms.
  const telling = all.filter((word) => word.length > (/^[\u2e80-\ud7af]/.test(word) ? 1 : 3));
  const terms = (telling.length > 0 ? telling : all).map((word) => word.slice(0, Math.max(4, word.length - 3)));
  const found = plain(
    hits.map(({ title, snippet, url }) => `${title} ${snippet} ${url.host}${url.pathname}`).join(" "),
  );
  return hits.length > 0 && terms.length > 0 && !terms.some((term) => found.includes(term));
}
