import { decodeBuffer } from "encoding-sniffer";
import { convert, type SelectorDefinition } from "html-to-text";

const selectors: SelectorDefinition[] = [
  { selector: "a", options: { hideLinkHrefIfSameAsText: true } },
  ...["img", "title"].map((selector) => ({ selector, format: "skip" })),
  ...[1, 2, 3, 4, 5, 6].map((level) => ({ selector: `h${level}`, options: { uppercase: false } })),
  // Mail uses tables for layout as much as for data, and a line for each row suits both.
  { selector: "tr", format: "block", options: { leadingLineBreaks: 1, trailingLineBreaks: 1 } },
  ...["td", "th"].map((selector) => ({ selector, format: "inlineSurround", options: { prefix: "", suffix: " " } })),
];

// The parser's time grows with the square of the nesting, and anyone can send mail.
const MOST_TAGS = 40_000;

/** With no `charset` from the message's headers, the page's own declaration holds, and then `fallback`. */
export function htmlToText(bytes: Buffer, charset?: string, fallback = "utf-8"): { readable: string; cut: boolean } {
  const html = decodeBuffer(bytes, { transportLayerEncodingLabel: charset, defaultEncoding: fallback });
  const start = html.split("<", MOST_TAGS).join("<");
  const text = convert(start, { wordwrap: false, selectors, limits: { maxDepth: 200 } });
  return { readable: text.replace(/ $/gm, ""), cut: start.length < html.length };
}
