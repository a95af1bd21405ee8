import { type Document, DomHandler, type Element, isTag } from "domhandler";
import { Parser } from "htmlparser2";
import { BLOCKS, EMBEDDED, words } from "./nodes.ts";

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

export interface ParseOptions {
  /** For a file, which is parsed in a process with limits of its own: none apply here, and `<a/>` closes itself. */
  isFile?: boolean;
  /** Called with each row as it ends. It says whether it has taken the row's nodes out of the tree. */
  fold?(row: Element): boolean;
}

class OverLimit extends Error {}

class BoundedHandler extends DomHandler {
  #nestedText = 0;
  #elements = 0;
  #beforeRow = 0;
  /** Elements that were closed early, to keep the tree from growing deeper. */
  #flattened = 0;
  how: ParseOptions = {};

  override onopentag(name: string, attributes: Record<string, string>): void {
    if (this.tagStack.length > DEEPEST) {
      this.#overLimit(`elements nested over ${DEEPEST} deep`);
      super.onclosetag();
      this.#flattened++;
    }
    if (name === "tr") this.#beforeRow = this.#elements;
    if (++this.#elements > MOST_ELEMENTS) this.#overLimit(`over ${MOST_ELEMENTS} elements`);
    this.#weigh(TAG_WEIGHT);
    super.onopentag(name, attributes);
  }

  override onclosetag(): void {
    if (this.#flattened > 0 && this.tagStack.length <= DEEPEST) return void this.#flattened--;
    const closed = this.tagStack.at(-1);
    super.onclosetag();
    if (!closed || !isTag(closed)) return;
    if (closed.name === "tr" && this.how.fold?.(closed)) this.#elements = this.#beforeRow;
    // What a video or a frame holds is for browsers that cannot show it.
    if (EMBEDDED.has(closed.name)) closed.children = [];
  }

  override ontext(text: string): void {
    this.#weigh(text.length);
    super.ontext(text);
  }

  #weigh(length: number): void {
    this.#nestedText += length * this.tagStack.length;
    if (this.#nestedText > MOST_NESTED_TEXT) this.#overLimit("too much deeply nested content");
  }

  #overLimit(reason: string): void {
    if (!this.how.isFile) throw new OverLimit(reason);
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

/** Parses HTML without its comments. It stops the moment that a page proves too large or deep, and `excess` says how. */
export function parseHtml(html: string, options: ParseOptions = {}): { page: Document; excess?: string } {
  const handler = new BoundedHandler();
  handler.how = options;
  const page = handler.root;
  if (html.length > LONGEST_HTML && !options.isFile) return { page, excess: `over ${LONGEST_HTML} characters` };
  const parser = new Parser(handler, { recognizeSelfClosing: options.isFile });
  const source = html.replace(/\r\n?/g, "\n");
  let written = 0;
  try {
    for (const { index, 1: name = "" } of source.matchAll(/<(p|li|d[td]|t[rdh])[\s>]/gi)) {
      // Most pages close what they open.
      const last = source.lastIndexOf("<", index - 1);
      if (
        source.startsWith(`</${name}>`, last) ||
        (name !== "tr" && name[0] === "t" && source.startsWith("<tr>", last))
      )
        continue;
      parser.write(source.slice(written, index));
      const implied = handler.impliedEndTag(name.toLowerCase());
      if (implied) parser.write(implied);
      written = index;
    }
    parser.end(source.slice(written));
  } catch (error) {
    if (error instanceof OverLimit) return { page, excess: error.message };
    throw error;
  }
  return { page };
}
