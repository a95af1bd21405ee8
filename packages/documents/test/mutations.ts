// Damages files in ways that a seed repeats: their bytes, and the structure of the XML inside a zip.
import { openZip } from "@lyra/platform/zip";
import { rewriteZip } from "../src/edit/rewrite-zip.ts";
import { parseSpans, type XmlNode } from "../src/edit/xml-spans.ts";

export interface Dice {
  below(limit: number): number;
  pick<Item>(items: readonly Item[]): Item;
}

export function dice(seed: number): Dice {
  let state = seed;
  function below(limit: number) {
    state = (state + 0x9e3779b9) | 0;
    let mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return ((mixed ^ (mixed >>> 15)) >>> 0) % limit || 0;
  }
  return { below, pick: (items) => items[below(items.length)] };
}

const VALUES = [
  ...["", "-1", "0", "1", "1.5", "x", "65536", "2000000000", "-2000000000", "1e99", "1e999", "9".repeat(30)],
  ...["constructor", "__proto__", "../..", "%", "A0", "XFD1048576", "A1:XFD1048576", "A:A", "C9:A1", "A1:B1000000"],
];
const COUNTS = [
  ...["table:number-rows-repeated", "table:number-columns-repeated", "table:number-rows-spanned", "text:c"],
  ...["table:number-columns-spanned", "text:start-value", "text:outline-level", "gridSpan", "rowSpan", "lvl"],
];
const ATTRIBUTE = /\s(?!xmlns)([\w:-]+)="([^"]*)"/g;

export async function partsOf(bytes: Uint8Array): Promise<Map<string, Buffer>> {
  const parts = new Map<string, Buffer>();
  for await (const entry of (await openZip(Buffer.from(bytes))).entries())
    parts.set(entry.name, Buffer.concat(await Array.fromAsync(entry.read())));
  return parts;
}

/** One change that leaves the XML well formed. Each name is as likely as another, however rare its elements. */
function withOddStructure(xml: string, names: string[], { below, pick }: Dice): string {
  const nodes: XmlNode[] = [parseSpans(xml)];
  for (const node of nodes) for (const child of node.children) nodes.push(child);
  const node = pick(pick([...Map.groupBy(nodes, ({ name }) => name).values()]));
  const whole = xml.slice(node.start, node.end);
  const tag = xml.slice(node.start, node.innerStart);
  const inner = xml.slice(node.innerStart, node.innerEnd);
  const opening = tag.replace(/\/?>$/, "");
  const wrap = (content: string, start = opening) => `${start}>${content}</${node.prefix}${node.name}>`;
  const [attribute = "", key, value] = pick([...tag.matchAll(ATTRIBUTE)]) ?? [];
  const withValue = (text: string) =>
    wrap(
      inner,
      opening.replace(attribute, () => (key ? ` ${key}="${text}"` : "")),
    );
  const other = pick(nodes);
  const count = pick(COUNTS);
  const ofAttributes = [
    () => wrap(inner, opening.replace(attribute, "")),
    () => withValue(pick(VALUES)),
    () => withValue(pick(VALUES)),
    () => withValue(value?.replace(/\d+/, pick(VALUES))),
    // A style that is based on itself, or a part that refers to itself, comes of these.
    () => withValue(pick([...xml.slice(Math.max(node.start - 300, 0), node.end).matchAll(ATTRIBUTE)])?.[2]),
    () => withValue(key === "Target" ? `/${pick(names)}` : pick([...xml.matchAll(ATTRIBUTE)])?.[2]),
    () => wrap(inner, tag.includes(`${count}=`) ? opening : `${opening} ${count}="${pick(VALUES)}"`),
  ];
  const ofElements = [
    () => "",
    () => inner,
    () => wrap(""),
    () => wrap(pick(VALUES)),
    () => whole.repeat(whole.length < 300 ? pick([2, 2, 2, 300]) : 2),
    () => wrap(xml.slice(other.start, other.end) + inner),
    () => xml.slice(other.start, other.end) + whole,
    () => `<!--${whole.replaceAll("--", "")}-->${whole}`,
    () => wrap(node.children.length > 0 ? inner : `<![CDATA[${inner.replaceAll("]]>", "")}]]>`),
    () => wrap(inner, opening.replace(/="([^"']*)"/g, " = '$1'")),
    () =>
      Array.from({ length: tag.length < 200 ? pick([1, 30, 3000]) : 1 }).reduce((text: string) => wrap(text), whole),
  ];
  const change = pick(node === nodes[0] || (key && below(3) > 0) ? ofAttributes : ofElements);
  return xml.slice(0, node.start) + change() + xml.slice(node.end);
}

export function withOddBytes(given: Uint8Array, { below, pick }: Dice): Buffer {
  const bytes = Buffer.from(given);
  for (let left = pick([1, 3, 20]); left > 0; left--) {
    // Headers and directories stand at the ends.
    const near = below(Math.min(bytes.length, 600));
    const at = pick([below(bytes.length), below(bytes.length), near, bytes.length - 1 - near]);
    bytes.fill(pick([0, 0xff, 0x7f, below(256), below(256)]), at, Math.min(at + pick([1, 1, 2, 4]), bytes.length));
  }
  return below(10) === 0 ? bytes.subarray(0, below(bytes.length)) : bytes;
}

export function isWellFormed(xml: string): boolean {
  try {
    return !/&(?!#?\w+;)/.test(xml.replace(/<!\[CDATA\[.*?\]\]>|<!--.*?-->/gs, "")) && Boolean(parseSpans(xml));
  } catch {
    return false;
  }
}

/** A zipped document with a few changes to its parts, most of them to those with its content. */
export async function withOddParts(bytes: Buffer, parts: Map<string, Buffer>, random: Dice): Promise<Buffer> {
  const names = [...parts.keys()].filter((name) => /\.(xml|rels|xhtml|opf)$/.test(name));
  const read = names.filter((name) => !/theme|docProps|Layout|meta\.|manifest|font|webSet|custom/i.test(name));
  const main = read.filter((name) => /(document|content|workbook|(sheet|slide)\d+)\.xml$/.test(name));
  const changed = new Map<string, string | Buffer | null>();
  for (let left = random.pick([1, 3, 6, 12]); left > 0; left--) {
    const name = random.pick(main.length > 0 && random.below(2) ? main : read);
    const xml = String(changed.get(name) ?? parts.get(name));
    const kind = random.below(60);
    if (kind === 0) changed.set(name, null);
    else if (kind === 1) changed.set(name, withOddBytes(Buffer.from(xml), random));
    else if (isWellFormed(xml)) changed.set(name, withOddStructure(xml, names, random));
  }
  return rewriteZip(bytes, changed);
}
