import { type AnyNode, type Element, isTag, isText, type ParentNode } from "domhandler";
import { existsOne, findAll, findOne } from "domutils";
import { webUrl } from "../net/web-url.ts";
import { codeOf, isGutter } from "./code.ts";
import { foldedRows } from "./long-tables.ts";
import { collapse } from "./parse-html.ts";
import { BLOCKS, isHeading, walk, withAncestors } from "./tree.ts";

// Indenting at every level of a deep page would multiply its size.
const DEEPEST_INDENT = 10;
const WIDEST_SPAN = 20;
const LONGEST_BASE = 500;
// Unicode's tag characters show as nothing, yet models read them as ASCII.
const INVISIBLE_LETTERS = /[\u{E0000}-\u{E007F}]/gu;
const EMPHASIS = new Map([
  ["b", "**"],
  ["strong", "**"],
  ["i", "*"],
  ["em", "*"],
  ["del", "~~"],
  ["s", "~~"],
]);

interface Style {
  /** What links are relative to. Without it the text is plain, with no marks at all. */
  base?: string;
  /** Parses the folded rows of a long table. */
  unfold?(rows: string): ParentNode;
  indents: number;
  holdsBlock(element: Element): boolean;
}

/** A tree as Markdown with links relative to `base`, or as plain text without it. */
export function render(root: ParentNode, how: Pick<Style, "base" | "unfold"> = {}): string {
  const style = styleFor(root, { ...how, indents: 0 });
  return withoutInvisibleLetters(blocks(isTag(root) ? [root] : root.children, style).join("\n\n"));
}

export const withoutInvisibleLetters = (text: string): string => text.replace(INVISIBLE_LETTERS, "");

function styleFor(root: ParentNode, style: Omit<Style, "holdsBlock">): Style {
  let holders: Set<AnyNode> | undefined;
  function holdsBlock(element: Element): boolean {
    if (BLOCKS.has(element.name) || !element.children.some(isTag)) return BLOCKS.has(element.name);
    holders ??= withAncestors(findAll(({ name }) => BLOCKS.has(name), root));
    return holders.has(element);
  }
  return { ...style, holdsBlock };
}

function unfolded(row: Element, style: Style): [ParentNode, Style] | undefined {
  const source = foldedRows(row);
  const rows = source === undefined ? undefined : style.unfold?.(source);
  return rows && [rows, styleFor(rows, style)];
}

function blocks(nodes: AnyNode[], style: Style, found: string[] = []): string[] {
  let run = "";
  const flush = (): void => {
    const paragraph = run
      .replace(/ +/g, " ")
      .replace(/ ?\n ?/g, "\n")
      .replace(/\n{3,}/g, "\n\n")
      .trim();
    if (paragraph) found.push(paragraph);
    run = "";
  };
  for (const node of nodes) {
    if (isTag(node) && style.holdsBlock(node)) {
      flush();
      const text = block(node, style);
      if (text === undefined) blocks(node.children, style, found);
      else if (text) found.push(text);
    } else run += inline(node, style);
  }
  flush();
  return found;
}

/** Gives nothing for an element that only holds others. */
function block(element: Element, style: Style): string | undefined {
  const { name } = element;
  if (isGutter(element)) return "";
  const batch = unfolded(element, style);
  if (batch) return blocks(batch[0].children, batch[1]).join("\n\n");
  if (name === "pre") return codeBlock(element, style);
  if (style.indents >= DEEPEST_INDENT) return undefined;
  const inner = { ...style, indents: style.indents + 1 };
  if (name === "table") return table(element, inner);
  if (name === "ul" || name === "ol") return list(element, inner);
  if (style.base === undefined) return undefined;
  if (name === "blockquote")
    return blocks(element.children, inner)
      .join("\n\n")
      .replace(/^(?=.|\n)/gm, "> ");
  if (name === "a" && element.attribs.href)
    return link(oneLine(element, { ...inner, base: undefined }), element, style);
  if (!isHeading(element)) return undefined;
  const text = oneLine(element, inner);
  return text && `${"#".repeat(Number(name[1]))} ${text}`;
}

function oneLine({ children }: Element, style: Style): string {
  const [only] = children;
  // Most cells of a long table are one piece of text.
  return collapse(only && !only.next && isText(only) ? only.data.trim() : blocks(children, style).join(" "));
}

function inline(node: AnyNode, style: Style): string {
  if (isText(node)) return collapse(node.data);
  if (!isTag(node)) return "";
  const { name, attribs } = node;
  if (name === "br") return "\n";
  if (name === "math" && attribs.alttext) return `$${attribs.alttext}$`;
  const isCode = name === "code" || name === "kbd" || name === "tt";
  const text = node.children.map((child) => inline(child, isCode ? { ...style, base: undefined } : style)).join("");
  // A lone sign is the handle for linking to a heading.
  if (name === "a" && attribs.href?.includes("#") && /^[#¶§🔗\u200b]$/u.test(text.trim())) return "";
  if (style.base === undefined) return text;
  if (name === "img") return attribs.alt?.trim() ? ` [image: ${collapse(attribs.alt).trim()}] ` : "";
  if (name === "input" && attribs.type === "checkbox") return "checked" in attribs ? "[x] " : "[ ] ";
  const core = text.trim();
  if (!core) return text;
  const around = (marked: string): string => text.replace(core, () => marked);
  if (name === "a") return around(link(collapse(core), node, style));
  if (name === "sup") return around(`^${core}`);
  if (isCode) return around(core.includes("`") ? `\`\` ${core} \`\`` : `\`${core}\``);
  const mark = EMPHASIS.get(name);
  return mark && !core.includes("\n") ? around(mark + core + mark) : text;
}

function link(text: string, { attribs: { href = "#" } }: Element, { base }: Style): string {
  // A link within the page leads nowhere new.
  if (href.startsWith("#")) return text;
  const target = /^(mailto|tel):\S+$/i.test(href) ? href : webUrl(href, base)?.href;
  // Each short link would repeat a hostile page's huge base.
  return target && text && target.length < href.length * 9 + LONGEST_BASE ? `[${text}](${target})` : text;
}

function codeBlock(pre: Element, { base }: Style): string {
  const code = codeOf(pre);
  if (base === undefined || !code) return code;
  const holders = [findOne(({ name }) => name === "code", pre), pre, pre.parent, pre.parent?.parent];
  const classes = holders.map((node) => (node && isTag(node) ? node.attribs.class : "")).join(" ");
  const language = /\b(?:lang|language|highlight-source|highlight)-([\w+#]+)/.exec(classes)?.[1] ?? "";
  const fence = "`".repeat((code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), 3));
  return `${fence}${language}\n${code}\n${fence}`;
}

function list(element: Element, style: Style): string {
  let number = Number.parseInt(element.attribs.start ?? "", 10) || 1;
  const items = element.children.map((child) => {
    const isItem = isTag(child) && child.name === "li";
    const text = blocks(isItem ? child.children : [child], style).join("\n");
    if (style.base === undefined || !text) return text;
    const marker = !isItem ? "  " : element.name === "ol" ? `${number++}. ` : "- ";
    return marker + text.replaceAll("\n", `\n${" ".repeat(marker.length)}`);
  });
  return items.filter(Boolean).join("\n");
}

/** Gives nothing for a table that only lays a page out. */
function table(element: Element, style: Style): string | undefined {
  const isLayout = (inner: Element): boolean => /^(table|pre|blockquote|h[1-3])$/.test(inner.name);
  if (existsOne(isLayout, element.children)) return undefined;
  const rows: string[][] = [];
  const captions: string[] = [];
  // For each column, the row up to which a cell above reaches.
  const coveredUntil: number[] = [];
  const read =
    (style: Style) =>
    (part: Element): boolean => {
      const batch = unfolded(part, style);
      if (batch) {
        walk(batch[0], read(batch[1]));
        return false;
      }
      if (part.name === "caption") captions.push(oneLine(part, style));
      if (part.name === "tr") rows.push([]);
      if (part.name !== "td" && part.name !== "th") return true;
      if (rows.length === 0) rows.push([]);
      const row = rows.at(-1) as string[];
      const span = (name: string): number => Math.min(Number.parseInt(part.attribs[name] ?? "", 10) || 1, WIDEST_SPAN);
      while ((coveredUntil[row.length] ?? 0) > rows.length) row.push("");
      for (let column = 0; column < Math.max(span("colspan"), 1); column++) {
        coveredUntil[row.length] = rows.length + span("rowspan");
        row.push(column === 0 ? oneLine(part, style) : "");
      }
      return false;
    };
  walk(element, read(style));
  const filled = rows.filter((row) => row.some(Boolean));
  const [head] = filled;
  const width = filled.reduce((most, row) => Math.max(most, row.length), 0);
  if (!head || filled.length < 2 || width < 2) return undefined;
  if (style.base === undefined) return [...captions, ...filled.map((row) => row.join("\t"))].join("\n");
  const line = (cells: string[]): string => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  const top = [Array.from({ length: width }, (_, column) => head[column] ?? ""), Array(width).fill("---")];
  return [...captions, [...top, ...filled.slice(1)].map(line).join("\n")].join("\n\n");
}
