// Whether a formula works on whole arrays, as SUM(A1:A9*B1:B9) does. A file must say so, and the engine is right about
// it only in the functions that are listed here: in others it gives a wrong number, and no error.
import { areaOf, sizeOf } from "./address.ts";
import { type Call, type Expression, isCall, withoutSpaces } from "./syntax.ts";

const names = (list: string): Set<string> => new Set(list.split(/\s+/));

/** They give an array. */
const SPILLING = names(`FILTER SORT SORTBY UNIQUE SEQUENCE RANDARRAY TRANSPOSE MMULT MINVERSE MUNIT FREQUENCY TEXTSPLIT
  TAKE DROP HSTACK VSTACK TOCOL TOROW CHOOSECOLS CHOOSEROWS WRAPCOLS WRAPROWS EXPAND MAKEARRAY MAP SCAN BYROW BYCOL
  LINEST LOGEST TREND GROWTH MODE.MULT GROUPBY PIVOTBY ANCHORARRAY`);
/** They take ranges in any place, and give one value. */
const AGGREGATES = names(`SUM SUMPRODUCT SUMSQ PRODUCT MIN MAX MINA MAXA MEDIAN AVERAGE AVERAGEA COUNT COUNTA COUNTBLANK
  AND OR XOR CONCAT TEXTJOIN SUBTOTAL AGGREGATE ROWS COLUMNS STDEV STDEVP STDEV.S STDEV.P VAR VARP VAR.S VAR.P MODE
  MODE.SNGL GEOMEAN HARMEAN AVEDEV DEVSQ SKEW KURT CORREL PEARSON RSQ SLOPE INTERCEPT COVAR COVARIANCE.P COVARIANCE.S
  GCD LCM NPV IRR MIRR XNPV XIRR DSUM DCOUNT DCOUNTA DAVERAGE DMIN DMAX DGET`);
/** They take ranges in some places, counted from 0. */
const RANGE_PLACES: [Set<string>, (place: number) => boolean][] = [
  [names("SUMIF AVERAGEIF"), (place) => place !== 1],
  [names("COUNTIF COUNTIFS"), (place) => place % 2 === 0],
  [names("SUMIFS AVERAGEIFS MINIFS MAXIFS"), (place) => place === 0 || place % 2 === 1],
  [names("VLOOKUP HLOOKUP MATCH XMATCH RANK RANK.EQ RANK.AVG"), (place) => place === 1],
  [names("LOOKUP XLOOKUP FORECAST FORECAST.LINEAR"), (place) => place === 1 || place === 2],
  [names("WORKDAY NETWORKDAYS WORKDAY.INTL NETWORKDAYS.INTL"), (place) => place >= 2],
  [
    names(`INDEX OFFSET LARGE SMALL PERCENTILE PERCENTILE.INC PERCENTILE.EXC QUARTILE QUARTILE.INC QUARTILE.EXC
      PERCENTRANK PERCENTRANK.INC PERCENTRANK.EXC TRIMMEAN`),
    (place) => place === 0,
  ],
];
export const isRangePlace = (name: string, place: number): boolean =>
  RANGE_PLACES.some(([functions, takes]) => functions.has(name) && takes(place));
/** The engine applies them to each item of an array. */
const ITEM_BY_ITEM = names("IF IFERROR IFNA ABS SQRT YEAR MONTH DAY WEEKDAY LEFT RIGHT MID UPPER TEXT");
/** The engine takes a computed array in them as it takes a range. */
const TAKES_COMPUTED = names(`SUM SUMPRODUCT MIN MAX LARGE SMALL INDEX MATCH LOOKUP AND OR COUNTA
  FILTER SORT SORTBY UNIQUE TRANSPOSE TAKE DROP HSTACK VSTACK`);

export interface ArrayUse {
  /** Excel would take one item of each range, unless the file marks the formula as an array's. */
  needsMark: boolean;
  isReliable: boolean;
  /** Its result is one value. */
  isSingle: boolean;
}

type Shape = "single" | "range" | "computed";

export function arrayUse(formula: Expression): ArrayUse {
  const use = { needsMark: false, isReliable: true };

  function shapeOfCall({ name, args }: Call): Shape {
    const shapes = args.map(shapeOf);
    if (name === "") return shapes[0] ?? "single";
    let result: Shape = SPILLING.has(name) ? "computed" : "single";
    if (result === "computed" || name === "LET") use.needsMark = true;
    shapes.forEach((shape, place) => {
      if (shape === "single") return;
      const takesRange = SPILLING.has(name) || AGGREGATES.has(name) || isRangePlace(name, place);
      if (!takesRange) result = "computed";
      if (!takesRange || (shape === "computed" && name !== "SUMPRODUCT")) use.needsMark = true;
      if (takesRange ? shape === "computed" && !TAKES_COMPUTED.has(name) : !ITEM_BY_ITEM.has(name))
        use.isReliable = false;
    });
    return result;
  }

  function shapeOf(expression: Expression): Shape {
    const parts = withoutSpaces(expression);
    const shapes = parts.map((part): Shape => {
      if (isCall(part)) return shapeOfCall(part);
      const area = part.kind === "range" ? areaOf(part.text) : undefined;
      return part.kind === "constants" || (area && sizeOf(area) > 1) ? "range" : "single";
    });
    if (shapes.length === 1) return shapes[0] as Shape;
    if (shapes.every((shape) => shape === "single")) return "single";
    // It cannot negate an array or take a percentage of one. Two minus signs are rewritten for it.
    const outline = parts.map((part, at) =>
      shapes[at] !== "single" ? "A" : !isCall(part) && /^[-+*/^&<>=%]$/.test(part.text) ? part.text : "x",
    );
    if (/(^|[^Ax%])-A|A%/.test(outline.join("").replace(/^--|(?<=\*)--/g, ""))) use.isReliable = false;
    return "computed";
  }

  const isSingle = shapeOf(formula) === "single";
  return { ...use, needsMark: use.needsMark || !isSingle, isSingle };
}
