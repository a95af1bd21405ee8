import { getEncoding } from "encoding-sniffer/sniffer";
import { Parser } from "htmlparser2";

/** An element of XML. Names have no prefix, since a file may choose any. */
export interface Element {
  name: string;
  /** A prefixed attribute is also there as `:name`, which tells `r:id` from `id`. */
  attributes: Record<string, string>;
  children: (Element | string)[];
}

export type Chunks = AsyncIterable<Buffer> | Iterable<Buffer>;

// Readers recurse, and no real document nests nearly as deep.
const DEEPEST = 400;

// A file uses a few hundred names a million times, and a name that is cut out anew is slow to use as a key.
const MOST_NAMES = 5000;
const names = new Map<string, { local: string; prefixed?: string }>();

function formsOf(name: string): { local: string; prefixed?: string } {
  let forms = names.get(name);
  if (forms) return forms;
  const local = name.slice(name.indexOf(":") + 1);
  forms = { local, prefixed: local === name || name.startsWith("xmlns") ? undefined : `:${local}` };
  if (names.size < MOST_NAMES) names.set(name, forms);
  return forms;
}

function withoutPrefixes(attributes: Record<string, string>): Record<string, string> {
  for (const name in attributes) {
    const { local, prefixed } = formsOf(name);
    if (!prefixed) continue;
    const value = attributes[name] ?? "";
    attributes[prefixed] = value;
    attributes[local] ??= value;
  }
  return attributes;
}

/** Builds each element that `wanted` picks, by its name and its parent, and nothing around it. */
function builder(wanted: (element: Element, parent?: Element) => boolean, found: Element[]): Parser {
  const open: Element[] = [];
  let keptFrom = Number.POSITIVE_INFINITY;
  return new Parser(
    {
      onopentag(name, attributes) {
        const element: Element = { name: formsOf(name).local, attributes: withoutPrefixes(attributes), children: [] };
        if (open.length > keptFrom) open[Math.min(open.length, DEEPEST) - 1]?.children.push(element);
        else if (wanted(element, open.at(-1))) keptFrom = open.length;
        open.push(element);
      },
      ontext(text) {
        if (open.length <= keptFrom) return;
        const { children } = open.at(-1) as Element;
        if (typeof children.at(-1) === "string") children[children.length - 1] += text;
        else children.push(text);
      },
      onclosetag() {
        const element = open.pop();
        if (!element || open.length !== keptFrom) return;
        found.push(element);
        keptFrom = Number.POSITIVE_INFINITY;
      },
    },
    { xmlMode: true },
  );
}

/** The wanted elements of XML of any size, a few at a time. `wanted` sees all others too, before their content. */
export async function* streamXml(
  chunks: Chunks,
  wanted: (element: Element, parent?: Element) => boolean,
): AsyncGenerator<Element[]> {
  const found: Element[] = [];
  const parser = builder(wanted, found);
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  for await (const chunk of chunks) {
    decoder ??= new TextDecoder(getEncoding(chunk, { maxBytes: 100, defaultEncoding: "utf-8" }));
    parser.write(decoder.decode(chunk, { stream: true }));
    if (found.length > 0) yield found.splice(0);
  }
  parser.end();
  yield found;
}

/** The root, which is empty if there is none. */
export async function parseXml(chunks: Chunks): Promise<Element> {
  const [root] = (await Array.fromAsync(streamXml(chunks, () => true))).flat();
  return root ?? { name: "", attributes: {}, children: [] };
}

/** The root's name, for which only the start is read. */
export async function rootName(chunks: Chunks): Promise<string> {
  const names: string[] = [];
  for await (const _ of streamXml(chunks, ({ name }) => names.push(name) > 1)) break;
  return names[0] ?? "";
}

export const childrenOf = (parent: Element | undefined, name?: string): Element[] =>
  (parent?.children ?? []).filter((node): node is Element => typeof node !== "string" && (!name || node.name === name));

/** The first child by each name in turn. */
export function child(parent: Element | undefined, ...path: string[]): Element | undefined {
  let found = parent;
  for (const name of path) {
    if (!found) break;
    const { children } = found;
    found = undefined;
    for (let at = 0; at < children.length && !found; at++) {
      const node = children[at];
      if (typeof node === "object" && node.name === name) found = node;
    }
  }
  return found;
}

/** All descendants by one of the names, less those inside another. */
export function findAll(parent: Element | undefined, ...names: string[]): Element[] {
  return childrenOf(parent).flatMap((each) => (names.includes(each.name) ? each : findAll(each, ...names)));
}

export function textOf(node: Element | string | undefined): string {
  if (typeof node !== "object") return node ?? "";
  let text = "";
  for (const each of node.children) text += textOf(each);
  return text;
}

/** A count that a file states, held to what can be meant. */
export const countOf = (stated: string | undefined, most: number): number =>
  Math.min(Math.max(Math.trunc(Number(stated)) || 1, 1), most);
