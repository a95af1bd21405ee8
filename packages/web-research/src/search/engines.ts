import type { WebRequest } from "../net/guarded-fetch.ts";
import { type Parse, parseBing, parseBrave, parseDuckDuckGo, parseResultsJson } from "./parsers.ts";

export const MOST_HITS = 20;

const ENDPOINTS = {
  brave: "https://api.search.brave.com/res/v1/web/search",
  tavily: "https://api.tavily.com/search",
  duckduckgo: "https://html.duckduckgo.com/html/",
  bing: "https://www.bing.com/search",
};

/** The engines that are set are tried in this order, and then DuckDuckGo and Bing, which need nothing. */
export interface SearchOptions {
  /** A SearXNG instance with the JSON format switched on. It may be at a private address. */
  searxngUrl?: string;
  braveKey?: string;
  tavilyKey?: string;
  /** Other URLs for the engines, such as a regional site or a gateway. */
  endpoints?: Partial<typeof ENDPOINTS>;
}

export interface Engine {
  name: string;
  request: Omit<WebRequest, "signal">;
  parse: Parse;
  /** It may refuse a program by sending well-formed results for some other query. */
  strays?: boolean;
  /** What a status means, coming from this engine. */
  advice?: Record<number, string>;
}

export function enginesFor(q: string, { searxngUrl, braveKey, tavilyKey, endpoints = {} }: SearchOptions): Engine[] {
  const at = (name: keyof typeof ENDPOINTS, parameters = {}): Engine["request"] => ({
    url: withParameters(endpoints[name] ?? ENDPOINTS[name], parameters),
    approved: endpoints[name] ? "first-host" : [],
  });
  const json = { accept: "application/json" };
  const engines: Engine[] = [];
  if (searxngUrl) {
    const url = withParameters(searxngUrl, { q, format: "json" });
    url.pathname = url.pathname.replace(/(\/search)?\/?$/, "/search");
    engines.push({
      name: "SearXNG",
      request: { url, approved: "first-host", headers: json },
      parse: parseResultsJson,
      advice: { 403: "Its settings must list json under search.formats." },
    });
  }
  if (braveKey) {
    const secretHeaders = { "x-subscription-token": braveKey };
    engines.push({
      name: "Brave",
      request: { ...at("brave", { q, count: MOST_HITS }), headers: json, secretHeaders },
      parse: parseBrave,
      advice: { 401: "Check the key.", 422: "Check the key." },
    });
  }
  if (tavilyKey) {
    engines.push({
      name: "Tavily",
      request: {
        ...at("tavily"),
        headers: { ...json, "content-type": "application/json" },
        secretHeaders: { authorization: `Bearer ${tavilyKey}` },
        body: JSON.stringify({ query: q, max_results: MOST_HITS }),
      },
      parse: parseResultsJson,
      advice: { 401: "Check the key." },
    });
  }
  const form = { "content-type": "application/x-www-form-urlencoded" };
  // As a POST it follows no redirect, so a "!bang" cannot send the query on to another site.
  const duckDuckGo = { ...at("duckduckgo"), headers: form, body: new URLSearchParams({ q }).toString() };
  return [
    ...engines,
    { name: "DuckDuckGo", request: duckDuckGo, parse: parseDuckDuckGo },
    { name: "Bing", request: at("bing", { q }), parse: parseBing, strays: true },
  ];
}

function withParameters(endpoint: string, parameters: Record<string, string>): URL {
  const url = new URL(endpoint);
  for (const [name, value] of Object.entries(parameters)) url.searchParams.set(name, value);
  return url;
}
