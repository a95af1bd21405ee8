// What surrounds content, known by the tags, roles and class names that sites have in common.

import { BLOCKS, classesOf, isHeading, walk, words } from "@lyra/platform/html";
import { type AnyNode, type Element, isTag, isText, type ParentNode } from "domhandler";
import type { PageFacts } from "./page-facts.ts";
import { paragraphsOf } from "./paragraphs.ts";
import { type SizeOf, without } from "./tree.ts";

export const LONGEST_TEASER = 500;

interface Furniture {
  tags: ReadonlySet<string>;
  roles: ReadonlySet<string>;
  /** Matched against the words of an element's class, id and itemprop. */
  names: RegExp;
}

const anyOf = (list: string): RegExp => new RegExp(` (${[...words(list)].join("|").replaceAll("_", " ?")}) `);

/** No part of any page's content. */
export const AROUND_PAGE: Furniture = {
  tags: words("nav button"),
  roles: words("navigation banner contentinfo search menu menubar dialog alertdialog tooltip"),
  names:
    anyOf(`navbar breadcrumbs? cookies?_(banner|notice|bar|law|info) consent gdpr modal popup ads? advert\\w* adsbygoogle
    share sharing sharedaddy skip_link site_(header|footer) edit_section linenos`),
};

/** No part of an article, though a thread or an index may be made of it. */
export const AROUND_ARTICLE: Furniture = {
  tags: words("aside footer figcaption"),
  roles: words("complementary"),
  names: anyOf(`comments? related\\w* recommend\\w* newsletter subscribe subscription signup promo caption credits?
    byline author bio timestamp meta tags social cta trending popular read_more gallery slideshow copyright footer`),
};

const CONTENT = anyOf("note footnotes? admonition callout tip warning caution tweet embed");
// These say what a post is filed under, or what a page has, and not what the element is.
const DESCRIPTIVE_CLASS = /^(tag|category|topic|has|with|no|is)-/;

function namesOf(element: Element): string {
  const { id = "", itemprop = "" } = element.attribs;
  const classes = classesOf(element).filter((name) => !DESCRIPTIVE_CLASS.test(name));
  const names = [...classes, isSubject(element) ? "" : id, itemprop].join(" ").replace(/([a-z])([A-Z])/g, "$1 $2");
  return ` ${names.toLowerCase().replace(/[^a-z]+/g, " ")} `;
}

/** The id of a heading, a term or a section is made from its words: a manual may have a chapter on comments. */
function isSubject(element: Element): boolean {
  const isSection = element.name === "section" || classesOf(element).includes("section");
  return isHeading(element) || isSection || /^(dt|li|tr|a|span)$/.test(element.name);
}

function isInSentence({ name, prev, next }: Element): boolean {
  return !BLOCKS.has(name) && [prev, next].every((node) => node && isText(node) && /\p{L}/u.test(node.data));
}

export function isFurniture(element: Element, { tags, roles, names }: Furniture): boolean {
  const { class: classes, id, itemprop } = element.attribs;
  const called = classes || id || itemprop ? namesOf(element) : "";
  return (
    (tags.has(element.name) || roles.has(element.attribs.role ?? "") || names.test(called)) && !CONTENT.test(called)
  );
}

/** A copy of the tree without this furniture. What holds much of the prose, or the article, stays, whatever it is called. */
export function withoutFurniture<Root extends ParentNode>(
  root: Root,
  furniture: Furniture,
  sizeOf: SizeOf,
  facts?: PageFacts,
): Root {
  const found = new Set<AnyNode>();
  walk(root, (element) => {
    const { name, parent } = element;
    // Highlighted code has comments and tags of its own, and a heading may be a button that folds its section.
    const folds = name === "button" && parent && isTag(parent) && isHeading(parent);
    if (/^(pre|code)$/.test(name) || (folds && sizeOf(element).text > sizeOf(parent).text * 0.8)) return false;
    if (!isFurniture(element, furniture) || isInSentence(element)) return true;
    const { prose } = sizeOf(element);
    const holdsArticle = (): boolean =>
      !!facts && prose > LONGEST_TEASER && paragraphsOf(element, facts.url, sizeOf).some(facts.isLead);
    if (prose <= sizeOf(root).prose * 0.4 && !holdsArticle()) found.add(element);
    return !found.has(element);
  });
  return without(root, (node) => found.has(node));
}
