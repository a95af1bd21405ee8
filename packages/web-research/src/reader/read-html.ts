import { clip } from "@lyra/tool-schemas/internal";
import { type Document, type Element, isTag } from "domhandler";
import { existsOne, findAll, findOne, textContent } from "domutils";
import { webUrl } from "../net/web-url.ts";
import type { ExtractedPage } from "./extract-page.ts";
import { AROUND_PAGE, withoutFurniture } from "./furniture.ts";
import { mainContent, mainPart } from "./main-content.ts";
import { collapse, parseHtml } from "./parse-html.ts";
import { render } from "./render.ts";
import { measurer } from "./tree.ts";
import { visiblePart } from "./visibility.ts";

const LONGEST_TITLE = 300;
const MOST_DESTINATIONS = 10;
// An application's shell shows no more than this before its scripts have run.
const LONGEST_SHELL = 200;

const label = (element: Element | null): string => (element ? clip(collapse(render(element)), LONGEST_TITLE) : "");

export function readHtml(html: string, url: string): ExtractedPage {
  const source = parseHtml(html);
  const sizeOf = measurer();
  let visible = visiblePart(source, { noscript: false });
  // Some forums keep their whole text for readers without scripts there.
  if (sizeOf(visible).prose < LONGEST_SHELL) visible = visiblePart(source, { noscript: true });
  const bare = withoutFurniture(visible, AROUND_PAGE, sizeOf);
  const shown = sizeOf(bare).text;
  // A table of contents may be all navigation.
  const page = shown < Math.min(LONGEST_SHELL, sizeOf(visible).text / 20) ? visible : bare;
  const headline = label(findOne(({ name }) => name === "h1", mainPart(page, sizeOf)));
  const title = label(findOne(isTitle, source)) || headline;

  const content = mainContent(page, { url, title, isStory: existsOne(declaresStory, source) }, sizeOf);
  const text = render(content);
  const base = findOne(({ name, attribs }) => name === "base" && "href" in attribs, source)?.attribs.href;
  const linksFrom = webUrl(base ?? url, url)?.href ?? url;
  const onward = shown < LONGEST_SHELL ? destinations(page, linksFrom) : [];
  const body = [render(content, linksFrom), ...onward].filter(Boolean).join("\n\n");
  const needsHeadline = headline && !existsOne((element) => element.name === "h1", content.children);
  const isShell = shown < (/javascript/i.test(text) ? 2 * LONGEST_SHELL : LONGEST_SHELL / 4);
  return {
    title,
    text,
    markdown: needsHeadline ? `# ${headline}\n\n${body}` : body,
    needsJavaScript: isShell && existsOne(({ name }) => name === "script" || name === "noscript", source),
  };
}

/** Where a page's frames or its refresh take a browser. Such a page has little else to read. */
function destinations(page: Document, base: string): string[] {
  return findAll(({ name }) => name === "frame" || name === "meta", page)
    .flatMap(({ attribs }) => {
      const refresh = attribs["http-equiv"]?.toLowerCase() === "refresh" ? attribs.content : undefined;
      return attribs.src ?? /url\s*=\s*["']?([^"']+)/i.exec(refresh ?? "")?.[1] ?? [];
    })
    .slice(0, MOST_DESTINATIONS)
    .flatMap((link) => webUrl(link, base) ?? [])
    .map(({ href }) => `Continues at <${href}>`);
}

function isTitle({ name, parent }: Element): boolean {
  return name === "title" && !(parent && isTag(parent) && parent.name === "svg");
}

function declaresStory(element: Element): boolean {
  const { name, property = name, content = "", type, itemtype = "", itemprop } = element.attribs;
  if (property === "article:published_time" || itemprop === "articleBody") return true;
  if (property === "og:type") return content.toLowerCase() === "article";
  return /(NewsArticle|BlogPosting)\b/.test(type === "application/ld+json" ? textContent(element) : itemtype);
}
