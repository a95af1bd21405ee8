import { type AnyNode, hasChildren, isTag, isText, type ParentNode } from "domhandler";

/** From the parent up to the root. */
export function ancestors(node: AnyNode): ParentNode[] {
  const found: ParentNode[] = [];
  for (let parent = node.parent; parent; parent = parent.parent) found.push(parent);
  return found;
}

/** The innermost node that can stand alone and holds all of these, given in the page's order. */
export function commonAncestor(nodes: AnyNode[]): ParentNode | undefined {
  const [first = [], last = []] = [nodes[0], nodes.at(-1)].map((node) => node && ancestors(node));
  return first.find((node) => last.includes(node) && !(isTag(node) && /^(tr|tbody|thead|code)$/.test(node.name)));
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

function weigh(text: string): number {
  let weight = 0;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code > 0x20 && code !== 0xa0) weight += code >= 0x3040 && code <= 0x9fff ? 3 : 1;
  }
  return weight;
}

/** Makes a function that gives a node's size, and measures each node only once. */
export function measurer(): SizeOf {
  const known = new Map<AnyNode, Size>();
  return function sizeOf(node: AnyNode): Size {
    // A short text is weighed faster than it is looked up.
    if (isText(node) && node.data.length < 100) {
      const weight = weigh(node.data);
      return { text: weight, prose: weight };
    }
    const cached = known.get(node);
    if (cached) return cached;
    const own = isText(node) ? weigh(node.data) : 0;
    const size = { text: own, prose: own };
    const isLink = isTag(node) && node.name === "a" && /^(?!#.)./.test(node.attribs.href ?? "");
    for (const child of hasChildren(node) ? node.children : []) {
      const { text, prose } = sizeOf(child);
      size.text += text;
      size.prose += isLink ? 0 : prose;
    }
    known.set(node, size);
    return size;
  };
}
