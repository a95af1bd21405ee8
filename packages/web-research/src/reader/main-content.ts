import { type Document, type Element, isTag, type ParentNode, type Text } from "domhandler";
import { existsOne, findAll, findOne } from "domutils";
import { AROUND_ARTICLE, withoutFurniture } from "./furniture.ts";
import { lengthOf, paragraphsOf } from "./paragraphs.ts";
import { articleTexts } from "./readability.ts";
import { ancestors, commonAncestor, isHeading, type SizeOf } from "./tree.ts";
import { type PageFacts, trimArticle } from "./trim-article.ts";

const SHORTEST_ARTICLE = 200;
const LONGEST_TEASER = 500;
const SHORTEST_SENTENCE = 60;
const SHORTEST_ANSWER = 20;
const ARTICLE_BODY = /\b(article|entry|post|story)[-_]*(body|content|text)\b/i;
const POSTER = /author|user|poster|avatar|profile|creator/i;
const ANSWER = /(^|\s)((accepted|suggested)-?)?(answer|reply)([-_]*(body|content|text|item))?(\s|$)/i;
const REPLY = /comment|reply|answer/i;

const namesOf = ({ attribs }: Element): string => `${attribs.class} ${attribs.itemprop}`;
const headingsIn = (node: ParentNode): number => findAll(isHeading, node).length;

/** A page's one article. For a thread, an index or a reference, all of its main part. */
export function mainContent(page: Document, facts: PageFacts, sizeOf: SizeOf): ParentNode {
  const whole = mainPart(page, sizeOf);
  const bare = withoutFurniture(page, AROUND_ARTICLE, sizeOf);
  const texts = findArticle(bare, facts.title, sizeOf);
  const root = commonAncestor(texts);
  if (!root || isIndex(root, facts, sizeOf) || isThread(page, texts, sizeOf)) return whole;
  if (hasAnswers(bare, sizeOf)) return whole;

  const main = mainPart(bare, sizeOf);
  // Readability often picks one long section of a manual, whose other sections belong to it.
  const isSection =
    !facts.isStory &&
    main !== bare &&
    ancestors(root).includes(main) &&
    headingsIn(main) > headingsIn(root) + 1 &&
    headingsIn(root) > 0;
  const article = trimArticle(isSection ? main : root, texts, facts, sizeOf);
  const codeIn = (node: ParentNode): number => findAll(({ name }) => name === "pre", node).length;
  const sentencesIn = (node: ParentNode): number =>
    lengthOf(paragraphsOf(node, facts.url, sizeOf).filter(({ length, linked }) => length - linked > SHORTEST_SENTENCE));
  const losesCode = codeIn(article) < codeIn(main);
  const losesMost = (): boolean => sentencesIn(article) < sentencesIn(whole) * (whole === page ? 0.25 : 0.5);
  const isBlurb = sizeOf(article).text < Math.min(LONGEST_TEASER, sizeOf(whole).text / 2);
  return losesCode || (!facts.isStory && (isBlurb || losesMost())) ? whole : article;
}

/** What the page marks as its main part, if that holds anything to speak of. */
export function mainPart(page: Document, sizeOf: SizeOf): ParentNode {
  const main = findOne(({ name, attribs }) => name === "main" || attribs.role === "main", page);
  return main && sizeOf(main).text >= Math.min(sizeOf(page).prose / 2, SHORTEST_ARTICLE) ? main : page;
}

/** When Readability finds little, tries again in what the page calls its article, and then ignoring class names. */
function findArticle(page: Document, title: string, sizeOf: SizeOf): Text[] {
  const total = (texts: Text[]): number => texts.reduce((sum, text) => sum + sizeOf(text).text, 0);
  const marked = findOne((element) => ARTICLE_BODY.test(namesOf(element)), page);
  let best = articleTexts(page, title, { byNames: true });
  for (const root of [marked, page]) {
    if (!root || total(best) >= 2 * SHORTEST_ARTICLE) continue;
    const texts = articleTexts(root, title, { byNames: false });
    if (total(texts) > total(best)) best = texts;
  }
  return total(best) >= SHORTEST_ARTICLE ? best : [];
}

/** An index is mostly links, or a run of short teasers under headings that lead to other pages. */
function isIndex(root: ParentNode, { isStory }: PageFacts, sizeOf: SizeOf): boolean {
  const isLink = (node: ParentNode): boolean => sizeOf(node).prose < sizeOf(node).text / 2;
  const teasers = findAll(isHeading, root).filter(
    (heading) => isLink(heading) || ancestors(heading).some((node) => isTag(node) && node.name === "a"),
  );
  const isLong = sizeOf(root).prose > 10 * SHORTEST_ARTICLE;
  // A story often brings a few teasers for others along.
  const hasMany = teasers.length >= (isStory ? 6 : 3);
  return (isLink(root) && !isLong) || (hasMany && sizeOf(root).prose < teasers.length * LONGEST_TEASER);
}

/** The answers to a question are laid out unlike it, and may be far shorter. `bare` has lost a story's comments. */
function hasAnswers(bare: Document, sizeOf: SizeOf): boolean {
  return existsOne((element) => ANSWER.test(namesOf(element)) && sizeOf(element).prose > SHORTEST_ANSWER, bare);
}

/** A thread has more boxes like the one that holds the supposed article, called replies or each with a poster. */
function isThread(page: Document, texts: Text[], sizeOf: SizeOf): boolean {
  const longest = texts.reduce((best, text) => (sizeOf(text).text > sizeOf(best).text ? text : best));
  const isBox = ({ name, attribs }: Element): boolean => /^(div|td|li|article|section)$/.test(name) && !!attribs.class;
  const box = ancestors(longest).filter(isTag).find(isBox);
  if (!box) return false;
  const boxes = findAll(({ name, attribs }) => name === box.name && attribs.class === box.attribs.class, page);
  const boxesIn = Map.groupBy(boxes.flatMap(ancestors), (holder) => holder);
  const posts = boxes.map((own) => ancestors(own).findLast((holder) => boxesIn.get(holder)?.length === 1) ?? own);
  const signed = posts.filter((post) => existsOne((element) => POSTER.test(namesOf(element)), post.children));
  return (REPLY.test(namesOf(box)) ? posts : signed).length >= Math.max(2, posts.length * 0.6);
}
