// Text that cannot be told from its background. A colour is six hex digits, or a name that is alike only to itself.
import type { Marks } from "./marks.ts";

/** Of a picture, a pattern, or a colour that a program picks to stand out. Nothing is alike to it. */
export const UNKNOWN_COLOUR = "?";

// Of 255, in each of red, green and blue.
const LEAST_DIFFERENCE = 8;
const WHITE = "ffffff";
const HEX = /^[\da-f]{6}$/;
const NAMED = new Map(
  Object.entries({
    white: WHITE,
    snow: "fffafa",
    ghostwhite: "f8f8ff",
    black: "000000",
    red: "ff0000",
    yellow: "ffff00",
    blue: "0000ff",
    navy: "000080",
    auto: UNKNOWN_COLOUR,
  }),
);
// Not called hidden, since a shape or a picture that the reader does not know of may lie behind it.
const WHITE_TEXT: Marks = { label: "White text" };
const HIDDEN: Marks = { hidden: true };

/** From `#FFF`, `FFFFFF` or a name. */
export function colourOf(stated: string): string {
  const plain = stated.toLowerCase().replace(/^#(\w)(\w)(\w)$/, "$1$1$2$2$3$3");
  return NAMED.get(plain) ?? plain.replace("#", "");
}

function areAlike(one: string, other: string): boolean {
  if (!HEX.test(one) || !HEX.test(other)) return one === other && one !== UNKNOWN_COLOUR;
  const part = (colour: string, at: number): number => Number.parseInt(colour.slice(at, at + 2), 16);
  return [0, 2, 4].every((at) => Math.abs(part(one, at) - part(other, at)) < LEAST_DIFFERENCE);
}

/** The mark for text of this colour, if it does not show. With no `ground` it stands on white paper. */
export function blending(colour: string | undefined, ground = WHITE): Marks | undefined {
  if (!colour || !areAlike(colour, ground)) return undefined;
  return areAlike(ground, WHITE) ? WHITE_TEXT : HIDDEN;
}
