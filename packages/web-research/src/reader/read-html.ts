import { clip } from "@lyra/platform";
import {
  applyStyleSheet,
  collapse,
  parseHtml,
  type RenderOptions,
  readStyleSheet,
  removeHidden,
  render,
  type StyleSheet,
} from "@lyra/platform/html";
import { link, pictureMark } from "@lyra/platform/markdown";
import { LyraError } from "@lyra/tool-schemas";
import { type Document, type Element, isTag } from "domhandler";
import { existsOne, findAll, findOne } from "domutils";
import { webUrl } from "../net/web-url.ts";
import type { ExtractedPage } from "./extract-page.ts";
import { AROUND_ARTICLE, AROUND_PAGE, isFurniture, withoutFurniture } from "./furniture.ts";
import { foldedRows, rowFolder } from "./long-tables.ts";
import { mainContent, mainPart } from "./main-content.ts";
import { factsOf, isTitle } from "./page-facts.ts";
import { ancestors, measurer, type SizeOf } from "./tree.ts";
import { hiddenArticle, isForEyesOnly, visiblePart } from "./visibility.ts";
import { isPlaceholder, isSignInWall } from "./walls.ts";

const LONGEST_TITLE = 300;
const LONGEST_BASE = 500;
const LONGEST_PICTURE_ADDRESS = 300;
const MOST_DESTINATIONS = 10;
// An application's shell shows no more than this before its scripts have run.
const LONGEST_SHELL = 200;
// Where frameworks put an application, and what they show meanwhile.
const MOUNT = /(\b|_)(root|app|next|nuxt|spinner|skeleton|loader|loading)\b/i;

const label = (element: Element | null): string =>
  element ? clip(collapse(render(element, { isPlain: true })), LONGEST_TITLE) : "";

export function readHtml(html: string, url: string): ExtractedPage {
  const { page: source, excess } = parseHtml(html, { fold: rowFolder() });
  if (excess)
    throw new LyraError("too_large", `This page is too large to read: it has ${excess}. download_file can save it.`);
  const sizeOf = measurer();
  const sheet = readStyleSheet(source);
  applyStyleSheet(source, sheet);
  let visible = visiblePart(source, { noscript: false });
  // Some forums keep their whole text for readers without scripts there.
  if (sizeOf(visible).prose < LONGEST_SHELL) visible = visiblePart(source, { noscript: true });
  const facts = factsOf(source, url, label(findOne(isTitle, source)));
  let bare = withoutFurniture(visible, AROUND_PAGE, sizeOf, facts);
  const hasField = (...types: string[]): boolean =>
    existsOne(({ name, attribs }) => name === "input" && types.includes(attribs.type?.toLowerCase() ?? "text"), bare);
  const [hasPassword, hasTextField] = [hasField("password"), hasField("text", "email", "tel")];
  const hidden = sizeOf(bare).prose < LONGEST_SHELL && !hasPassword ? hiddenArticle(source, sizeOf) : undefined;
  if (hidden) {
    visible = visiblePart(source, { noscript: false, revealed: hidden });
    bare = withoutFurniture(visible, AROUND_PAGE, sizeOf, facts);
  }
  const shown = sizeOf(bare).text;
  // A table of contents may be all navigation.
  const page = shown < Math.min(LONGEST_SHELL, sizeOf(visible).text / 20) ? visible : bare;
  const headline = label(findOne(({ name }) => name === "h1", mainPart(page, sizeOf)));
  const title = facts.title || headline;

  const content = mainContent(page, { ...facts, title }, sizeOf);
  const unfold = (row: Element): Document | undefined => shownRows(row, sheet);
  const text = render(content, { isPlain: true, unfold });
  const base = findOne(({ name, attribs }) => name === "base" && "href" in attribs, source)?.attribs.href;
  const linksFrom = webUrl(base ?? url, url)?.href ?? url;
  const onward = shown < LONGEST_SHELL ? destinations(page, linksFrom) : [];
  const body = [render(content, { ...addressesFrom(linksFrom), unfold }), ...onward].filter(Boolean).join("\n\n");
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

/** Makes links whole, and gives a picture its address, so that the model can fetch it. */
function addressesFrom(base: string): RenderOptions {
  function resolve(href: string): string | undefined {
    const target = /^(mailto|tel):\S+$/i.test(href) ? href : webUrl(href, base)?.href;
    // Each short link would repeat a hostile page's huge base.
    return target && target.length < href.length * 9 + LONGEST_BASE ? target : undefined;
  }
  function picture(source: string, description: string, element: Element): string {
    const mark = pictureMark(description);
    const isLabel =
      element.attribs["aria-hidden"] || ancestors(element).some((node) => isTag(node) && node.name === "a");
    const address = isLabel || !source ? undefined : resolve(source);
    return address && address.length <= LONGEST_PICTURE_ADDRESS ? link(mark.slice(1, -1), address) : mark;
  }
  return { resolve, picture };
}

/** The folded rows of a long table, less what the rest of the page has lost. */
function shownRows(row: Element, sheet: StyleSheet): Document | undefined {
  const source = foldedRows(row);
  if (source === undefined) return undefined;
  const rows = parseHtml(source).page;
  applyStyleSheet(rows, sheet);
  removeHidden(
    rows,
    (element) => element.name === "noscript" || isForEyesOnly(element) || isFurniture(element, AROUND_PAGE),
  );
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
