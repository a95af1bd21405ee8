import { isHeading } from "@lyra/platform/html";
import { type Document, type Element, isTag, type ParentNode, type Text } from "domhandler";
import { existsOne, findAll, findOne } from "domutils";
import { findArticle, SHORTEST_ARTICLE } from "./find-article.ts";
import { AROUND_ARTICLE, LONGEST_TEASER, withoutFurniture } from "./furniture.ts";
import type { PageFacts } from "./page-facts.ts";
import { lengthOf, paragraphsOf } from "./paragraphs.ts";
import { ancestors, commonAncestor, type SizeOf } from "./tree.ts";
import { trimArticle } from "./trim-article.ts";

const SHORTEST_SENTENCE = 60;
const SHORTEST_ANSWER = 20;
const POSTER = /author|user|poster|avatar|profile|creator/i;
const ANSWER = /(^|\s)((accepted|suggested)-?)?(answer|reply)([-_]*(body|content|text|item))?(\s|$)/i;
const REPLY = /comment|reply|answer/i;

const namesOf = ({ attribs }: Element): string => `${attribs.class} ${attribs.itemprop}`;
const headingsIn = (node: ParentNode): number => findAll(isHeading, node).length;

/** A page's one article. For a thread, an index or a reference, all of its main part. */
export function mainContent(page: Document, facts: PageFacts, sizeOf: SizeOf): ParentNode {
  const whole = mainPart(page, sizeOf);
  const bare = withoutFurniture(page, AROUND_ARTICLE, sizeOf, facts);
  const found = findArticle(bare, facts, sizeOf);
  const texts = found.flatMap((paragraph) => paragraph.texts);
  const root = commonAncestor(texts);
  if (!root || isThread(page, texts, sizeOf) || hasAnswers(bare, facts, sizeOf)) return whole;
  const isSure = facts.isStory && found.some(facts.isLead);
  if (!isSure && isIndex(root, facts, sizeOf)) return whole;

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
function hasAnswers(bare: Document, { isStory }: PageFacts, sizeOf: SizeOf): boolean {
  // What a story calls a reply is a comment.
  const isAnswer = (names: string): boolean => ANSWER.test(names) && (!isStory || /answer/i.test(names));
  return existsOne((element) => isAnswer(namesOf(element)) && sizeOf(element).prose > SHORTEST_ANSWER, bare);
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
  const signed = posts.filter(
    (post) => post.parent === posts[0]?.parent && existsOne((element) => POSTER.test(namesOf(element)), post.children),
  );
  return (REPLY.test(namesOf(box)) ? posts : signed).length >= Math.max(2, posts.length * 0.6);
}
