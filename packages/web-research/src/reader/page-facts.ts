import { type Document, type Element, isTag } from "domhandler";
import { existsOne, findAll, textContent } from "domutils";
import { type Paragraph, textOf } from "./paragraphs.ts";

/** What a page says of itself. */
export interface PageFacts {
  url: string;
  title: string;
  /** It declares itself an article, or gives the day that it was published, as news sites and blogs do. */
  isStory: boolean;
  isHeadline(paragraph: Paragraph): boolean;
  /** Its description for search engines quotes this paragraph, which most often is how the article starts. */
  isLead(paragraph: Paragraph): boolean;
}

const SHORTEST_LEAD = 60;
const PUBLISHED = /^(article[:.]published|.*(pub(lish(ed)?)?[-_.]?date|date[-_.]?published))/i;

const keyOf = ({ attribs }: Element): string => attribs.property ?? attribs.itemprop ?? attribs.name ?? "";

export function isTitle({ name, parent }: Element): boolean {
  return name === "title" && !(parent && isTag(parent) && parent.name === "svg");
}

function declaresStory(element: Element): boolean {
  const { content = "", type, itemtype = "" } = element.attribs;
  const key = keyOf(element);
  if (key === "articleBody" || (element.name === "meta" && PUBLISHED.test(key))) return true;
  if (key === "og:type") return content.toLowerCase() === "article";
  return /(NewsArticle|BlogPosting)\b/.test(type === "application/ld+json" ? textContent(element) : itemtype);
}

const lettersOf = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");

/** Makes a test for whether `whole` has most of a paragraph's start. It goes by letters, to suit any script. */
function quotedIn(whole: string): (paragraph: Paragraph) => boolean {
  const letters = lettersOf(whole);
  return (paragraph) => {
    const runs = lettersOf(textOf(paragraph).slice(0, 120)).match(/.{10}/g) ?? [];
    return runs.filter((run) => letters.includes(run)).length > runs.length / 2;
  };
}

export function factsOf(source: Document, url: string, title: string): PageFacts {
  const descriptions = findAll((element) => element.name === "meta" && /description$/i.test(keyOf(element)), source);
  const summary = descriptions.slice(0, 4).map(({ attribs }) => attribs.content?.slice(0, 500));
  const [inTitle, inSummary] = [quotedIn(title), quotedIn(summary.join(" "))];
  return {
    url,
    title,
    isStory: existsOne(declaresStory, source),
    isHeadline: (one) => one.inHeading && inTitle(one),
    isLead: (one) => !one.inHeading && one.length - one.linked > SHORTEST_LEAD && inSummary(one) && !inTitle(one),
  };
}
