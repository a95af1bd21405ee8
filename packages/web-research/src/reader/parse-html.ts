import { LyraError } from "@lyra/tool-schemas";
import { type Document, DomHandler } from "domhandler";
import { Parser } from "htmlparser2";

const LONGEST_HTML = 10 << 20;
// Browsers stop nesting at this depth too.
const DEEPEST = 512;
const MOST_ELEMENTS = 200_000;
// Rendering copies text once for each element around it, so this bounds the sum of its length times its depth.
const MOST_NESTED_TEXT = 200_000_000;

function refuse(reason: string): never {
  throw new LyraError("too_large", `This page is too large to read: it has ${reason}. download_file can save it.`);
}

class BoundedHandler extends DomHandler {
  #elements = 0;
  #nestedText = 0;

  override onopentag(name: string, attributes: Record<string, string>): void {
    if (this.tagStack.length > DEEPEST) refuse(`elements nested over ${DEEPEST} deep`);
    if (++this.#elements > MOST_ELEMENTS) refuse(`over ${MOST_ELEMENTS} elements`);
    super.onopentag(name, attributes);
  }

  override ontext(text: string): void {
    this.#nestedText += text.length * this.tagStack.length;
    if (this.#nestedText > MOST_NESTED_TEXT) refuse("too much deeply nested text");
    super.ontext(text);
  }

  override oncomment(): void {}
}

/** Parses HTML without its comments, and gives up the moment that a page proves too large or too deep. */
export function parseHtml(html: string): Document {
  if (html.length > LONGEST_HTML) refuse(`over ${LONGEST_HTML} characters`);
  const handler = new BoundedHandler();
  new Parser(handler).end(html.replace(/\r\n?/g, "\n"));
  return handler.root;
}

/** Runs of white space as one space, as a browser shows them. */
export function collapse(text: string): string {
  return text.replace(/\s+/g, " ");
}
