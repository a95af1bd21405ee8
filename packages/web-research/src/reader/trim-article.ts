import { withAncestors } from "@lyra/platform/html";
import type { ParentNode, Text } from "domhandler";
import { existsOne } from "domutils";
import type { PageFacts } from "./page-facts.ts";
import { lengthOf, type Paragraph, paragraphsOf, textOf } from "./paragraphs.ts";
import { type SizeOf, without } from "./tree.ts";

const LONGEST_LABEL = 40;
const SLOT_LABEL = /^[-–— ]*(advert(isement)?|sponsored|anzeige|werbung|publicidade?|publicité|реклама|广告)[-–— ]*$/i;

/**
 * The article under `root`: the paragraphs that Readability chose, and what it wrongly drops among them for being short
 * or full of links. In a story that is headings and structure; in a manual or a README, everything.
 */
export function trimArticle(root: ParentNode, chosen: Text[], facts: PageFacts, sizeOf: SizeOf): ParentNode {
  const isStory = facts.isStory && !existsOne(({ name }) => name === "pre", root);
  const all = paragraphsOf(root, facts.url, sizeOf);
  const chosenTexts = new Set(chosen);
  const isChosen = ({ texts }: Paragraph): boolean => texts.some((text) => chosenTexts.has(text));
  const [first, last] = [all.findIndex(isChosen), all.findLastIndex(isChosen)];
  const opening = all.findIndex((paragraph) => paragraph.inHeading || isChosen(paragraph));
  const isRestored = ({ inHeading, inStructure }: Paragraph, index: number): boolean =>
    isStory ? index > first && index < last && (inHeading || inStructure) : index >= opening || inStructure;
  const body = all.filter(
    (paragraph, index) => (isChosen(paragraph) || isRestored(paragraph, index)) && !SLOT_LABEL.test(textOf(paragraph)),
  );
  const kept = isStory ? withoutTeasers(body) : body;
  const end = kept.findLastIndex(({ inHeading }) => !inHeading) + 1 || kept.length;
  const keptNodes = withAncestors(kept.slice(0, end).flatMap(({ texts }) => texts));
  return without(root, (node) => sizeOf(node).text > 0 && !keptNodes.has(node));
}

/** Drops the lines that only lead to the site's other stories, and their labels, unless the story is a list of them. */
function withoutTeasers(paragraphs: Paragraph[]): Paragraph[] {
  const isTeaser = (paragraph?: Paragraph): boolean =>
    !!paragraph && !paragraph.inStructure && paragraph.linked > Math.max(paragraph.length * 0.7, 15);
  const isLabel = (paragraph: Paragraph): boolean =>
    paragraph.length < LONGEST_LABEL && !/(?<!\.)[.。!?"”]$/.test(textOf(paragraph));
  if (lengthOf(paragraphs.filter(isTeaser)) > lengthOf(paragraphs) * 0.3) return paragraphs;
  return paragraphs.filter(
    (paragraph, index) => !isTeaser(paragraph) && !(isTeaser(paragraphs[index + 1]) && isLabel(paragraph)),
  );
}
