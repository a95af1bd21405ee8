import { chosenSheets, type Parts, type Reading } from "./part.ts";
import { dateText, MOST_COLUMNS, numberText, sheetParts, timeText } from "./sheet.ts";
import { type Chunks, child, childrenOf, countOf, type Element, findAll, streamXml } from "./tree.ts";

// A sheet ends in one empty row that is said to repeat a million times. A filled one is held to this.
const MOST_REPEATS = 10_000;

function inline(node: Element | string): string {
  if (typeof node === "string") return node.replace(/[ \t\r\n]+/g, " ");
  if (node.name === "s") return " ".repeat(countOf(node.attributes.c, 100));
  return { tab: "\t", "line-break": "\n" }[node.name] ?? node.children.map(inline).join("");
}

const lines = (elements: Element[]): string =>
  elements
    .flatMap((each) => (each.name === "p" ? each : findAll(each, "p")))
    .map(inline)
    .join("\n");

function storedValue({ attributes }: Element): string | undefined {
  const { "date-value": date, "time-value": time, value } = attributes;
  if (date) return dateText(date);
  const [, hours, minutes, seconds] = /^PT(\d+)H(\d+)M([\d.]+)S$/.exec(time ?? "") ?? [];
  if (hours) return timeText(Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds));
  const isNumber = value && attributes["value-type"] !== "string" && Number.isFinite(Number(value));
  return isNumber ? numberText(Number(value)) : undefined;
}

function rowOf(row: Element, notes: string[]): string[] {
  const cells: string[] = [];
  let column = 0;
  for (const cell of childrenOf(row)) {
    const comment = child(cell, "annotation");
    const shown = lines(childrenOf(cell).filter((each) => each !== comment));
    if (comment) notes.push(`[^${notes.length + 1}]: ${lines([comment])}`);
    const text =
      ((/^0\d+$/.test(shown) ? undefined : storedValue(cell)) ?? shown) + (comment ? `[^${notes.length}]` : "");
    const end = Math.min(column + countOf(cell.attributes["number-columns-repeated"], MOST_COLUMNS), MOST_COLUMNS);
    for (; text && column < end; column++) cells[column] = text;
    column = end;
  }
  return cells;
}

/** An OpenDocument workbook, from its content or from one flat file. */
export async function* readOds(content: Chunks, reading: Reading): Parts {
  const sheets: { name: string; rows: string[][]; notes: string[] }[] = [];
  // A sheet is taken row by row, since its XML is many times larger than its text.
  const sheetOf = new WeakMap<Element, (typeof sheets)[number]>();
  function wanted(element: Element, parent?: Element): boolean {
    const isSheet = parent?.name === "spreadsheet" && element.name === "table";
    if (isSheet) sheets.push({ name: element.attributes.name ?? "", rows: [], notes: [] });
    const sheet = isSheet ? sheets.at(-1) : parent && sheetOf.get(parent);
    if (sheet) sheetOf.set(element, sheet);
    return sheet !== undefined && !/^table(-row-group|-header-rows|-rows)?$/.test(element.name);
  }
  for await (const elements of streamXml(content, wanted)) {
    for (const element of elements) {
      const { rows, notes } = sheetOf.get(element) as (typeof sheets)[number];
      if (element.name === "shapes") notes.push(lines([element]));
      const row = element.name === "table-row" ? rowOf(element, notes) : [];
      if (row.length > 0)
        rows.push(...Array(countOf(element.attributes["number-rows-repeated"], MOST_REPEATS)).fill(row));
    }
  }
  for (const { name, rows, notes } of chosenSheets(reading, sheets))
    yield* sheetParts({ name, rows: [rows], more: async () => notes });
}
