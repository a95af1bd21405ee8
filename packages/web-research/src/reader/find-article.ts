import { BLOCKS } from "@lyra/platform/html";
import { type Document, isTag, type Text } from "domhandler";
import { densestProse } from "./densest-prose.ts";
import type { PageFacts } from "./page-facts.ts";
import { endsSentence, lengthOf, type Paragraph, paragraphsOf } from "./paragraphs.ts";
import { articleTexts } from "./readability.ts";
import { ancestors, type SizeOf } from "./tree.ts";

export const SHORTEST_ARTICLE = 200;
/** In lines. */
const LONGEST_GAP = 12;

const isLong = (one: Paragraph): boolean => one.length - one.linked > 70 && endsSentence(one);

/** The tags and classes of all the boxes around a paragraph. */
function templateOf({ texts }: Paragraph): string {
  const holders = ancestors(texts[0] as Text).filter(isTag);
  const boxes = holders.slice(holders.findIndex(({ name }) => BLOCKS.has(name)));
  return boxes.map(({ name, attribs }) => `${name}.${attribs.class ?? ""}`).join(" ");
}

/** Adds the parts of an article that adverts have split off: they are near it, and boxed exactly as it is. */
function addSplitParts(chosen: Set<Paragraph>, all: Paragraph[]): void {
  const hasNamedBox = (template: string): boolean => /\.\S/.test(template.replace(/ body\..*/, ""));
  const templates = new Set([...chosen].filter(isLong).map(templateOf).filter(hasNamedBox));
  for (const order of [all, all.toReversed()]) {
    let gap = Number.POSITIVE_INFINITY;
    for (const paragraph of order) {
      const template = gap <= LONGEST_GAP && !chosen.has(paragraph) ? templateOf(paragraph) : "";
      if (isLong(paragraph) && templates.has(template)) chosen.add(paragraph);
      // Another headline starts another article.
      gap = chosen.has(paragraph) ? 0 : gap + (template.startsWith("h1.") ? LONGEST_GAP + 1 : 1);
    }
  }
}

/**
 * The paragraphs of a page's article, if it has one. They are Readability's, unless that has missed the article: it
 * found nothing, or something far from the densest prose, or only a part without the lead.
 */
export function findArticle(page: Document, facts: PageFacts, sizeOf: SizeOf): Paragraph[] {
  const texts = articleTexts(page, facts.title);
  if (!texts) return [];
  const all = paragraphsOf(page, facts.url, sizeOf);
  const chosen = new Set(all.filter((paragraph) => paragraph.texts.some((text) => texts.has(text))));
  const dense = densestProse(all, facts, sizeOf);
  const [own, shared] = [lengthOf([...chosen]), lengthOf(dense.filter((paragraph) => chosen.has(paragraph)))];
  const lacksLead = dense.some(facts.isLead) && ![...chosen].some(facts.isLead);
  const isElsewhere = shared === 0 && ![...chosen].some(facts.isLead) && all.some(facts.isHeadline);
  const hasMissed = own < SHORTEST_ARTICLE || isElsewhere || (lacksLead && shared < lengthOf(dense) * 0.75);
  if (hasMissed && lengthOf(dense) >= SHORTEST_ARTICLE) return dense;
  addSplitParts(chosen, all);
  return own < SHORTEST_ARTICLE ? [] : all.filter((paragraph) => chosen.has(paragraph));
}
