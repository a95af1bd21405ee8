// What Word, Excel and PowerPoint share: the text of shapes, diagrams and charts.
import { joinBlocks, link, listItem, table } from "./markdown.ts";
import type { Package, Relation } from "./package.ts";
import { child, childrenOf, countOf, type Element, findAll, textOf } from "./tree.ts";

const MOST_POINTS = 10_000;

/** Office writes a character that XML cannot hold as `_x000D_`. */
export const unescaped = (text: string): string =>
  text.includes("_x")
    ? text.replace(/_x([\da-f]{4})_/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)))
    : text;

/** Office saves what is new twice, for new programs and for old. This is the first form that holds text. */
export function chosenForm(alternatives: Element): Element | undefined {
  const forms = childrenOf(alternatives);
  return forms.find((form) => findAll(form, "t").length > 0) ?? forms[0];
}

function runs(parent: Element, relations?: Map<string, Relation>): string {
  return childrenOf(parent)
    .map((each) => {
      if (each.name === "t") return unescaped(textOf(each));
      if (each.name === "br") return "\n";
      if (each.name === "AlternateContent") return runs(chosenForm(each) ?? each, relations);
      const id = child(each, "rPr", "hlinkClick")?.attributes.id;
      return link(runs(each, relations), relations?.get(id ?? "")?.target);
    })
    .join("");
}

/** The paragraphs of a shape. `isList` says that they have bullets unless they say otherwise. */
export function paragraphs(body?: Element, relations?: Map<string, Relation>, isList = false): string[] {
  const counts: number[] = [];
  return findAll(body, "p").flatMap((paragraph) => {
    const text = runs(paragraph, relations).trim();
    const style = child(paragraph, "pPr");
    const level = countOf(`${Number(style?.attributes.lvl ?? 0) + 1}`, 9) - 1;
    if (!text) return [];
    const numbered = child(style, "buAutoNum");
    counts.length = level + 1;
    counts[level] = numbered ? (counts[level] || countOf(numbered.attributes.startAt, 32_767) - 1) + 1 : 0;
    if (numbered) return listItem(level, `${counts[level]}.`, text);
    return child(style, "buChar") || (isList && !child(style, "buNone")) ? listItem(level, "-", text) : text;
  });
}

/** A series' names or values, by their place. */
function points(data?: Element): string[] {
  const values: string[] = [];
  for (const point of findAll(data, "pt")) {
    const at = Number(point.attributes.idx);
    if (at < MOST_POINTS) values[at] = [textOf(child(point, "v") ?? point), values[at]].filter(Boolean).join(" ");
  }
  return Array.from(values, (value = "") => value);
}

/** A chart as its titles and the table that it draws. */
function chartText(chart: Element, withData: boolean): string {
  const titles = findAll(chart, "title").flatMap((title) => [...paragraphs(title), ...points(title)]);
  const series = withData ? findAll(chart, "ser") : [];
  const labels = points(child(series[0], "cat") ?? child(series[0], "xVal"));
  const columns = series.map((each) => points(child(each, "val") ?? child(each, "yVal")));
  const length = Math.max(labels.length, ...columns.map((column) => column.length));
  const rows = Array.from({ length }, (_, at) => [labels[at] ?? "", ...columns.map((column) => column[at] ?? "")]);
  const names = series.map((each) => findAll(child(each, "tx"), "v").map(textOf).join(" "));
  return joinBlocks([`[Chart${titles.length > 0 ? `: ${titles.join("; ")}` : ""}]`, table([["", ...names], ...rows])]);
}

/** The text of the charts and diagrams that a part refers to, by their ids. */
export async function figures(
  zip: Package,
  relations: Map<string, Relation>,
  { chartData = true } = {},
): Promise<Map<string, string>> {
  const found = new Map<string, string>();
  for (const [id, { type, target }] of relations) {
    if (type === "chart") found.set(id, chartText(await zip.xml(target), chartData));
    if (type === "diagramData") found.set(id, joinBlocks(paragraphs(await zip.xml(target), undefined, true)));
  }
  return found;
}

/** Which of `figures` an element stands for. */
export const figureId = ({ name, attributes }: Element): string =>
  (name === "chart" ? attributes[":id"] : name === "relIds" ? attributes[":dm"] : undefined) ?? "";
