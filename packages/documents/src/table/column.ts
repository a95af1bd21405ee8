// What a column's text stands for. One value can settle how all the others are read, so all are seen first.
import { clip } from "@lyra/platform";
import { dateIn, isId, numberIn } from "./typed-text.ts";

const REMEMBERED = 5000;

export const NAMES_DATES = /\b(date|datum)\b|日期/i;

export type TableValue = string | number | boolean | null;
export type Decimal = "dot" | "comma";

/** How many values can be read only the first way, how many only the second, and one that reads two ways. */
interface Votes {
  count: number;
  only: [number, number];
  twoWays?: string;
}

function vote<Reading>(votes: Votes, text: string, first?: Reading, second?: Reading): void {
  votes.count++;
  if (second === undefined) votes.only[0]++;
  else if (first === undefined) votes.only[1]++;
  else if (first !== second) votes.twoWays ??= text;
}

/** Which way the values that read two ways go, if the others tell. */
const winner = ({ only: [first, second] }: Votes): 0 | 1 | undefined =>
  first > 0 === second > 0 ? undefined : first > 0 ? 0 : 1;

export interface Converter {
  convert(text: string): TableValue;
  note?: string;
}

export class Column {
  private readonly numbers: Votes = { count: 0, only: [0, 0] };
  private readonly dates: Votes = { count: 0, only: [0, 0] };
  private readonly units = new Set<string>();
  /** Dates repeat, and take long to parse. */
  private readonly votesOf = new Map<string, Votes>();
  /** The first text that is no number and no date. */
  private stray?: string;
  /** Cells of a workbook that are numbers already. */
  storedNumbers = 0;
  private texts = 0;
  private truths = 0;
  /** The first date whose century is a guess. */
  private shortYear?: string;
  private hasId = false;

  see(text: string): void {
    this.texts++;
    const known = this.votesOf.get(text);
    if (known) known.count++;
    else this.classify(text);
  }

  private classify(text: string): void {
    if (!/[\d０-９]/.test(text)) {
      this.stray ??= text;
      if (text.length < 6 && /^(true|false)$/i.test(text)) this.truths++;
      return;
    }
    const number = numberIn(text);
    if (number) {
      vote(this.numbers, text, number.dot, number.comma);
      if (number.unit) this.units.add(number.unit);
    } else if (isId(text)) this.hasId = true;
    else {
      const date = dateIn(text);
      if (!date) {
        this.stray ??= text;
        return;
      }
      if (!/\d{4}/.test(text) && /^20[3-6]/.test(date.dayFirst ?? date.monthFirst ?? "")) this.shortYear ??= text;
      vote(this.dates, text, date.dayFirst, date.monthFirst);
      if (this.votesOf.size < REMEMBERED) this.votesOf.set(text, this.dates);
    }
  }

  private get isNumeric(): boolean {
    return !this.hasId && this.numbers.count > 0 && this.numbers.count * 2 >= this.texts;
  }

  /** The decimal mark, if its values show it. */
  get decimal(): Decimal | undefined {
    const way = this.isNumeric ? winner(this.numbers) : undefined;
    return way === undefined ? undefined : way === 0 ? "dot" : "comma";
  }

  /** What would make a sum or a sort of the column wrong. */
  warning(name: string): string | undefined {
    const numbers = this.storedNumbers + (this.isNumeric ? this.numbers.count : 0);
    const typed = Math.max(numbers, this.dates.count);
    if (this.stray !== undefined && typed * 2 >= this.texts + this.storedNumbers)
      return `${name} also holds text, such as "${clip(this.stray, 40)}".`;
    const isNamedAsDate = NAMES_DATES.test(name);
    return numbers > 0 && isNamedAsDate ? `${name} holds numbers, not dates. Excel's 46089 is 2026-03-08.` : undefined;
  }

  /** `decimal` is the mark that the rest of the table has, if that is known. */
  converter(name: string, decimal?: Decimal): Converter {
    const asText = (why?: string): Converter => ({
      convert: (text) => text,
      note: why && `${name} stays text: ${why}.`,
    });
    if (this.truths > 0 && this.truths === this.texts) return { convert: (text) => /^t/i.test(text) };
    if (this.isNumeric) {
      const { twoWays, only } = this.numbers;
      const [unit, other] = this.units;
      if (other) return asText(`it has amounts in both ${unit} and ${other}`);
      const mark = this.decimal ?? (only[0] > 0 ? undefined : decimal);
      if (twoWays && !mark) return asText(`in ${twoWays} the mark could be for decimals or for thousands`);
      const convert = (text: string): TableValue => {
        const number = numberIn(text);
        return number?.[mark ?? "dot"] ?? number?.dot ?? number?.comma ?? text;
      };
      return { convert, note: unit && unit !== "%" ? `${name} is in ${unit}.` : undefined };
    }
    if (this.dates.count === 0 || this.dates.count * 2 < this.texts) return asText();
    const order = winner(this.dates);
    const { twoWays } = this.dates;
    if (twoWays && order === undefined) return asText(`in ${twoWays} the day or the month could come first`);
    return {
      note: this.shortYear && `${name} has years of two digits, as in ${this.shortYear}, taken as 1969 to 2068.`,
      convert(text) {
        const date = dateIn(text);
        return (order === 1 ? date?.monthFirst : date?.dayFirst) ?? date?.monthFirst ?? text;
      },
    };
  }
}
