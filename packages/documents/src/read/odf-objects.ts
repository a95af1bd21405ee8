// What an OpenDocument text or slide holds besides words: formulas, charts and the fields of forms.
import { checkBox, EMPTY_FIELD, joinBlocks, mathml, oneLine, table } from "@lyra/platform/markdown";
import { childrenOf, type Element, findAll, textOf } from "./tree.ts";

export function equationText(node: Element | string): string {
  if (typeof node === "string") return oneLine(node);
  const parts = node.children.filter((each) => typeof each !== "string" || each.trim());
  return mathml(node.name, node.attributes, parts.map(equationText));
}

/** A chart as its titles and the table that it draws. */
export function chartText(chart: Element): string {
  const titles = findAll(chart, "title", "subtitle").map((title) => oneLine(textOf(title)));
  const cellText = (cell: Element): string => {
    const value = Number(cell.attributes.value ?? Number.NaN);
    const words = childrenOf(cell, "p").map(textOf).join(" ");
    return Number.isFinite(value) ? String(Number(value.toPrecision(15))) : words === "NaN" ? "" : words;
  };
  const rows = findAll(chart, "table-row").map((row) => childrenOf(row).map(cellText));
  return joinBlocks([`[Chart${titles.length > 0 ? `: ${titles.join("; ")}` : ""}]`, table(rows)]);
}

/** What a form's control shows. */
export function controlText(control: Element): string {
  const { name, attributes } = control;
  const label = attributes.label ?? "";
  const stated = (what: string): string | undefined => attributes[`current-${what}`] ?? attributes[what];
  if (name === "checkbox") return `${checkBox(stated("state") === "checked")} ${label}`.trim();
  if (name === "radio") return `${checkBox(stated("selected") === "true")} ${label}`.trim();
  if (/^(button|fixed-text|frame|hidden|password|image.*)$/.test(name)) return label;
  const options = childrenOf(control, "option");
  const chosen = ["current-selected", "selected"]
    .map((state) => options.filter((option) => option.attributes[state] === "true"))
    .find((each) => each.length > 0);
  const value = chosen?.map((option) => option.attributes.label).join(", ") ?? stated("value");
  return value?.trim() ? `[Field: ${oneLine(value)}]` : `[${EMPTY_FIELD}]`;
}

/** What a check box or a drop-down list that came from Word shows. */
export function fieldmarkText(mark: Element): string {
  const values = (name: string): string[] =>
    childrenOf(mark, "param").flatMap(({ attributes }) => (attributes.name === name ? (attributes.value ?? "") : []));
  const type = mark.attributes.type ?? "";
  if (type.endsWith("FORMCHECKBOX")) return checkBox(values("Checkbox_Checked")[0] === "true");
  if (!type.endsWith("FORMDROPDOWN")) return "";
  return values("Dropdown_ListEntry")[Number(values("Dropdown_Selected")[0] ?? 0)]?.trim() || `[${EMPTY_FIELD}]`;
}
