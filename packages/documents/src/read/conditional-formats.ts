// Rules that change a cell's look by a condition. They are not worked out, so those that can change what a cell says
// are named below its sheet.
import { blending, oneLine } from "@lyra/platform/markdown";
import type { Font } from "./cell.ts";

export interface ConditionalFormat {
  ranges: string[];
  /** In words or as a formula, which is written for the first cell. */
  condition: string;
  font: Font;
  numberFormat?: string;
}

export const CONDITIONS_LABEL = "Conditional format, not applied to the rows";

// Copying and pasting splits one rule into thousands, which would bury the rest of the workbook.
const MOST_RULES = 40;
const MOST_RANGES = 10;

const COMPARISONS = new Map(
  Object.entries({
    equal: "=",
    notEqual: "<>",
    greaterThan: ">",
    lessThan: "<",
    greaterThanOrEqual: ">=",
    lessThanOrEqual: "<=",
    notBetween: "not between",
  }),
);

/** `operator` is as xlsx names it. */
export const comparison = (operator: string, operands: string[]): string =>
  `the value is ${COMPARISONS.get(operator) ?? operator} ${operands.join(" and ")}`;

/** One clause for each rule that does more than colour its cells. */
export const conditionalFormatTexts = (rules: ConditionalFormat[] = []): string[] =>
  rules.flatMap(({ ranges, condition, font, numberFormat }) => {
    const unseen = blending(font.colour, font.ground);
    const effects = [
      font.struck && "struck out",
      numberFormat && `shown as ${numberFormat}`,
      unseen && (unseen.hidden ? "hidden" : "in white text"),
    ].filter(Boolean);
    if (effects.length === 0) return [];
    const more = ranges.length > MOST_RANGES ? ` and ${ranges.length - MOST_RANGES} more` : "";
    return oneLine(`${ranges.slice(0, MOST_RANGES).join(", ")}${more} is ${effects.join(" and ")} where ${condition}`);
  });

/** The lines below a sheet. */
export function conditionalFormatLines(rules?: ConditionalFormat[]): string[] {
  const texts = conditionalFormatTexts(rules);
  const rest = texts.length > MOST_RULES ? [`${texts.length - MOST_RULES} more, which are not listed`] : [];
  return [...texts.slice(0, MOST_RULES), ...rest].map((text) => `- ${CONDITIONS_LABEL}: ${text}`);
}
