// Sites number their code in many ways, under any class name. What they share is the counting.
import { type AnyNode, type Element, isTag, isText } from "domhandler";
import { existsOne, textContent } from "domutils";
import { marked } from "../markdown/index.ts";
import { BLOCKS } from "./nodes.ts";
import { marksOf } from "./styles.ts";

const NUMBER = /^[ \t\u00a0]*\d{1,6}[.:]?[ \t\u00a0]*$/;
// Highlighters wrap a number that is part of the code, too.
const LITERAL = /\b(hljs-number|token number|m[if]?|pl-c1|constant)\b/;
const COUNTER = /line-?(no|num)|gutter|\blnt?\b/i;
// Parsing turns each of these into a line feed, so none is left in the text.
const MARK = "\r";

const countsUp = (numbers: string[]): boolean =>
  numbers.every((number, index) => Number.parseInt(number, 10) === Number.parseInt(numbers[0] ?? "", 10) + index);

/** The text, with each element that holds only a number set between marks. */
function sourceOf(node: AnyNode): string {
  if (!isTag(node)) return isText(node) ? node.data.replaceAll(MARK, "") : "";
  if (node.name === "button" || isGutter(node)) return "";
  const own = node.name === "br" ? "\n" : node.children.map(sourceOf).join("");
  const marks = BLOCKS.has(node.name) ? undefined : marksOf(node);
  const text = marks ? marked(own, marks) : own;
  const classes = node.attribs.class ?? "";
  if (NUMBER.test(text) && !/^(pre|code)$/.test(node.name) && (node.next || node.name === "span")) {
    if (COUNTER.test(classes)) return "";
    if (!LITERAL.test(classes)) return MARK + text + MARK + (BLOCKS.has(node.name) && !isInRow(node) ? "\n" : "");
  }
  const isLine = node.name === "code" || (BLOCKS.has(node.name) && node.name !== "td");
  return isLine && !text.endsWith("\n") ? `${text}\n` : text;
}

/** A number's box and its line's box, side by side. */
const isInRow = ({ parent }: Element): boolean =>
  !!parent && isTag(parent) && !/^(pre|code)$/.test(parent.name) && parent.children.filter(isTag).length === 2;

/** The code in a `pre`, less the numbers that start its lines in elements of their own. */
export function codeOf(pre: Element): string {
  const lines = sourceOf(pre).replace(/^\n+/, "").split("\n");
  lines.length = Math.max(1, lines.findLastIndex((line) => line.trim()) + 1);
  const numbers = lines.flatMap((line) => /^\r([^\r]*)\r/.exec(line)?.[1] ?? []);
  const hasMore = lines.some((line) => /^\r[^\r]*\r\s*\S/.test(line));
  const isNumbered = numbers.length >= Math.max(2, lines.length * 0.8) && hasMore && countsUp(numbers);
  return lines
    .map((line) => (isNumbered ? line.replace(/^\r[^\r]*\r/, "") : line).replaceAll(MARK, ""))
    .join("\n")
    .trimEnd();
}

/** A column of line numbers: it only counts, and the box beside it holds the code. */
export function isGutter(element: Element): boolean {
  const code =
    element.nextSibling && (isTag(element.nextSibling) ? element.nextSibling : element.nextSibling.nextSibling);
  if (!code || !isTag(code) || !/^(td|div|pre|code|span|ul)$/.test(element.name)) return false;
  const isCode = ({ name }: Element): boolean => name === "pre" || name === "code";
  if (!(isCode(code) || (element.name !== "span" && code.children.length < 4 && existsOne(isCode, code.children))))
    return false;
  const digits = textContent(element).replace(/\s+/g, "");
  let counted = "";
  let last = 0;
  while (counted.length < digits.length && digits.startsWith(String(last + 1), counted.length)) counted += ++last;
  // A lone 1 may be the number of a step, or a value in a table.
  return counted === digits && (last > 1 || (last === 1 && COUNTER.test(element.attribs.class ?? "")));
}
