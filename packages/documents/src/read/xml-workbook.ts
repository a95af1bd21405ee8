import { chosenSheets, type Parts, type Reading } from "./part.ts";
import { dateText, MOST_COLUMNS, sheetParts } from "./sheet.ts";
import { child, childrenOf, countOf, type Element, findAll, parseXml, textOf } from "./tree.ts";

function rowOf(row: Element): string[] {
  const cells: string[] = [];
  let column = 0;
  for (const cell of childrenOf(row, "Cell")) {
    const { Index, MergeAcross = 0 } = cell.attributes;
    const data = child(cell, "Data");
    if (Index) column = countOf(Index, MOST_COLUMNS) - 1;
    if (column < MOST_COLUMNS)
      cells[column] = data?.attributes.Type === "DateTime" ? dateText(textOf(data)) : textOf(data);
    column += countOf(`${Number(MergeAcross) + 1}`, MOST_COLUMNS);
  }
  return cells;
}

/** Excel 2003's XML, which many banks and export scripts still send as `.xls`. */
export async function* readXmlWorkbook(bytes: Buffer, reading: Reading): Parts {
  const all = childrenOf(await parseXml([bytes]), "Worksheet").map((sheet) => ({
    name: sheet.attributes.Name ?? "",
    sheet,
  }));
  for (const { name, sheet } of chosenSheets(reading, all))
    yield* sheetParts({ name, rows: [findAll(sheet, "Row").map(rowOf)] });
}
