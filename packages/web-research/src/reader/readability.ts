import { Readability } from "@mozilla/readability";
// @ts-expect-error The small DOM on which Firefox runs Readability comes without types.
import FirefoxParser from "@mozilla/readability/JSDOMParser.js";
import { type AnyNode, hasChildren, isTag, isText, type ParentNode, type Text } from "domhandler";

// Readability's time grows with the depth of each node and the square of its width. Articles stay far below this.
const LARGEST_JOB = 300_000;
const ATTRIBUTES = ["class", "id", "role", "href", "rel", "itemprop", "colspan", "rowspan", "summary"];

interface FirefoxNode {
  childNodes: FirefoxNode[];
  appendChild(child: FirefoxNode): void;
  setAttribute(name: string, value: string): void;
}

function jobSize(node: AnyNode, depth = 0): number {
  if (!hasChildren(node)) return depth * (1 + (isText(node) ? node.data.length / 100 : 0));
  return node.children.reduce((sum, child) => sum + jobSize(child, depth + 1), depth + node.children.length ** 2 / 100);
}

/**
 * The text nodes that Readability takes for the article, unless the page is too large for it. It works on a copy, since it rewrites what it is
 * given, and would lose the tables, code and headings that a model needs.
 */
export function articleTexts(page: ParentNode, title: string): Set<Text> | undefined {
  if (jobSize(page) > LARGEST_JOB) return undefined;
  const document = new FirefoxParser().parse("<html><head></head><body></body></html>", "about:blank");
  document.title = title;
  const originals = new Map<FirefoxNode, Text>();
  function copy(from: ParentNode, into: FirefoxNode): void {
    for (const child of from.children) {
      if (isText(child)) {
        const text = document.createTextNode(child.data.replace(/\s+/g, " "));
        if (/\S/.test(child.data)) originals.set(text, child);
        into.appendChild(text);
      } else if (isTag(child) && /^(html|head|body)$/.test(child.name)) copy(child, into);
      else if (isTag(child)) {
        const element: FirefoxNode = document.createElement(child.name.replace(/[^a-z\d]/g, "-"));
        for (const name of ATTRIBUTES) if (child.attribs[name]) element.setAttribute(name, child.attribs[name]);
        into.appendChild(element);
        copy(child, element);
      }
    }
  }
  copy(page, document.body);

  const options = {
    charThreshold: 1,
    keepClasses: true,
    disableJSONLD: true,
    serializer: (node: unknown) => node as FirefoxNode,
  };
  const content = new Readability(document, options).parse()?.content;
  const leaves = (node: FirefoxNode): FirefoxNode[] =>
    originals.has(node) ? [node] : (node.childNodes ?? []).flatMap(leaves);
  return new Set((content ? leaves(content) : []).flatMap((leaf) => originals.get(leaf) ?? []));
}
