import { shading } from "./doc-colours.ts";
import { element, numberOf, type Properties, valued } from "./doc-file.ts";
import { type Element, textOf } from "./tree.ts";

const TABLE = {
  inside: 0x2416,
  depth: 0x6649,
  rowEnd: 0x2417,
  innerCellEnd: 0x244b,
  innerRowEnd: 0x244c,
  definition: 0xd608,
};
const DEEPEST = 20;
// In twentieths of a point. Edges that are this near are one.
const NEAR = 60;

/** A paragraph, and what its last character says of the table around it. */
export interface DocParagraph {
  element: Element;
  properties: Properties;
  endsCell: boolean;
}

interface Row {
  cells: Element[][];
  /** Where each cell starts, and the last one ends. */
  edges: number[];
  /** For each cell, how it is merged. */
  flags: number[];
  shadings: (Element | undefined)[];
}

const depthOf = ({ properties }: DocParagraph): number =>
  Math.min(numberOf(properties, TABLE.depth) ?? numberOf(properties, TABLE.inside) ?? 0, DEEPEST);

function rowOf(cells: Element[][], properties: Properties = new Map()): Row {
  const definition = properties.get(TABLE.definition) ?? Buffer.alloc(0);
  const count = definition[2] ?? 0;
  const number = (at: number): number => (at + 2 <= definition.length ? definition.readInt16LE(at) : 0);
  return {
    cells,
    edges: Array.from({ length: count && count + 1 }, (_, at) => number(3 + at * 2)),
    flags: cells.map((_, at) => number(5 + count * 2 + at * 20)),
    shadings: cells.map((_, at) => shading(properties, "cell", at)),
  };
}

/** A doc has no grid: a merged cell is just a wide one, which reaches past the edges of another row's cells. */
function tableOf(rows: Row[]): Element {
  const all = [...new Set(rows.flatMap(({ edges }) => edges))].sort((a, b) => a - b);
  const grid = all.filter((edge, at) => edge - (all[at - 1] ?? Number.NEGATIVE_INFINITY) > NEAR);
  const columnAt = (edge = 0): number => grid.findLastIndex((each) => each <= edge);
  const rowElement = ({ cells, edges, flags, shadings }: Row): Element =>
    element("tr", {}, [
      element("trPr", {}, [valued("gridBefore", columnAt(edges[0]))]),
      ...cells.map((content, at) => {
        const isCovered = ((flags[at] ?? 0) & 3) > 0 && ((flags[at - 1] ?? 0) & 3) > 0 && !content.some(textOf);
        const properties = [
          valued("gridSpan", columnAt(edges[at + 1]) - columnAt(edges[at])),
          (((flags[at] ?? 0) >> 5) & 3) === 1 && element("vMerge"),
          isCovered && element("hMerge"),
          shadings[at],
        ];
        return element("tc", {}, [element("tcPr", {}, properties), ...content]);
      }),
    ]);
  return element("tbl", {}, rows.map(rowElement));
}

/** Gathers the paragraphs that say they are in a table into one. */
export function withTables(paragraphs: DocParagraph[], depth = 0): Element[] {
  const found: Element[] = [];
  let rows: Row[] = [];
  let cells: Element[][] = [];
  let cell: DocParagraph[] = [];
  function endTable(): void {
    if (cell.length > 0) cells.push(withTables(cell, depth + 1));
    if (cells.length > 0) rows.push(rowOf(cells));
    if (rows.length > 0) found.push(tableOf(rows));
    rows = [];
    cells = [];
    cell = [];
  }
  for (const paragraph of paragraphs) {
    const { properties, endsCell } = paragraph;
    const own = depthOf(paragraph);
    if (own <= depth) {
      endTable();
      found.push(paragraph.element);
    } else if (own === depth + 1 && numberOf(properties, depth === 0 ? TABLE.rowEnd : TABLE.innerRowEnd)) {
      rows.push(rowOf(cells, properties));
      cells = [];
    } else {
      cell.push(paragraph);
      if (own > depth + 1 || !(endsCell || numberOf(properties, TABLE.innerCellEnd))) continue;
      cells.push(withTables(cell, depth + 1));
      cell = [];
    }
  }
  endTable();
  return found;
}
