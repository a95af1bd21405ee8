import { type ConditionalFormat, comparison } from "./conditional-formats.ts";
import { excelFormula, fontOf, type Styles } from "./ods-cells.ts";
import { childrenOf, type Element, textOf } from "./tree.ts";

/** From `formula-is([.C2]="UK")`, `between(0,5)` or `>0`. */
function conditionOf(stated: string): string {
  const [, name, inside = ""] = /^([a-z-]+)\((.*)\)$/s.exec(stated) ?? [];
  if (name === "formula-is") return excelFormula(inside);
  // A comma separates the operands, while a function's arguments have semicolons.
  if (name) return comparison(name, (inside.match(/("[^"]*"|'[^']*'|[^,])+/g) ?? []).map(excelFormula));
  const [, sign, operand = ""] = /^([<>!=]+)(.*)$/s.exec(stated) ?? [];
  return sign ? comparison(sign, [excelFormula(operand)]) : `the rule ${stated} holds`;
}

/** A number style's own words around its fields, such as `£0.00`. */
function sectionOf(style: Element): string {
  const parts = childrenOf(style).filter(({ name }) => !/^(map|text-properties)$/.test(name));
  return parts
    .map((part) => {
      if (part.name !== "number")
        return part.name === "text" || part.children.length > 0 ? textOf(part) : `[${part.name}]`;
      const digits = (0).toFixed(Math.min(Math.abs(Number(part.attributes["decimal-places"])) || 0, 20));
      const factor = part.attributes["display-factor"];
      return factor ? `${digits}[divided by ${factor}]` : digits;
    })
    .join("");
}

/** The style itself is the last section, such as that for negative numbers, and it refers to the others. */
function numberFormatOf(style: Element, styles: Styles): string {
  const others = childrenOf(style, "map").flatMap(({ attributes }) => styles.get(attributes["apply-style-name"]) ?? []);
  return [...others, style].map(sectionOf).join(";");
}

/** `groups` are a sheet's `conditional-format` elements, which name a style as it is displayed. */
export function odsConditions(groups: Element[], styles: Styles): ConditionalFormat[] {
  if (groups.length === 0) return [];
  const names = new Map(styles.values().map(({ attributes }) => [attributes["display-name"], attributes.name]));
  return groups.flatMap((group) => {
    const cells = (group.attributes["target-range-address"] ?? "").replace(/('(?:[^']|'')*'|[^ :.']*)\./g, "");
    const rules = childrenOf(group).filter(({ name }) => name === "condition" || name === "date-is");
    return rules.map(({ attributes }) => {
      const displayed = attributes["apply-style-name"] ?? attributes.style ?? "";
      const name = names.get(displayed) ?? displayed;
      const format = styles.get(styles.get(name)?.attributes["data-style-name"] ?? "");
      return {
        ranges: cells.split(" ").map((range) => range.replace(/^(.+):\1$/, "$1")),
        condition: conditionOf(attributes.value ?? attributes.date ?? ""),
        font: fontOf(styles, name),
        numberFormat: format && numberFormatOf(format, styles),
      };
    });
  });
}
