import { type AnyNode, type Element, isTag, type ParentNode } from "domhandler";

export const words = (list: string): ReadonlySet<string> => new Set(list.split(/\s+/));

export const BLOCKS =
  words(`address article aside blockquote body caption center dd details div dl dt fieldset figcaption
  figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr html legend li main menu nav ol p pre section summary table tbody
  td tfoot th thead tr ul`);

export const isHeading = ({ name }: Element): boolean => /^h[1-6]$/.test(name);

export const classesOf = ({ attribs }: Element): string[] => attribs.class?.match(/\S+/g) ?? [];

/** These nodes, and all that hold one. */
export function withAncestors(nodes: AnyNode[]): Set<AnyNode> {
  const found = new Set<AnyNode>();
  for (const start of nodes) {
    for (let node: AnyNode | null = start; node && !found.has(node); node = node.parent) found.add(node);
  }
  return found;
}

/** Visits the elements under `root` in order, and does not enter one for which `visit` gives `false`. */
export function walk(root: ParentNode, visit: (element: Element) => unknown): void {
  for (const child of root.children) if (isTag(child) && visit(child) !== false) walk(child, visit);
}

/** What a page embeds and a reader cannot give, with the word that stands for each. */
export const EMBEDDED: ReadonlyMap<string, string> = new Map(
  Object.entries({
    iframe: "Frame",
    video: "Video",
    audio: "Audio",
    object: "Object",
    embed: "Object",
    canvas: "Drawing",
  }),
);

/** Runs of white space as one space, as a browser shows them. */
export const collapse = (text: string): string => text.replace(/\s{2,}|[^\S ]/g, " ");
