import { clip } from "@lyra/platform";
import { areaOf, type CellArea, cellArea, quotedSheet, rangeOf, sizeOf } from "../formulas/address.ts";
import type { Grid } from "../formulas/book.ts";
import { unquoted } from "../formulas/syntax.ts";
import { badCells, type Chart, type Sheet } from "./cells.ts";
import { OFFICE, type OfficeFile, RELATIONSHIPS, relation, relations, xml } from "./office-zip.ts";
import type { DateTest } from "./xlsx-cells.ts";

const DRAWING = `${OFFICE}/drawingml/2006`;
const MOST_SERIES = 255;
// The workbook has no theme to take colours from.
const COLOURS = ["4472C4", "ED7D31", "70AD47", "FFC000", "7E57C2", "26A69A", "C0504D", "8D6E63", "5B9BD5", "7F7F7F"];

const fill = (index: number): string =>
  `<a:solidFill><a:srgbClr val="${COLOURS[index % COLOURS.length]}"/></a:solidFill>`;

function rangeIn(grid: Grid, typed: string, name: string): CellArea {
  const [, sheet, range] = /^=?(?:(.+)!)?(.*)$/s.exec(typed.normalize("NFKC").trim()) ?? [];
  const area = areaOf(range);
  const rows = grid.columns.reduce((most, { length }) => Math.max(most, length), 0);
  const isHere = !sheet || unquoted(sheet).toLowerCase() === grid.name.normalize("NFKC").toLowerCase();
  if (area && isHere && area.bottom < rows && area.right < grid.columns.length) return area;
  throw badCells(
    `The chart's ${name}, "${clip(typed, 40)}", are no cells of ${grid.name}. Give a range within its rows, such as B2:B9.`,
  );
}

/** A range with its values, for programs that draw a chart without reading the sheet. */
function reference(grid: Grid, area: CellArea, kind: "str" | "num", format = "General"): string {
  const points: string[] = [];
  grid.forEach(area, (_, row, column) => {
    const value = grid.valueAt(row, column);
    if (typeof value === "number" || (kind === "str" && typeof value === "string"))
      points.push(`<pt idx="${row - area.top + column - area.left}"><v>${xml(String(value))}</v></pt>`);
  });
  const range = `${quotedSheet(grid.name)}!${rangeOf(area).replace(/[A-Z]+|\d+/g, "$$$&")}`;
  const code = kind === "num" ? `<formatCode>${format}</formatCode>` : "";
  return `<${kind}Ref><f>${xml(range)}</f><${kind}Cache>${code}<ptCount val="${sizeOf(area)}"/>${points.join("")}</${kind}Cache></${kind}Ref>`;
}

/** A series for each column of the values, or for each row if the labels are a row. The cell before it is its name. */
function seriesOf(grid: Grid, chart: Chart, labels: CellArea): { area: CellArea; name?: CellArea }[] {
  const values = rangeIn(grid, chart.values, "values");
  const isDown = labels.left === labels.right;
  const count = isDown ? values.right - values.left + 1 : values.bottom - values.top + 1;
  if ((!isDown && labels.top !== labels.bottom) || sizeOf(values) !== count * sizeOf(labels))
    throw badCells(
      `The chart of ${grid.name} needs one column or row of labels, as long as its values. Correct the ranges.`,
    );
  if (count > (chart.type === "pie" ? 1 : MOST_SERIES))
    throw badCells(
      `The chart of ${grid.name} has ${count} series, and a pie takes one, the others ${MOST_SERIES}. Give fewer values.`,
    );
  let hasNumber = false;
  grid.forEach(values, (cell, row, column) => {
    hasNumber ||= typeof cell !== "string" && typeof grid.valueAt(row, column) !== "string";
  });
  if (!hasNumber)
    throw badCells(`The chart's values, ${chart.values} of ${grid.name}, hold no number. Give numbers, not text.`);
  return Array.from({ length: count }, (_, at) => {
    const area = isDown
      ? { ...values, left: values.left + at, right: values.left + at }
      : { ...values, top: values.top + at, bottom: values.top + at };
    const name = cellArea(area.top - Number(isDown), area.left - Number(!isDown));
    return { area, name: typeof grid.valueAt(name.top, name.left) === "string" ? name : undefined };
  });
}

const axis = (id: number, side: string, more: string): string =>
  `<axId val="${id}"/><scaling><orientation val="minMax"/></scaling><delete val="0"/><axPos val="${side}"/>${more}<majorTickMark val="none"/><minorTickMark val="none"/><tickLblPos val="low"/><crossAx val="${3 - id}"/><crosses val="autoZero"/>`;

function chartXml(grid: Grid, chart: Chart, isDateAt: DateTest): string {
  const { type, title } = chart;
  const labels = rangeIn(grid, chart.labels, "labels");
  const dateFormat = isDateAt(grid, labels.bottom, labels.right) ? "yyyy\\-mm\\-dd" : undefined;
  const all = seriesOf(grid, chart, labels);
  const series = all
    .map(({ area, name }, at) => {
      const slices = (): string[] =>
        Array.from(
          { length: sizeOf(area) },
          (_, slice) => `<dPt><idx val="${slice}"/><spPr>${fill(slice)}</spPr></dPt>`,
        );
      const look = {
        column: () => `<spPr>${fill(at)}</spPr><invertIfNegative val="0"/>`,
        line: () => `<spPr><a:ln w="28575">${fill(at)}</a:ln></spPr><marker><symbol val="none"/></marker>`,
        pie: () => slices().join(""),
      }[type]();
      return [
        `<ser><idx val="${at}"/><order val="${at}"/>${name ? `<tx>${reference(grid, name, "str")}</tx>` : ""}${look}`,
        `<cat>${reference(grid, labels, dateFormat ? "num" : "str", dateFormat)}</cat><val>${reference(grid, area, "num")}</val>`,
        `${type === "line" ? '<smooth val="0"/>' : ""}</ser>`,
      ].join("");
    })
    .join("");
  const ids = '<axId val="1"/><axId val="2"/>';
  const numbers = (code: string): string => `<numFmt formatCode="${code}" sourceLinked="1"/>`;
  const lines =
    '<majorGridlines><spPr><a:ln><a:solidFill><a:srgbClr val="D9D9D9"/></a:solidFill></a:ln></spPr></majorGridlines>';
  const axes = `<catAx>${axis(1, "b", numbers(dateFormat ?? "General"))}</catAx><valAx>${axis(2, "l", lines + numbers("General"))}<crossBetween val="between"/></valAx>`;
  const plot = {
    column: `<barChart><barDir val="col"/><grouping val="clustered"/><varyColors val="0"/>${series}${ids}</barChart>${axes}`,
    line: `<lineChart><grouping val="standard"/><varyColors val="0"/>${series}<marker val="1"/>${ids}</lineChart>${axes}`,
    pie: `<pieChart><varyColors val="1"/>${series}<firstSliceAng val="0"/></pieChart>`,
  }[type];
  return [
    `<chartSpace xmlns="${DRAWING}/chart" xmlns:a="${DRAWING}/main"><roundedCorners val="0"/><chart>`,
    title
      ? `<title><tx><rich><a:bodyPr/><a:p><a:r><a:t>${xml(title)}</a:t></a:r></a:p></rich></tx><overlay val="0"/></title>`
      : "",
    `<autoTitleDeleted val="${title ? 0 : 1}"/><plotArea><layout/>${plot}</plotArea>`,
    type === "pie" || all.length > 1 ? '<legend><legendPos val="r"/><overlay val="0"/></legend>' : "",
    '<plotVisOnly val="1"/><dispBlanksAs val="gap"/></chart></chartSpace>',
  ].join("");
}

/** The chart stands to the right of the cells. */
function drawingXml(grid: Grid): string {
  const corner = (column: number, row: number): string =>
    `<col>${column}</col><colOff>0</colOff><row>${row}</row><rowOff>0</rowOff>`;
  const left = grid.columns.length + 1;
  return [
    `<wsDr xmlns="${DRAWING}/spreadsheetDrawing" xmlns:a="${DRAWING}/main"><twoCellAnchor><from>${corner(left, 1)}</from><to>${corner(left + 8, 19)}</to>`,
    '<graphicFrame macro=""><nvGraphicFramePr><cNvPr id="2" name="Chart 1"/><cNvGraphicFramePr/></nvGraphicFramePr>',
    `<xfrm><a:off x="0" y="0"/><a:ext cx="0" cy="0"/></xfrm><a:graphic><a:graphicData uri="${DRAWING}/chart">`,
    `<c:chart xmlns:c="${DRAWING}/chart" xmlns:r="${RELATIONSHIPS}" r:id="chart"/></a:graphicData></a:graphic></graphicFrame><clientData/></twoCellAnchor></wsDr>`,
  ].join("");
}

/** The parts of a sheet's chart. The sheet knows them as `drawing`. */
export function chartParts({ chart }: Sheet, grid: Grid, isDateAt: DateTest): NonNullable<OfficeFile["others"]> {
  if (!chart) return [];
  const number = grid.index + 1;
  const leadsTo = (kind: string): string => relations([relation(kind, kind, `../${kind}s/${kind}${number}.xml`)]);
  return [
    { name: `worksheets/_rels/sheet${number}.xml.rels`, content: leadsTo("drawing") },
    { name: `drawings/drawing${number}.xml`, type: "drawing", content: drawingXml(grid) },
    { name: `drawings/_rels/drawing${number}.xml.rels`, content: leadsTo("chart") },
    { name: `charts/chart${number}.xml`, type: "drawingml.chart", content: chartXml(grid, chart, isDateAt) },
  ];
}
