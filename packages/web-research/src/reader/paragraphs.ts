import { BLOCKS, isHeading } from "@lyra/platform/html";
import { type AnyNode, type Element, isTag, isText, type ParentNode, type Text } from "domhandler";
import { webUrl } from "../net/web-url.ts";
import type { SizeOf } from "./tree.ts";

const STRUCTURE = /^(pre|table|blockquote|dl|details)$/;

interface Ancestry {
  inHeading: boolean;
  /** In code, a table, a quotation or a list of terms. */
  inStructure: boolean;
}

/** The text from one block's edge to the next. */
export interface Paragraph extends Ancestry {
  texts: Text[];
  length: number;
  /** How much of that length is in links to other pages of the same site. */
  linked: number;
}

export const lengthOf = (paragraphs: Paragraph[]): number => paragraphs.reduce((sum, { length }) => sum + length, 0);

export const textOf = ({ texts }: Paragraph): string =>
  texts
    .map(({ data }) => data)
    .join("")
    .trim();

export const endsSentence = (paragraph: Paragraph): boolean => /[.!?:。！？؟।]["'”’»)]*$/.test(textOf(paragraph));

export function paragraphsOf(root: ParentNode, url: string, sizeOf: SizeOf): Paragraph[] {
  const site = webUrl(url)?.hostname.replace(/^www\./, "") ?? "";
  const staysOnSite = ({ name, attribs: { href = "#" } }: Element): boolean =>
    name === "a" && !href.startsWith("#") && !!webUrl(href, url)?.hostname.endsWith(site);
  const paragraphs: Paragraph[] = [];
  let current: Paragraph | undefined;

  function visit(node: AnyNode, place: Ancestry, inLink: boolean): void {
    if (isTag(node)) {
      const inHeading = place.inHeading || isHeading(node);
      const inStructure = place.inStructure || STRUCTURE.test(node.name);
      const isLink = inLink || staysOnSite(node);
      if (BLOCKS.has(node.name)) current = undefined;
      for (const child of node.children) visit(child, { inHeading, inStructure }, isLink);
      if (BLOCKS.has(node.name)) current = undefined;
    } else if (isText(node) && sizeOf(node).text > 0) {
      current ??= { ...place, texts: [], length: 0, linked: 0 };
      if (current.texts.push(node) === 1) paragraphs.push(current);
      current.length += sizeOf(node).text;
      current.linked += inLink ? sizeOf(node).text : 0;
    }
  }

  for (const child of root.children) visit(child, { inHeading: false, inStructure: false }, false);
  return paragraphs;
}
