import { clip } from "@lyra/tool-schemas/internal";
import { type Document, type Element, isTag } from "domhandler";
import { existsOne, findAll, findOne, textContent } from "domutils";
import { webUrl } from "../net/web-url.ts";
import type { ExtractedPage } from "./extract-page.ts";
import { AROUND_ARTICLE, AROUND_PAGE, withoutFurniture } from "./furniture.ts";
import { mainContent, mainPart } from "./main-content.ts";
import { collapse, parseHtml } from "./parse-html.ts";
import { render } from "./render.ts";
import { measurer, type SizeOf } from "./tree.ts";
import { hiddenArticle, visiblePart } from "./visibility.ts";
import { isPlaceholder, isSignInWall } from "./walls.ts";

const LONGEST_TITLE = 300;
const MOST_DESTINATIONS = 10;
// An application's shell shows no more than this before its scripts have run.
const LONGEST_SHELL = 200;
// Where frameworks put an application, and what they show meanwhile.
const MOUNT = /(\b|_)(root|app|next|nuxt|spinner|skeleton|loader|loading)\b/i;

const label = (element: Element | null): string => (element ? clip(collapse(render(element)), LONGEST_TITLE) : "");

export function readHtml(html: string, url: string): ExtractedPage {
  const source = parseHtml(html);
  const sizeOf = measurer();
  let visible = visiblePart(source, { noscript: false });
  // Some forums keep their whole text for readers without scripts there.
  if (sizeOf(visible).prose < LONGEST_SHELL) visible = visiblePart(source, { noscript: true });
  let bare = withoutFurniture(visible, AROUND_PAGE, sizeOf);
  const hasField = (...types: string[]): boolean =>
    existsOne(({ name, attribs }) => name === "input" && types.includes(attribs.type?.toLowerCase() ?? "text"), bare);
  const [hasPassword, hasTextField] = [hasField("password"), hasField("text", "email", "tel")];
  const hidden = sizeOf(bare).prose < LONGEST_SHELL && !hasPassword ? hiddenArticle(source, sizeOf) : undefined;
  if (hidden) {
    visible = visiblePart(source, { noscript: false, revealed: hidden });
    bare = withoutFurniture(visible, AROUND_PAGE, sizeOf);
  }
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
  const wall = { title: `${title} ${headline}`, prose: text, hasPassword, hasField: hasTextField };
  return {
    title,
    text,
    markdown: needsHeadline ? `# ${headline}\n\n${body}` : body,
    needsJavaScript: isShell(source, bare, text, sizeOf),
    ...(isSignInWall(wall) && { needsSignIn: true }),
    ...(hidden && { wasHidden: true }),
  };
}

/** A page with scripts that shows next to nothing, or little and a sign that more is to come. */
function isShell(source: Document, bare: Document, text: string, sizeOf: SizeOf): boolean {
  const isProgram = ({ name, attribs }: Element): boolean =>
    name === "noscript" || (name === "script" && !attribs.type?.includes("json"));
  if (sizeOf(bare).text >= 10 * LONGEST_SHELL) return false;
  const own = withoutFurniture(bare, AROUND_ARTICLE, sizeOf);
  if (sizeOf(own).text >= 2 * LONGEST_SHELL || !existsOne(isProgram, source)) return false;
  const isUnfilled = (element: Element): boolean =>
    (element.name === "main" || MOUNT.test(`${element.name} ${element.attribs.id} ${element.attribs.class}`)) &&
    sizeOf(element).text < LONGEST_SHELL / 10;
  return (
    sizeOf(own).text < LONGEST_SHELL / 4 ||
    /javascript/i.test(text) ||
    text.split("\n").some((line) => line.trim() && isPlaceholder(line)) ||
    existsOne(isUnfilled, bare)
  );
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
