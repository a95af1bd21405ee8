// XML as elements that know where they lie in the text, so that a change rewrites nothing around it.

export interface Span {
  start: number;
  end: number;
}

export interface Splice extends Span {
  text: string;
}

export interface XmlNode extends Span {
  name: string;
  /** With its colon, or empty. */
  prefix: string;
  /** Where the opening tag ends, and where the closing tag starts. */
  innerStart: number;
  innerEnd: number;
  children: XmlNode[];
}

// Its readers recurse, and no real document nests nearly as deep.
const DEEPEST = 400;
const TAG =
  /<(?:(\/?)([^\s<>/:!?]+:)?([^\s<>/:!?]+)(?:\s[^<>"']*(?:(?:"[^<"]*"|'[^<']*')[^<>"']*)*|\/)?>|!--.*?-->|!\[CDATA\[.*?\]\]>|\?.*?\?>)/sy;

// A long document has a million elements, so they share their names, and this for no children.
const NONE: XmlNode[] = [];

/** The root. Unlike the readers' parser this takes no broken XML, since a change to that could land anywhere. */
export function parseSpans(xml: string): XmlNode {
  const open: XmlNode[] = [];
  const names = new Map<string, string>();
  const shared = (name: string): string => names.get(name) ?? (names.set(name, name) && name);
  for (let start = xml.indexOf("<"); start !== -1; start = xml.indexOf("<", TAG.lastIndex)) {
    TAG.lastIndex = start;
    const tag = TAG.exec(xml);
    if (!tag || open.length > DEEPEST) break;
    const name = tag[3];
    if (!name) continue;
    const end = TAG.lastIndex;
    let node: XmlNode | undefined;
    if (tag[1]) {
      node = open.pop();
      if (node?.name !== name) break;
      node.innerEnd = start;
      node.end = end;
      // An array that has grown has room to spare, and its copy has none.
      if (node.children !== NONE) node.children = node.children.slice();
    } else {
      node = {
        name: shared(name),
        prefix: shared(tag[2] ?? ""),
        start,
        end,
        innerStart: end,
        innerEnd: end,
        children: NONE,
      };
      const parent = open.at(-1);
      if (parent?.children === NONE) parent.children = [node];
      else parent?.children.push(node);
      if (xml[end - 2] !== "/") open.push(node);
    }
    if (open.length === 0) return node;
  }
  throw new Error("its XML is not well formed");
}

export const childOf = (parent: XmlNode | undefined, name: string): XmlNode | undefined =>
  parent?.children.find((each) => each.name === name);

export const holds = (parent: XmlNode, name: string): boolean =>
  parent.children.some((each) => each.name === name || holds(each, name));

export const source = (xml: string, span: Span | undefined): string => (span ? xml.slice(span.start, span.end) : "");

export const openingTag = ({ start, innerStart }: XmlNode): Span => ({ start, end: innerStart });

/** The value as it is written, under any prefix. */
export function attribute(xml: string, node: XmlNode | undefined, name: string): string | undefined {
  if (!node) return undefined;
  for (const [, key, , value] of source(xml, openingTag(node)).matchAll(/([\w-]+)\s*=\s*(["'])(.*?)\2/gs))
    if (key === name) return value;
  return undefined;
}

export const removal = ({ start, end }: Span): Splice => ({ start, end, text: "" });

/** The splices must not overlap. */
export function spliced(xml: string, splices: Iterable<Splice>): string {
  let result = "";
  let at = 0;
  for (const { start, end, text } of [...splices].sort((a, b) => a.start - b.start || a.end - b.end)) {
    if (start < at) throw new Error("two changes overlap in its XML");
    result += xml.slice(at, start) + text;
    at = end;
  }
  return result + xml.slice(at);
}
