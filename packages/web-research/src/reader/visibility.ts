import { BLOCKS, isHidden, isNeverShown, walk, withAncestors } from "@lyra/platform/html";
import { type Document, type Element, isTag, type ParentNode } from "domhandler";
import { findAll } from "domutils";
import { AROUND_PAGE, isFurniture } from "./furniture.ts";
import { type SizeOf, without } from "./tree.ts";

const SHORTEST_HIDDEN_ARTICLE = 400;

/** Such an element repeats or decorates the text. A picture may be all there is of an equation, so it stays. */
export const isForEyesOnly = ({ name, attribs }: Element): boolean =>
  attribs["aria-hidden"] === "true" && !(name === "img" && attribs.alt);

/** What a person would see of a page. External style sheets are not fetched, so what only they hide remains. */
export function visiblePart(
  page: Document,
  { noscript, revealed }: { noscript: boolean; revealed?: ReadonlySet<Element> },
): Document {
  // While a dialog is open, the page behind it is hidden from screen readers only.
  const landmarks = withAncestors(findAll(({ name }) => /^(main|article|h1)$/.test(name), page));
  const isUnread = (element: Element): boolean =>
    element.name === "noscript" ? !noscript : isForEyesOnly(element) && !landmarks.has(element);
  return without(page, (node) => isTag(node) && !revealed?.has(node) && (isHidden(node) || isUnread(node)));
}

/**
 * For a page that shows next to nothing: the hidden boxes around its article, if it hides one. That is the hidden box
 * with the most prose, of an article's length and in several paragraphs. What is hidden elsewhere or within stays so.
 */
export function hiddenArticle(page: Document, sizeOf: SizeOf): Set<Element> | undefined {
  let best = { prose: SHORTEST_HIDDEN_ARTICLE, boxes: [] as Element[] };
  function search(root: ParentNode, around: Element[]): void {
    walk(root, (element) => {
      if (isNeverShown(element) || element.name === "dialog" || isFurniture(element, AROUND_PAGE)) return false;
      if (!isHidden(element)) return true;
      const boxes = [...around, element];
      const own = without(element, (node) => isTag(node) && isHidden(node));
      const { prose, text } = sizeOf(own);
      const breaks = findAll(({ name }) => name === "br" || BLOCKS.has(name), own.children).length;
      if (prose > best.prose && prose > text / 2 && breaks >= 2) best = { prose, boxes };
      search(element, boxes);
      return false;
    });
  }
  search(page, []);
  return best.boxes.length > 0 ? new Set(best.boxes) : undefined;
}
