import { joinBlocks, oneLine, table } from "@lyra/platform/markdown";
import { child, type Element, findAll, textOf } from "./tree.ts";

const MOST_POINTS = 10_000;

/** A series' names or values, by their place. */
function points(data: Element | undefined): string[] {
  const [numbers] = findAll(data, "numCache", "numLit");
  const values: string[] = [];
  for (const point of findAll(data, "pt")) {
    const at = Number(point.attributes.idx);
    const stored = textOf(child(point, "v") ?? point);
    const text =
      numbers && stored.trim() && Number.isFinite(Number(stored))
        ? `${Number(Number(stored).toPrecision(15))}`
        : stored;
    if (at < MOST_POINTS) values[at] = [text, values[at]].filter(Boolean).join(" ");
  }
  return Array.from(values, (value = "") => value);
}

/** A chart as its titles and the table that it draws. Series with labels of their own get a table of their own. */
export function chartText(chart: Element, withData: boolean): string {
  const wordsOf = (element: Element | undefined): string =>
    oneLine(
      findAll(element, "p", "v")
        .map((each) => (each.name === "v" ? textOf(each) : findAll(each, "t").map(textOf).join("")))
        .join(" "),
    );
  const titles = findAll(chart, "title").map(wordsOf).filter(Boolean);
  const tables = new Map<string, string[][]>();
  for (const series of withData ? findAll(chart, "ser") : []) {
    const labels = points(child(series, "cat") ?? child(series, "xVal"));
    const columns = tables.get(labels.join("\n")) ?? [["", ...labels]];
    tables.set(labels.join("\n"), columns);
    columns.push([wordsOf(child(series, "tx")), ...points(child(series, "val") ?? child(series, "yVal"))]);
    if (child(series, "bubbleSize")) columns.push(["Size", ...points(child(series, "bubbleSize"))]);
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
