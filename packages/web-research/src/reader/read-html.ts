import { clip } from "@lyra/platform";
import type { Document, Element } from "domhandler";
import { existsOne, findAll, findOne, removeElement } from "domutils";
import { webUrl } from "../net/web-url.ts";
import type { ExtractedPage } from "./extract-page.ts";
import { AROUND_ARTICLE, AROUND_PAGE, isFurniture, withoutFurniture } from "./furniture.ts";
import { mainContent, mainPart } from "./main-content.ts";
import { factsOf, isTitle } from "./page-facts.ts";
import { collapse, parseHtml } from "./parse-html.ts";
import { render } from "./render.ts";
import { measurer, type SizeOf, walk } from "./tree.ts";
import { hiddenArticle, hiddenSelectors, isHidden, visiblePart } from "./visibility.ts";
import { isPlaceholder, isSignInWall } from "./walls.ts";

const LONGEST_TITLE = 300;
const MOST_DESTINATIONS = 10;
// An application's shell shows no more than this before its scripts have run.
const LONGEST_SHELL = 200;
// Where frameworks put an application, and what they show meanwhile.
const MOUNT = /(\b|_)(root|app|next|nuxt|spinner|skeleton|loader|loading)\b/i;

const label = (element: Element | null): string => (element ? clip(collapse(render(element)), LONGEST_TITLE) : "");

export function readHtml(html: string, url: string): ExtractedPage {
  const source = parseHtml(html, { folds: true });
  const sizeOf = measurer();
  const selectors = hiddenSelectors(source);
  let visible = visiblePart(source, { selectors, noscript: false });
  // Some forums keep their whole text for readers without scripts there.
  if (sizeOf(visible).prose < LONGEST_SHELL) visible = visiblePart(source, { selectors, noscript: true });
  const facts = factsOf(source, url, label(findOne(isTitle, source)));
  let bare = withoutFurniture(visible, AROUND_PAGE, sizeOf, facts);
  const hasField = (...types: string[]): boolean =>
    existsOne(({ name, attribs }) => name === "input" && types.includes(attribs.type?.toLowerCase() ?? "text"), bare);
  const [hasPassword, hasTextField] = [hasField("password"), hasField("text", "email", "tel")];
  const hidden =
    sizeOf(bare).prose < LONGEST_SHELL && !hasPassword ? hiddenArticle(source, selectors, sizeOf) : undefined;
  if (hidden) {
    visible = visiblePart(source, { selectors, noscript: false, revealed: hidden });
    bare = withoutFurniture(visible, AROUND_PAGE, sizeOf, facts);
  }
  const shown = sizeOf(bare).text;
  // A table of contents may be all navigation.
  const page = shown < Math.min(LONGEST_SHELL, sizeOf(visible).text / 20) ? visible : bare;
  const headline = label(findOne(({ name }) => name === "h1", mainPart(page, sizeOf)));
  const title = facts.title || headline;

  const content = mainContent(page, { ...facts, title }, sizeOf);
  const unfold = (rows: string): Document => shownRows(rows, selectors);
  const text = render(content, { unfold });
  const base = findOne(({ name, attribs }) => name === "base" && "href" in attribs, source)?.attribs.href;
  const linksFrom = webUrl(base ?? url, url)?.href ?? url;
  const onward = shown < LONGEST_SHELL ? destinations(page, linksFrom) : [];
  const body = [render(content, { base: linksFrom, unfold }), ...onward].filter(Boolean).join("\n\n");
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

/** The folded rows of a long table, less what the rest of the page has lost. */
function shownRows(source: string, selectors: Set<string>): Document {
  const rows = parseHtml(source);
  const isUnwanted = (element: Element): boolean =>
    isHidden(element, selectors) ||
    element.name === "noscript" ||
    element.attribs["aria-hidden"] === "true" ||
    isFurniture(element, AROUND_PAGE);
  const unwanted: Element[] = [];
  walk(rows, (element) => !(isUnwanted(element) && unwanted.push(element)));
  for (const element of unwanted) removeElement(element);
  return rows;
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
