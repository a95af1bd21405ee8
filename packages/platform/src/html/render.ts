import { type AnyNode, type Element, isTag, isText, type ParentNode } from "domhandler";
import { findOne } from "domutils";
import { heading, listNumber, MERGED_ABOVE, MERGED_LEFT, marked, table } from "../markdown/index.ts";
import { codeOf, isGutter } from "./code.ts";
import { type InlineContext, type InlineOptions, inline, linkTo } from "./inline.ts";
import { BLOCKS, collapse, isHeading, walk, words } from "./nodes.ts";
import { marksOf, styleValue, symbolFontOf } from "./styles.ts";

// Indenting at every level of a deep page would multiply its size.
const DEEPEST_INDENT = 10;
const WIDEST_SPAN = 64;
// A longer cell is a column of the page, and not a value.
const LONGEST_VALUE = 200;
const LAYOUT = words("table pre blockquote h1 h2 h3");
// Unicode's tag characters show as nothing, yet models read them as ASCII.
const INVISIBLE_LETTERS = /[\u{E0000}-\u{E007F}]/gu;

export interface RenderOptions extends InlineOptions {
  /** The rows that this one stands for, if the parser's `fold` took them out. */
  unfold?(row: Element): ParentNode | undefined;
}

interface Context extends RenderOptions, InlineContext {
  indents: number;
  inCell?: boolean;
  holdsBlock(element: Element): boolean;
}

/** All of a tree as Markdown. Take out what is hidden first. */
export function render(root: ParentNode, options: RenderOptions = {}): string {
  const context = contextFor({ ...options, indents: 0 });
  return withoutInvisibleLetters(blocks(isTag(root) ? [root] : root.children, context).join("\n\n"));
}

export const withoutInvisibleLetters = (text: string): string => text.replace(INVISIBLE_LETTERS, "");

function contextFor(context: Omit<Context, "holdsBlock">): Context {
  const holders = new Map<Element, boolean>();
  function holdsBlock(element: Element): boolean {
    if (BLOCKS.has(element.name) || !element.children.some(isTag)) return BLOCKS.has(element.name);
    const holds = holders.get(element) ?? element.children.some((node) => isTag(node) && holdsBlock(node));
    holders.set(element, holds);
    return holds;
  }
  return { ...context, holdsBlock };
}

/** A block that is struck out strikes out each paragraph and cell in it, and its font is theirs. */
function within(element: Element, around: Context): Context {
  const font = symbolFontOf(element) ?? around.font;
  const context = font === around.font ? around : { ...around, font };
  const { struck, label } = marksOf(element) ?? {};
  return struck || label ? { ...context, marks: { ...context.marks, ...(struck ? { struck } : { label }) } } : context;
}

function blocks(nodes: AnyNode[], context: Context, found: string[] = []): string[] {
  let run = "";
  const flush = (): void => {
    const paragraph = !/ {2}|\n/.test(run)
      ? run.trim()
      : run
          .replace(/ {2,}/g, " ")
          .replace(/ ?\n ?/g, "\n")
          .replace(/\n{3,}/g, "\n\n")
          .trim();
    if (paragraph) found.push(context.marks ? marked(paragraph, context.marks) : paragraph);
    run = "";
  };
  for (const node of nodes) {
    if (isTag(node) && context.holdsBlock(node)) {
      if (run) flush();
      const own = within(node, context);
      const text = block(node, own);
      if (text === undefined) blocks(node.children, own, found);
      else if (text) found.push(text);
    } else run += inline(node, context);
  }
  flush();
  return found;
}

/** Gives nothing for an element that only holds others. */
function block(element: Element, context: Context): string | undefined {
  const { name } = element;
  if (isGutter(element)) return "";
  if (name === "tr") return layoutRow(element, context);
  if (name === "pre") return codeBlock(element, context);
  if (context.indents >= DEEPEST_INDENT || !/^(table|[uo]l|blockquote|a|h[1-6])$/.test(name)) return undefined;
  const inner = { ...context, indents: context.indents + 1 };
  if (name === "table") return dataTable(element, inner);
  if (name === "ul" || name === "ol") return list(element, inner);
  if (context.isPlain) return undefined;
  if (name === "blockquote")
    return blocks(element.children, inner)
      .join("\n\n")
      .replace(/^(?=.|\n)/gm, "> ");
  if (isHeading(element)) {
    const text = cellText(element, inner);
    return text && (context.inCell ? text : heading(Number(name[1]), text));
  }
  if (!element.attribs.href) return undefined;
  const label = cellText(element, { ...inner, isPlain: true }) || cellText(element, inner);
  return linkTo(collapse(label), element.attribs.href, context);
}

function cellText({ children }: Element, context: Context): string {
  const [only] = children;
  // Most cells of a long table are one piece of text.
  if (only && !only.next && isText(only) && !context.marks && !context.font) return collapse(only.data.trim());
  return blocks(children, context).join("\n");
}

function codeBlock(pre: Element, { isPlain, marks }: Context): string {
  const code = codeOf(pre);
  if (isPlain || !code) return code;
  const holders = [findOne(({ name }) => name === "code", pre), pre, pre.parent, pre.parent?.parent];
  const classes = holders.map((node) => (node && isTag(node) ? node.attribs.class : "")).join(" ");
  const language = /\b(?:lang|language|highlight-source|highlight)-([\w+#]+)/.exec(classes)?.[1] ?? "";
  const fence = "`".repeat((code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), 3));
  return marked(`${fence}${language}\n${code}\n${fence}`, marks ?? {});
}

function list(element: Element, context: Context): string {
  const { name, attribs, children } = element;
  const isItem = (node: AnyNode): node is Element => isTag(node) && node.name === "li";
  const formatOf = (each: Element): string | undefined =>
    styleValue(each, /^list-style(-type)?:/)?.replace(/inside|outside|^none$/, "") || each.attribs.type;
  const stated = (text = ""): number | undefined => (/^\s*-?\d+/.test(text) ? Number.parseInt(text, 10) : undefined);
  const step = "reversed" in attribs ? -1 : 1;
  let number = (stated(attribs.start) ?? (step < 0 ? children.filter(isItem).length : 1)) - step;
  const items = children.map((child) => {
    let marker = "  ";
    if (isItem(child)) {
      number = stated(child.attribs.value) ?? number + step;
      const format = formatOf(child) ?? formatOf(element) ?? "";
      const isNumbered = name === "ol" ? !/^(disc|circle|square)$/.test(format) : /^(decimal|lower|upper)/.test(format);
      marker = isNumbered ? `${listNumber(number, format === "none" ? "" : format)}. ` : "- ";
    }
    const text = (isItem(child) ? blocks(child.children, within(child, context)) : blocks([child], context)).join("\n");
    if (context.isPlain || !text) return text;
    return marker + text.replaceAll("\n", `\n${" ".repeat(marker.length)}`);
  });
  return items.filter(Boolean).join("\n");
}

const isCell = ({ name }: Element): boolean => name === "td" || name === "th";

/** In a table that lays a page out, as in most mail, short cells that stand side by side stay on one line. */
function layoutRow(row: Element, context: Context): string {
  const batch = context.unfold?.(row);
  if (batch) return blocks(batch.children, contextFor(context)).join("\n\n");
  const parts = row.children.filter((node) => isTag(node) || (isText(node) && node.data.trim()));
  const cells = parts.map((node) => blocks([node], context).join("\n\n"));
  const filled = cells.filter(Boolean);
  const isLine = filled.length > 1 && filled.every((text) => text.length <= LONGEST_VALUE && !/\n|^#/.test(text));
  return isLine ? cells.join(context.isPlain ? "\t" : " | ").trim() : filled.join("\n\n");
}

interface Cell {
  element: Element;
  context: Context;
}

/** Calls `visit` with each of a table's own rows, and gives its captions. */
function eachRow(
  parent: ParentNode,
  around: Context,
  visit: (cells: Cell[]) => void,
  captions: Cell[] = [],
  row?: Cell[],
): Cell[] {
  const cells = row ?? [];
  for (const element of parent.children) {
    if (!isTag(element)) continue;
    const context = within(element, around);
    const batch = element.name === "tr" ? around.unfold?.(element) : undefined;
    if (batch) eachRow(batch, contextFor(around), visit, captions);
    else if (isCell(element)) cells.push({ element, context });
    else if (element.name === "caption") captions.push({ element, context });
    else
      eachRow(
        element,
        context,
        visit,
        captions,
        element.name === "tr" ? undefined : (row ?? (/^t(head|body|foot)$/.test(element.name) ? undefined : cells)),
      );
  }
  if (!row && (cells.length > 0 || (isTag(parent) && parent.name === "tr"))) visit(cells);
  return captions;
}

/** Gives nothing for a table that only lays a page out. */
function dataTable(element: Element, context: Context): string | undefined {
  const first = findOne(({ name }) => name === "tr", element.children);
  const hasHeader = (first?.children.filter((node) => isTag(node) && node.name === "th").length ?? 0) > 1;
  let isLayout = false;
  if (!hasHeader) {
    walk(element, ({ name }) => {
      isLayout ||= LAYOUT.has(name);
      return !isLayout;
    });
  }
  if (isLayout) return undefined;
  // Its shape is judged before any cell is rendered, since rendering a picture gives it a number.
  const shape = { rows: 0, columns: 0 };
  eachRow(element, { ...context, unfold: undefined }, (cells) => {
    if (shape.rows >= 2 && shape.columns >= 2) return;
    const filled = cells.filter((cell) => cell.element.children.some((node) => !isText(node) || node.data.trim()));
    if (filled.length > 0) shape.rows++;
    shape.columns = Math.max(shape.columns, filled.length);
  });
  if (shape.rows < 2 || shape.columns < 2) return undefined;

  const rows: string[][] = [];
  // For each column, the row up to which a cell above reaches, and what stands for it there.
  const covered: { until: number; mark: string }[] = [];
  const captions = eachRow(element, { ...context, inCell: true }, (cells) => {
    const row: string[] = [];
    const passCovered = (): void => {
      for (let above = covered[row.length]; above && above.until > rows.length; above = covered[row.length])
        row.push(above.mark);
    };
    for (const cell of cells) {
      const { colspan, rowspan } = cell.element.attribs;
      const text = cellText(cell.element, cell.context);
      if (!colspan && !rowspan) {
        passCovered();
        row.push(text);
        continue;
      }
      const isMarked = text !== "" && !context.isPlain;
      const height = rowspan === "0" ? Number.POSITIVE_INFINITY : Number.parseInt(rowspan ?? "", 10) || 1;
      const width = Math.min(Math.max(Number.parseInt(colspan ?? "", 10) || 1, 1), WIDEST_SPAN);
      passCovered();
      for (let column = 0; column < width; column++) {
        if (height > 1 && row.length < WIDEST_SPAN)
          covered[row.length] = { until: rows.length + height, mark: isMarked ? MERGED_ABOVE : "" };
        row.push(column === 0 ? text : isMarked ? MERGED_LEFT : "");
      }
    }
    const last = covered.findLastIndex((above) => above && above.until > rows.length);
    for (passCovered(); row.length <= last; passCovered()) row.push("");
    rows.push(row);
  });
  const titles = captions.map((caption) => collapse(cellText(caption.element, caption.context)));
  if (!context.isPlain) return [...titles, table(rows, { inner: context.inCell })].join("\n\n");
  return [...titles, ...rows.filter((row) => row.some(Boolean)).map((row) => row.map(collapse).join("\t"))].join("\n");
}
