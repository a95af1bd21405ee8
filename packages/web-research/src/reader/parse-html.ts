import { LyraError } from "@lyra/tool-schemas";
import { type Document, DomHandler, type Element, isTag } from "domhandler";
import { Parser } from "htmlparser2";
import { rowFolder } from "./long-tables.ts";
import { BLOCKS, words } from "./tree.ts";

const LONGEST_HTML = 10 << 20;
// Browsers stop nesting at this depth too.
const DEEPEST = 512;
const MOST_ELEMENTS = 200_000;
// Rendering copies text once for each element around it, so this bounds the sum of its length times its depth.
const MOST_NESTED_TEXT = 200_000_000;
// The work on an element grows with its depth too, as much as that on this many characters.
const TAG_WEIGHT = 20;

const item = { peers: ["li", "dt", "dd"], scope: words("ul ol menu dl table") };
const row = { peers: ["tr"], scope: words("table") };
const cell = { ...row, peers: ["td", "th"] };
const paragraph = { peers: ["p"], scope: BLOCKS };
const OPTIONAL_END_TAGS = { li: item, dt: item, dd: item, tr: row, td: cell, th: cell, p: paragraph };

function refuse(reason: string): never {
  throw new LyraError("too_large", `This page is too large to read: it has ${reason}. download_file can save it.`);
}

class BoundedHandler extends DomHandler {
  #nestedText = 0;
  #elements = 0;
  #beforeRow = 0;
  fold?: (row: Element) => boolean;

  override onopentag(name: string, attributes: Record<string, string>): void {
    if (this.tagStack.length > DEEPEST) refuse(`elements nested over ${DEEPEST} deep`);
    if (name === "tr") this.#beforeRow = this.#elements;
    if (++this.#elements > MOST_ELEMENTS) refuse(`over ${MOST_ELEMENTS} elements`);
    this.#weigh(TAG_WEIGHT);
    super.onopentag(name, attributes);
  }

  override onclosetag(): void {
    const closed = this.tagStack.at(-1);
    super.onclosetag();
    if (closed && isTag(closed) && closed.name === "tr" && this.fold?.(closed)) this.#elements = this.#beforeRow;
  }

  override ontext(text: string): void {
    this.#weigh(text.length);
    super.ontext(text);
  }

  #weigh(length: number): void {
    this.#nestedText += length * this.tagStack.length;
    if (this.#nestedText > MOST_NESTED_TEXT) refuse("too much deeply nested content");
  }

  override oncomment(): void {}

  /** An item, a cell or a paragraph ends the one before. The parser misses that if a tag inside is still open. */
  impliedEndTag(next: string): string {
    const { peers, scope } = OPTIONAL_END_TAGS[next as keyof typeof OPTIONAL_END_TAGS];
    const open = this.tagStack.findLast(
      (node): node is Element => isTag(node) && (peers.includes(node.name) || scope.has(node.name)),
    );
    return open && peers.includes(open.name) ? `</${open.name}>` : "";
  }
}

/** Parses HTML without its comments, and gives up the moment that a page proves too large or too deep. */
export function parseHtml(html: string, { folds = false } = {}): Document {
  if (html.length > LONGEST_HTML) refuse(`over ${LONGEST_HTML} characters`);
  const handler = new BoundedHandler();
  if (folds) handler.fold = rowFolder();
  const parser = new Parser(handler);
  const source = html.replace(/\r\n?/g, "\n");
  let written = 0;
  for (const { index, 1: name = "" } of source.matchAll(/<(p|li|d[td]|t[rdh])[\s>]/gi)) {
    parser.write(source.slice(written, index));
    parser.write(handler.impliedEndTag(name.toLowerCase()));
    written = index;
  }
  parser.end(source.slice(written));
  return handler.root;
}

/** Runs of white space as one space, as a browser shows them. */
export function collapse(text: string): string {
  return text.replace(/\s+/g, " ");
}
