import { joinBlocks, oneLine, table } from "@lyra/platform/markdown";
import { cellOf, cellText } from "./cell.ts";
import { numberFormat } from "./number-formats.ts";
import { child, type Element, findAll, textOf } from "./tree.ts";

const MOST_POINTS = 10_000;

/** A series' names or values, by their place. Numbers come as a sheet's cells do. */
async function points(data: Element | undefined, from1904: boolean): Promise<string[]> {
  const [numbers] = findAll(data, "numCache", "numLit");
  const format = numbers && (await numberFormat(textOf(child(numbers, "formatCode")) || "General", from1904));
  const values: string[] = [];
  for (const point of findAll(data, "pt")) {
    const at = Number(point.attributes.idx);
    const stored = textOf(child(point, "v") ?? point);
    const text =
      numbers && stored.trim() && Number.isFinite(Number(stored)) ? cellText(cellOf(Number(stored), format)) : stored;
    if (at < MOST_POINTS) values[at] = [text, values[at]].filter(Boolean).join(" ");
  }
  return Array.from(values, (value = "") => value);
}

/** A chart as its titles and the table that it draws. Series with labels of their own get a table of their own. */
export async function chartText(chart: Element, withData: boolean): Promise<string> {
  const from1904 = /^(1|true)$/.test(child(chart, "date1904")?.attributes.val ?? "");
  const wordsOf = (element: Element | undefined): string =>
    oneLine(
      findAll(element, "p", "v")
        .map((each) => (each.name === "v" ? textOf(each) : findAll(each, "t").map(textOf).join("")))
        .join(" "),
    );
  const titles = findAll(chart, "title").map(wordsOf).filter(Boolean);
  const tables = new Map<string, string[][]>();
  for (const series of withData ? findAll(chart, "ser") : []) {
    const labels = await points(child(series, "cat") ?? child(series, "xVal"), from1904);
    const columns = tables.get(labels.join("\n")) ?? [["", ...labels]];
    tables.set(labels.join("\n"), columns);
    columns.push([
      wordsOf(child(series, "tx")),
      ...(await points(child(series, "val") ?? child(series, "yVal"), from1904)),
    ]);
    if (child(series, "bubbleSize")) columns.push(["Size", ...(await points(child(series, "bubbleSize"), from1904))]);
  }
  const rowsOf = (columns: string[][]): string[][] =>
    Array.from({ length: Math.max(...columns.map(({ length }) => length)) }, (_, at) =>
      columns.map((column) => column[at] ?? ""),
    );
  return joinBlocks([
    `[Chart${titles.length > 0 ? `: ${titles.join("; ")}` : ""}]`,
    ...tables.values().map((columns) => table(rowsOf(columns))),
  ]);
}
