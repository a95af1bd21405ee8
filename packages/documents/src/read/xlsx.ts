import { figures, paragraphs, unescaped } from "./drawing.ts";
import { oneLine } from "./markdown.ts";
import { type Package, targetsOf } from "./package.ts";
import { chosenSheets, type Parts, type Reading } from "./part.ts";
import { dateText, MOST_COLUMNS, numberText, sheetParts } from "./sheet.ts";
import { child, childrenOf, type Element, findAll, streamXml, textOf } from "./tree.ts";
import { numberFormats } from "./xlsx-formats.ts";

interface Book {
  strings: string[];
  formats: ((value: number) => string)[];
}

/** Text, plain or in runs, less the pronunciation that Japanese Excel keeps beside it. */
function richText(parent?: Element): string {
  let text = "";
  for (const each of childrenOf(parent))
    text += textOf(each.name === "t" ? each : each.name === "r" ? child(each, "t") : "");
  return unescaped(text);
}

function cellText(cell: Element, { strings, formats }: Book): string {
  const { t: type, s: style } = cell.attributes;
  const value = textOf(child(cell, "v"));
  if (!value) {
    // A script's formula has no value until a spreadsheet program has opened the file.
    const formula = type === "str" && child(cell, "v") ? "" : textOf(child(cell, "f"));
    return richText(child(cell, "is")) || (formula && `=${formula}`);
  }
  if (type === "s") return strings[Number(value)] ?? "";
  if (type === "b") return /^(1|true)$/i.test(value) ? "TRUE" : "FALSE";
  if (type === "d") return dateText(value);
  // An id of more digits than a number can hold stays as it was written.
  if ((type && type !== "n") || Number.isNaN(Number(value)) || /^\d{16,}$/.test(value)) return unescaped(value);
  return (formats[Number(style ?? 0)] ?? numberText)(Number(value));
}

/** From 0, for a reference such as `AB12`, or -1 for none. */
function columnOf(reference = ""): number {
  let column = 0;
  for (let at = 0; reference.charCodeAt(at) > 64; at++) column = column * 26 + (reference.charCodeAt(at) & 31);
  return column - 1;
}

function rowOf(row: Element, book: Book): string[] {
  const cells: string[] = [];
  let column = -1;
  for (const cell of childrenOf(row, "c")) {
    const stated = columnOf(cell.attributes.r);
    column = stated < 0 ? column + 1 : stated;
    const text = cellText(cell, book);
    if (text && column < MOST_COLUMNS) cells[column] = text;
  }
  return cells;
}

async function* rowsOf(zip: Package, name: string, book: Book, margins: Element[]): AsyncGenerator<string[][]> {
  if (!zip.has(name)) return yield [["[This sheet is missing from the file.]"]];
  for await (const found of streamXml(
    zip.chunks(name),
    (each) => each.name === "row" || each.name === "headerFooter",
  )) {
    margins.push(...found.flatMap((each) => (each.name === "row" ? [] : childrenOf(each))));
    yield found.map((row) => rowOf(row, book));
  }
}

/** Comments, text boxes, the titles of charts, and what is printed at the top and foot of each page. */
async function besideCells(zip: Package, name: string, margins: Element[]): Promise<string[]> {
  const relations = await zip.relations(name);
  const blocks = findAll(await zip.xml(targetsOf(relations, "comments")[0]), "comment").map(
    (comment) => `- Comment on ${comment.attributes.ref}: ${oneLine(richText(child(comment, "text")))}`,
  );
  for (const drawing of targetsOf(relations, "drawing")) {
    const drawn = await figures(zip, await zip.relations(drawing), { chartData: false });
    blocks.push(...new Set(paragraphs(await zip.xml(drawing))), ...drawn.values());
  }
  for (const margin of margins) {
    // A code for the page's number or the sheet's name leaves only words like "Page" behind.
    if (/^(&C)?(&"[^"]*"|&\d+|&K\w{6})*(&A|Page &P)$/.test(textOf(margin))) continue;
    const text = oneLine(
      textOf(margin).replace(/&(&|"[^"]*"|K[\w+-]{6}|\d+|.)/g, (_, code) => (code === "&" ? "&" : " ")),
    );
    if (text) blocks.push(`${margin.name.endsWith("Header") ? "Header" : "Footer"}: ${text}`);
  }
  return blocks;
}

export async function* readXlsx(zip: Package, main: string, reading: Reading): Parts {
  const [workbook, relations] = [await zip.xml(main), await zip.relations(main)];
  const all = findAll(child(workbook, "sheets"), "sheet").map(({ attributes }) => ({
    name: unescaped(attributes.name ?? ""),
    isHidden: /hidden/i.test(attributes.state ?? ""),
    part: relations.get(attributes[":id"] ?? "")?.target ?? "",
  }));
  const sheets = chosenSheets(reading, all);
  const partOf = (type: string): string => targetsOf(relations, type)[0] ?? `xl/${type}.xml`;
  const from1904 = /^(1|true)$/i.test(child(workbook, "workbookPr")?.attributes.date1904 ?? "");
  const book: Book = { strings: [], formats: numberFormats(await zip.xml(partOf("styles")), from1904) };
  for await (const items of streamXml(zip.chunks(partOf("sharedStrings")), ({ name }) => name === "si"))
    for (const item of items) book.strings.push(richText(item));
  for (const { part, ...sheet } of sheets) {
    const margins: Element[] = [];
    yield* sheetParts({
      ...sheet,
      rows: rowsOf(zip, part, book, margins),
      more: () => besideCells(zip, part, margins),
    });
  }
}
