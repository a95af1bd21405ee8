import { decodeBuffer } from "encoding-sniffer";
import { heading, joinBlocks, link, listItem, oneLine, table } from "./markdown.ts";
import type { Parts, Reading } from "./part.ts";
import { childrenOf, countOf, type Element, findAll, parseHtml, textOf } from "./tree.ts";

const MOST_SPAN = 64;
const UNREAD = /^(title|script|style|template|svg|xml|rp|rt)$/;
const BLOCK =
  /^(p|div|section|article|main|header|footer|nav|aside|address|figure|figcaption|caption|form|fieldset|details|summary|center|d[ltd]|li|t[rdh]|hr|body|option)$/;

const isHidden = ({ attributes }: Element): boolean =>
  "hidden" in attributes || /display\s*:\s*none/i.test(attributes.style ?? "");

function tableBlocks(element: Element, inner: boolean): string[] {
  const rows = findAll(element, "tr");
  const cellsOf = (row: Element): Element[] => findAll(row, "td", "th");
  // Mail is laid out with tables of one column.
  if (rows.every((row) => cellsOf(row).length <= 1)) return blocks(element, inner);
  const grid: string[][] = rows.map(() => []);
  for (const [top, row] of rows.entries()) {
    let left = 0;
    for (const cell of cellsOf(row)) {
      while (grid[top]?.[left] !== undefined) left++;
      const [height, width] = [
        countOf(cell.attributes.rowspan, MOST_SPAN),
        countOf(cell.attributes.colspan, MOST_SPAN),
      ];
      for (const covered of grid.slice(top, top + height))
        for (let across = 0; across < width; across++) covered[left + across] = "";
      (grid[top] as string[])[left] = blocks(cell, true).join("\n");
    }
  }
  const captions = childrenOf(element, "caption").flatMap((caption) => blocks(caption, inner));
  return [
    ...captions,
    table(
      grid.map((row) => Array.from(row, (cell = "") => cell)),
      { inner },
    ),
  ];
}

function listBlocks(list: Element, inner: boolean): string[] {
  let number = Number(list.attributes.start) || 1;
  return childrenOf(list).flatMap((item) => {
    const [first, ...rest] = blocks({ ...list, children: [item] }, inner);
    const indented = (block: string): string => block.replace(/^/gm, "  ");
    if (first === undefined) return [];
    return [
      item.name === "li" ? listItem(0, list.name === "ol" ? `${number++}.` : "-", first) : indented(first),
      ...rest.map(indented),
    ];
  });
}

/** The blocks of an element that is one, or nothing for one that runs on in its line. */
function ownBlocks(element: Element, inner: boolean): string[] | undefined {
  const { name } = element;
  if (name === "table") return tableBlocks(element, inner);
  if (name === "ul" || name === "ol") return listBlocks(element, inner);
  if (name === "pre")
    return [
      inner
        ? textOf(element)
        : `\`\`\`\n${textOf(element)
            .replace(/^\r?\n/, "")
            .trimEnd()}\n\`\`\``,
    ];
  if (name === "blockquote") return [joinBlocks(blocks(element, inner)).replace(/^(?=.)/gm, "> ")];
  if (!/^h[1-6]$/.test(name)) return BLOCK.test(name) ? blocks(element, inner) : undefined;
  const text = blocks(element, true).join(" ");
  return [text && !inner ? heading(Number(name[1]), text) : text];
}

function blocks(parent: Element, inner = false): string[] {
  const found: string[] = [];
  let line = "";
  function endLine(): void {
    found.push(
      line
        .replace(/ {2,}/g, " ")
        .replace(/ ?\n ?/g, "\n")
        .trim(),
    );
    line = "";
  }
  function visit(node: Element | string): void {
    if (typeof node === "string") line += node.replace(/\s+/g, " ");
    else if (node.name === "br") line += "\n";
    else if (node.name === "img")
      line += node.attributes.alt?.trim() ? `[Picture: ${oneLine(node.attributes.alt)}]` : "";
    else if (!UNREAD.test(node.name) && !isHidden(node)) {
      const own = ownBlocks(node, inner);
      if (own) {
        endLine();
        for (const block of own) found.push(block);
        return;
      }
      const [start, count] = [line.length, found.length];
      node.children.forEach(visit);
      if (node.name === "a" && found.length === count)
        line = line.slice(0, start) + link(line.slice(start), node.attributes.href);
    }
  }
  parent.children.forEach(visit);
  endLine();
  return found.filter(Boolean);
}

/** All of a page as Markdown. Unlike the web's reader it picks no article out: a saved page may be a bill. */
export function htmlText(html: string): { title: string; text: string } {
  const page = parseHtml(html);
  return { title: oneLine(textOf(findAll(page, "title")[0])), text: joinBlocks(blocks(page)) };
}

export const decodeHtml = (bytes: Buffer): string => decodeBuffer(bytes, { defaultEncoding: "utf-8", maxBytes: 4096 });

export async function* readHtml(bytes: Buffer, { facts }: Reading): Parts {
  const { title, text } = htmlText(decodeHtml(bytes));
  facts.title = title;
  yield { text: title && !text.includes(title) ? joinBlocks([heading(1, title), text]) : text };
}
