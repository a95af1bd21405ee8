import { parseHtml, removeHidden, render } from "@lyra/platform/html";
import {
  blending,
  inFont,
  joinRuns,
  listNumber,
  MERGED_ABOVE,
  MERGED_LEFT,
  pictureMark,
  type TextRun,
} from "@lyra/platform/markdown";

// A control's name may be cut within one.
const TAGGED = /\ufdd0([^\ufdd1]*)\ufdd1?([^\ufdd2]*)\ufdd2?|[^\ufdd0]+/g;

function runOf([whole, how, text = ""]: RegExpExecArray): TextRun {
  if (how === undefined) return { text: whole };
  if (how === "above" || how === "left") return { text: how === "above" ? MERGED_ABOVE : MERGED_LEFT };
  if (how === "picture") return { text: pictureMark(text) };
  // With a full stop, it would look like a control's number.
  if (how === "item") return { text: `${listNumber(Number.parseInt(text, 10), text.split(" ")[1])}) ` };
  if (how === "html") {
    const { page } = parseHtml(text);
    removeHidden(page);
    return { text: render(page) };
  }
  const [marks = "", font, colour] = how.split(":");
  const shift = marks.includes("^") ? "raised" : marks.includes("_") ? "lowered" : undefined;
  return { text: inFont(text, font), shift, struck: marks.includes("s"), ...blending(colour, colour) };
}

/** Writes out what the survey has tagged, as every reader does. The survey runs in the page, and can import nothing. */
export const withMarks = (text: string): string =>
  text.includes("\ufdd0") ? joinRuns(Array.from(text.matchAll(TAGGED), runOf)) : text;
