import { type AnyNode, type Element, isTag, isText, type ParentNode } from "domhandler";

export const words = (list: string): ReadonlySet<string> => new Set(list.split(/\s+/));

export const BLOCKS =
  words(`address article aside blockquote body caption center dd details div dl dt fieldset figcaption
  figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr html legend li main menu nav ol p pre section summary table tbody
  td tfoot th thead tr ul`);

export const isHeading = ({ name }: Element): boolean => /^h[1-6]$/.test(name);

export const classesOf = ({ attribs }: Element): string[] => attribs.class?.match(/\S+/g) ?? [];

/** From the parent up to the root. */
export function ancestors(node: AnyNode): ParentNode[] {
  const found: ParentNode[] = [];
  for (let parent = node.parent; parent; parent = parent.parent) found.push(parent);
  return found;
}

/** These nodes, and all that hold one. */
export function withAncestors(nodes: AnyNode[]): Set<AnyNode> {
  const found = new Set<AnyNode>();
  for (const start of nodes) {
    for (let node: AnyNode | null = start; node && !found.has(node); node = node.parent) found.add(node);
  }
  return found;
}

/** The innermost node that holds all of these, which are in the page's order. */
export function commonAncestor(nodes: AnyNode[]): ParentNode | undefined {
  const [first = [], last = []] = [nodes[0], nodes.at(-1)].map((node) => node && ancestors(node));
  return first.find((ancestor) => last.includes(ancestor));
}

/** Visits the elements under `root` in order, and does not enter one for which `visit` gives `false`. */
export function walk(root: ParentNode, visit: (element: Element) => unknown): void {
  for (const child of root.children) if (isTag(child) && visit(child) !== false) walk(child, visit);
}

/** A copy of the tree, less the nodes that are `unwanted`. */
export function without<Root extends ParentNode>(root: Root, unwanted: (node: AnyNode) => boolean): Root {
  const copy = root.cloneNode() as Root;
  for (const child of root.children) {
    if (unwanted(child) || !(isTag(child) || isText(child))) continue;
    const kept = isTag(child) ? without(child, unwanted) : child.cloneNode();
    kept.parent = copy;
    kept.prev = copy.children.at(-1) ?? null;
    if (kept.prev) kept.prev.next = kept;
    copy.children.push(kept);
  }
  return copy;
}

interface Size {
  /** Characters that are not white space. A Chinese or Japanese one counts as three, for it says as much. */
  text: number;
  /** The part of `text` that is not in a link. */
  prose: number;
}

export type SizeOf = (node: AnyNode) => Size;

/** Makes a function that gives a node's size, and measures each node only once. */
export function measurer(): SizeOf {
  const known = new Map<AnyNode, Size>();
  return function sizeOf(node: AnyNode): Size {
    const size = known.get(node) ?? { text: 0, prose: 0 };
    if (known.has(node)) return size;
    known.set(node, size);
    if (isText(node)) {
      size.text = size.prose = node.data.replace(/\s+/g, "").replace(/[\u3040-\u9fff]/g, "...").length;
    } else if ("children" in node) {
      const isLink = isTag(node) && node.name === "a" && /^(?!#.)./.test(node.attribs.href ?? "");
      for (const part of node.children.map(sizeOf)) {
        size.text += part.text;
        size.prose += isLink ? 0 : part.prose;
      }
    }
    return size;
  };
}
