import { collapse, parseHtml } from "@lyra/platform/html";
import type { Element, ParentNode } from "domhandler";
import { findAll, findOne, removeElement, textContent } from "domutils";
import { webUrl } from "../net/web-url.ts";

interface Result {
  title: string;
  link: string;
  snippet: string;
}

/** Gives nothing for a reply that neither holds results nor says that there are none: that is a refusal. */
export type Parse = (reply: string) => Result[] | undefined;

const named = (name: string) => (element: Element) => element.name === name;
const classed = (name: string) => (element: Element) => (element.attribs.class ?? "").split(/\s+/).includes(name);
const textOf = (node: ParentNode | null): string => (node ? collapse(textContent(node)).trim() : "");

function toResult(row: Element, snippet: Element | null, unwrap: (href: string) => string | undefined): Result[] {
  const heading = findOne(named("h2"), row);
  const anchor = heading && (findOne(named("a"), heading) ?? (heading.parent as Element));
  const link = anchor?.attribs.href && unwrap(anchor.attribs.href);
  return link ? [{ title: textOf(anchor), link, snippet: textOf(snippet) }] : [];
}

export function parseDuckDuckGo(html: string): Result[] | undefined {
  const { page } = parseHtml(html);
  const results = findAll(classed("web-result"), page)
    .filter((row) => !classed("result--ad")(row))
    .flatMap((row) => toResult(row, findOne(classed("result__snippet"), row), unwrapDuckDuckGo));
  const saysNone = findOne((element) => /\bno-results?\b/.test(element.attribs.class ?? ""), page);
  return results.length > 0 || saysNone ? results : undefined;
}

function unwrapDuckDuckGo(href: string): string | undefined {
  const url = webUrl(href, "https://duckduckgo.com");
  if (!url || !/(^|\.)duckduckgo\.com$/.test(url.hostname)) return url?.href;
  if (url.pathname === "/y.js") return undefined;
  const target = url.searchParams.get("uddg");
  return target ? unwrapDuckDuckGo(target) : url.href;
}

export function parseBing(html: string): Result[] | undefined {
  const { page } = parseHtml(html);
  for (const extra of findAll((element) => ["b_ad", "algoSlug_icon"].some((name) => classed(name)(element)), page)) {
    removeElement(extra);
  }
  const results = findAll(classed("b_algo"), page).flatMap((row) =>
    toResult(row, findOne(named("p"), row), unwrapBing),
  );
  return results.length > 0 || findOne(classed("b_no"), page) ? results : undefined;
}

function unwrapBing(href: string): string | undefined {
  const url = webUrl(href, "https://www.bing.com");
  if (!url || !/(^|\.)bing\.com$/.test(url.hostname)) return url?.href;
  if (/^\/acli?c?k/.test(url.pathname)) return undefined;
  const target = url.pathname === "/ck/a" && url.searchParams.get("u");
  return target ? unwrapBing(Buffer.from(target.slice("a1".length), "base64url").toString()) : url.href;
}

function fromRows(rows: unknown, snippetKey: string, clean: (text: string) => string): Result[] | undefined {
  if (!Array.isArray(rows)) return undefined;
  return rows.map((row) => {
    const field = (key: string): string => (typeof row?.[key] === "string" ? row[key] : "");
    return { title: clean(field("title")), link: field("url"), snippet: clean(field(snippetKey)) };
  });
}

/** The reply of SearXNG or Tavily. SearXNG has no results also when the engines behind it refused. */
export function parseResultsJson(reply: string): Result[] | undefined {
  if (!reply.trimStart().startsWith("{")) return undefined;
  const { results, unresponsive_engines } = JSON.parse(reply);
  return results?.length === 0 && unresponsive_engines?.length > 0 ? undefined : fromRows(results, "content", collapse);
}

export function parseBrave(reply: string): Result[] | undefined {
  if (!reply.trimStart().startsWith("{")) return undefined;
  return fromRows(JSON.parse(reply).web?.results ?? [], "description", (html) => textOf(parseHtml(html).page));
}
