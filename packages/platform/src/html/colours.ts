// Marks the text of a page that cannot be told from its background.
import { type Element, isTag, isText, type ParentNode } from "domhandler";
import { blending, colourOf, marked, UNKNOWN_COLOUR } from "../markdown/index.ts";
import { words } from "./nodes.ts";

const NOT_TEXT = words("head title script style template svg math select textarea");
// These have colours of their own.
const STYLED_BY_BROWSER = words("a button mark");
const PAINT = /;(color|background(?:-color|-image)?):([^;]*)/g;
const NO_PAINT = /^(none|transparent|inherit|initial|unset|currentcolor|rgba\([\d,]+,0\))$/;
// Such text may lie on anything, or show by its edges.
const UNSURE = /;(position:(absolute|fixed)|text-shadow:(?!none)|-webkit-text-)/;

interface Colours {
  colour?: string;
  ground?: string;
}

function cssColour(value: string): string {
  const parts = /^rgba?\((\d+),(\d+),(\d+)(?:,1)?\)$/.exec(value)?.slice(1);
  if (parts) return parts.map((part) => Number(part).toString(16).padStart(2, "0")).join("");
  return /^(#?[\da-f]{6}|#[\da-f]{3}|[a-z]+)$/i.test(value) ? colourOf(value) : UNKNOWN_COLOUR;
}

function coloursOf({ name, attribs }: Element, style: string, around: Colours, knowsAll: boolean): Colours {
  let { colour, ground } = around;
  // A rule that was not read may have given it any colours. White on white is marked all the same.
  if (!knowsAll && (attribs.class || attribs.id)) {
    colour = undefined;
    if (!blending("ffffff", ground)) ground = UNKNOWN_COLOUR;
  }
  if (STYLED_BY_BROWSER.has(name)) colour = undefined;
  const stated = name === "font" ? attribs.color : name === "body" ? attribs.text : undefined;
  if (stated) colour = cssColour(stated.trim());
  if (attribs.bgcolor) ground = cssColour(attribs.bgcolor.trim());
  let isOnPicture = !!attribs.background;
  for (const [, property, value = ""] of style ? style.matchAll(PAINT) : []) {
    if (NO_PAINT.test(value)) continue;
    if (property === "color") colour = cssColour(value);
    else if (property === "background-image") isOnPicture = true;
    else ground = cssColour(value);
  }
  if (isOnPicture || (style && UNSURE.test(style))) ground = UNKNOWN_COLOUR;
  return colour === around.colour && ground === around.ground ? around : { colour, ground };
}

/**
 * It is marked and not left out, since the page is not drawn. `styleOf` gives an element's declarations in compact form,
 * and `knowsAll` says that no other rule sets a colour.
 */
export function markBlendingText(root: ParentNode, styleOf: (element: Element) => string, knowsAll: boolean): void {
  function visit(parent: ParentNode, colours: Colours): void {
    const marks =
      colours.colour && (colours.ground || colours.colour !== "000000") && blending(colours.colour, colours.ground);
    for (const node of parent.children) {
      if (isTag(node) && !NOT_TEXT.has(node.name)) visit(node, coloursOf(node, styleOf(node), colours, knowsAll));
      else if (marks && isText(node) && /[^\s\p{Cf}\p{M}]/u.test(node.data)) node.data = marked(node.data, marks);
    }
  }
  visit(root, knowsAll ? { colour: "000000" } : {});
}
