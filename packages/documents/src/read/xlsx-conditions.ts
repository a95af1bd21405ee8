import { type ConditionalFormat, comparison } from "./conditional-formats.ts";
import { child, childrenOf, type Element, findAll, textOf } from "./tree.ts";
import { colourIn, fontOf, isTrue, type Workbook } from "./xlsx-workbook.ts";

function conditionOf(rule: Element): string {
  const { type = "", operator = "", ...stated } = rule.attributes;
  // Each of these two types also stands for its opposite.
  if (type === "top10")
    return `the value is in the ${isTrue(stated.bottom) ? "bottom" : "top"} ${stated.rank}${isTrue(stated.percent) ? "%" : ""}`;
  if (type === "aboveAverage") {
    const margin = Number(stated.stdDev) ? `${stated.stdDev} standard deviation(s) ` : "";
    const side = isTrue(stated.aboveAverage ?? "1") ? "above" : "below";
    return `the value is ${isTrue(stated.equalAverage) ? "at or " : ""}${margin}${side} the average`;
  }
  const formulas = childrenOf(rule).flatMap((each) =>
    each.name === "formula" || each.name === "f" ? textOf(each) : [],
  );
  if (type === "cellIs") return comparison(operator, formulas);
  return formulas[0] ?? `the rule ${stated.timePeriod ?? type} holds`;
}

/** `rest` is what follows a sheet's cells. Newer rules stand in an extension there, each with a style of its own. */
export const xlsxConditions = ({ conditionalStyles }: Workbook, rest: Element): ConditionalFormat[] =>
  findAll(rest, "conditionalFormatting").flatMap((group) =>
    childrenOf(group, "cfRule").map((rule) => {
      const style = child(rule, "dxf") ?? conditionalStyles[Number(rule.attributes.dxfId)];
      const ground = colourIn(child(child(child(style, "fill"), "patternFill"), "bgColor"));
      return {
        ranges: (group.attributes.sqref ?? textOf(child(group, "sqref"))).split(" "),
        condition: conditionOf(rule),
        font: { ...fontOf(child(style, "font")), ground },
        numberFormat: child(style, "numFmt")?.attributes.formatCode,
      };
    }),
  );
