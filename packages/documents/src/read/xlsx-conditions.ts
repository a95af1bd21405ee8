import { type ConditionalFormat, comparison } from "./conditional-formats.ts";
import { child, childrenOf, type Element, findAll, textOf } from "./tree.ts";
import { colourIn, fontOf, type Workbook } from "./xlsx-workbook.ts";

function conditionOf(rule: Element): string {
  const { type = "", operator = "" } = rule.attributes;
  const formulas = childrenOf(rule).flatMap((each) =>
    each.name === "formula" || each.name === "f" ? textOf(each) : [],
  );
  if (type === "cellIs") return comparison(operator, formulas);
  return formulas[0] ?? `the rule ${type} holds`;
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
