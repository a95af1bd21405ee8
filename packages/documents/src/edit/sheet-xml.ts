// Changes some cells in a sheet's XML as it streams by, and leaves every other byte as it is. The text is taken as
// Latin-1, a character for each byte, since all that is looked for is ASCII.
import { addressOf, areaOf, type CellArea, columnOf, MOST_ROWS, rangeOf } from "../formulas/address.ts";
import { Refusal } from "../parser/protocol.ts";
import type { Content } from "../write/xlsx-cells.ts";

export interface CellPatch {
  /** Without it, the cell keeps its value. */
  content?: Content;
  /** The `f` element, or "" for none. Without it, the cell keeps its formula. */
  formula?: string;
  /** Its `cm`, which goes with a new formula. */
  metadata?: number;
  style?: number;
}

export interface SheetPatch {
  /** By row and column. */
  cells: Map<number, Map<number, CellPatch>>;
  /** For columns that have no width of their own. */
  widths: Map<number, number>;
}

export const PREFIX = String.raw`(?:[\w.-]+:)?`;

/** Gives an element's start tag without its end, and its content. */
export const elementPattern = (name: string, flags = ""): RegExp =>
  new RegExp(String.raw`(<${PREFIX}${name}(?:\s[^>]*?)?)(?:/>|>(.*?)</${PREFIX}${name}\s*>)`, `s${flags}`);

const attributePattern = (name: string): RegExp => new RegExp(String.raw`\s${name}\s*=\s*(?:"([^"]*)"|'([^']*)')`);

export function attributeOf(tag: string, name: string): string | undefined {
  const match = attributePattern(name).exec(tag);
  return match?.[1] ?? match?.[2];
}

/** `tag` is a start tag without its end. No `value` removes the attribute. */
export function withAttribute(tag: string, name: string, value?: string | number): string {
  const text = value === undefined ? "" : ` ${name}="${value}"`;
  return attributePattern(name).test(tag) ? tag.replace(attributePattern(name), () => text) : tag.trimEnd() + text;
}

/** New XML as it must stand among elements with this prefix. */
export const inserted = (xml: string, prefix: string): string =>
  Buffer.from(prefix ? xml.replace(/<\/?/g, `$&${prefix}`) : xml).toString("latin1");

export const prefixOf = (tag: string): string => /^<([\w.-]+:)/.exec(tag)?.[1] ?? "";

const [ROW, CELL, FORMULA, VALUE] = [
  elementPattern("row", "g"),
  elementPattern("c", "g"),
  elementPattern("f"),
  elementPattern("(?:v|is)", "g"),
];

// The patterns would take these for cells and rows, or end one too soon: tags in a comment or in CDATA.
const DISGUISED =
  /<!--(?![^<]*-->)|<!\[CDATA\[(?:(?!\]\]>)[^<])*<(?:(?!\]\]>).)*?(?<=[</:])(?:row|c|f|v|is|sheetData)[\s/>]/s;
const INNER_CELL = new RegExp(String.raw`<${PREFIX}c[\s/>]`);

function patchedCell(start: string, inner: string, { content, formula, metadata, style }: CellPatch): string {
  const prefix = prefixOf(start);
  let tag = style === undefined ? start : withAttribute(start, "s", style);
  if (formula !== undefined) tag = withAttribute(tag, "cm", metadata);
  if (content) tag = withAttribute(withAttribute(tag, "vm"), "t") + content[0];
  const first = formula === undefined ? (FORMULA.exec(inner)?.[0] ?? "") : inserted(formula, prefix);
  const others = inner.replace(FORMULA, "");
  const body = first + (content ? inserted(content[1], prefix) + others.replace(VALUE, "") : others);
  return body ? `${tag}>${body}</${prefix}c>` : `${tag}/>`;
}

function patchedRow(start: string, inner: string, row: number, patches: Map<number, CellPatch>): string {
  const prefix = prefixOf(start);
  const waiting = [...patches].sort(([a], [b]) => b - a);
  let tag = start;
  function newCellsBefore(column: number): string {
    let cells = "";
    for (let next = waiting.at(-1); next && next[0] < column; next = waiting.at(-1)) {
      waiting.pop();
      // It says which columns the row has.
      tag = withAttribute(tag, "spans");
      cells += patchedCell(`<${prefix}c r="${addressOf(row, next[0])}"`, "", next[1]);
    }
    return cells;
  }
  let column = -1;
  let body = "";
  let end = 0;
  for (const { 0: whole, 1: cellTag = "", 2: content = "", index } of inner.matchAll(CELL)) {
    const stated = columnOf(attributeOf(cellTag, "r"));
    if ((stated >= 0 && stated <= column) || INNER_CELL.test(content)) throw outOfOrder();
    column = stated < 0 ? column + 1 : stated;
    body += inner.slice(end, index) + newCellsBefore(column);
    body += waiting.at(-1)?.[0] === column ? patchedCell(cellTag, content, waiting.pop()?.[1] as CellPatch) : whole;
    end = index + whole.length;
  }
  if (INNER_CELL.test(inner.slice(end))) throw outOfOrder();
  body += newCellsBefore(Number.POSITIVE_INFINITY) + inner.slice(end);
  return `${tag}>${body}</${prefix}row>`;
}

const outOfOrder = (): Refusal =>
  new Refusal(
    "failed",
    "has its cells out of order or oddly nested, so none can be changed safely. Save it once in a spreadsheet program.",
  );

/** What comes before the cells, with the range of used cells widened and with new widths. */
function patchedHead(head: string, prefix: string, { cells, widths }: SheetPatch): string {
  let text = head.replace(elementPattern("dimension"), (whole, tag: string) => {
    const area: CellArea | undefined = areaOf(attributeOf(tag, "ref"));
    if (!area) return whole;
    const before = rangeOf(area);
    for (const [row, columns] of cells)
      for (const column of columns.keys())
        Object.assign(area, {
          top: Math.min(area.top, row),
          bottom: Math.max(area.bottom, row),
          left: Math.min(area.left, column),
          right: Math.max(area.right, column),
        });
    return rangeOf(area) === before ? whole : `${withAttribute(tag, "ref", rangeOf(area))}/>`;
  });
  for (const [column, width] of widths) {
    const element = inserted(`<col min="${column + 1}" max="${column + 1}" width="${width}" customWidth="1"/>`, prefix);
    const all = [...text.matchAll(elementPattern("col", "g"))];
    const last = all.at(-1);
    const at =
      all.find(([whole]) => Number(attributeOf(whole, "min")) > column)?.index ?? (last && last.index + last[0].length);
    text = at
      ? text.slice(0, at) + element + text.slice(at)
      : `${text.replace(elementPattern("cols"), "")}<${prefix}cols>${element}</${prefix}cols>`;
  }
  return text;
}

export async function* patchedSheet(chunks: AsyncIterable<Buffer>, patch: SheetPatch): AsyncGenerator<Buffer> {
  const waiting = [...patch.cells].sort(([a], [b]) => b - a);
  let prefix: string | undefined;
  let row = -1;
  const starts = (name: string): RegExp => new RegExp(String.raw`<${prefix}${name}[\s/>]`);

  function newRowsBefore(limit: number): string {
    let rows = "";
    for (let next = waiting.at(-1); next && next[0] < limit; next = waiting.at(-1)) {
      waiting.pop();
      rows += patchedRow(`<${prefix}row r="${next[0] + 1}"`, "", next[0], next[1]);
    }
    return rows;
  }

  const patchedRows = (rows: string): string =>
    rows.replace(ROW, (whole, tag: string, inner = "") => {
      const stated = Number(/\sr\s*=\s*["']([^"']*)/.exec(tag)?.[1] ?? row + 2) - 1;
      if (!Number.isInteger(stated) || stated <= row || stated >= MOST_ROWS) throw outOfOrder();
      if (inner.includes(`<${prefix}row`) && inner.search(starts("row")) >= 0) throw outOfOrder();
      row = stated;
      const added = newRowsBefore(row);
      return (
        added +
        (waiting.at(-1)?.[0] === row
          ? patchedRow(tag, inner, row, waiting.pop()?.[1] as Map<number, CellPatch>)
          : whole)
      );
    });

  let text = "";
  let isDone = false;
  for await (const chunk of chunks) {
    if (isDone) {
      if (chunk.includes(`<${prefix}sheetData`)) throw outOfOrder();
      yield chunk;
      continue;
    }
    text += chunk.toString("latin1");
    if (prefix === undefined) {
      const start = new RegExp(String.raw`<(${PREFIX})sheetData\s*(/?)>`).exec(text);
      if (!start) continue;
      prefix = start[1] ?? "";
      if (/^[^>]*encoding=["'](?!utf-?8)/i.test(text)) break;
      const head = text.slice(0, start.index);
      if (head.lastIndexOf("<!--") > head.lastIndexOf("-->") || starts("row").test(head)) throw outOfOrder();
      yield Buffer.from(`${patchedHead(head, prefix, patch)}<${prefix}sheetData>`, "latin1");
      text = (start[2] ? `</${prefix}sheetData>` : "") + text.slice(start.index + start[0].length);
    }
    const end = text.indexOf(`</${prefix}sheetData`);
    isDone = end >= 0;
    const cut = isDone ? end : Math.max(text.lastIndexOf(`<${prefix}row`), 0);
    if (DISGUISED.test(text.slice(0, cut)) || starts("sheetData").test(text)) throw outOfOrder();
    // Any other row that is left open has the next one inside it.
    const last = text.slice(0, cut).lastIndexOf(`<${prefix}row`);
    if (last >= 0 && text.slice(last, cut).search(ROW) < 0) throw outOfOrder();
    yield Buffer.from(patchedRows(text.slice(0, cut)), "latin1");
    text = text.slice(cut);
    if (isDone) yield Buffer.from(newRowsBefore(Number.POSITIVE_INFINITY) + text, "latin1");
  }
  if (!isDone)
    throw new Refusal(
      "failed",
      "has a sheet that is not in UTF-8, or is cut short. Save it once in a spreadsheet program.",
    );
}
