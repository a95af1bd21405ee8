import type { Usage } from "../messages.ts";
import { CATALOGUE } from "./catalogue-data.ts";
import type { Reply } from "./wire.ts";

/** In US dollars for a million tokens. `cached` is for input read from the cache, and `written` for input put there. */
export interface Rates {
  input: number;
  output: number;
  cached: number;
  written?: number;
}

/** The whole of a request whose input is `above` a tier's number of tokens is billed at that tier. */
export interface Prices extends Rates {
  tiers?: (Rates & { above: number })[];
}

/** What is known of a model. A field that is not known is left out. */
export interface ModelFacts {
  /** As people call it. */
  name?: string;
  contextWindow?: number;
  maxOutputTokens?: number;
  vision?: boolean;
  prices?: Prices;
}

function ratesOf([input = 0, output = 0, cached, written]: number[]): Rates {
  return { input, output, cached: cached || input, ...(written && { written }) };
}

function pricesOf([usual = "", ...higher]: string[]): Prices {
  const tiers = higher.map((tier) => {
    const [above = 0, ...rates] = tier.split(" ").map(Number);
    return { above, ...ratesOf(rates) };
  });
  return { ...ratesOf(usual.split(" ").map(Number)), ...(tiers.length > 0 && { tiers }) };
}

/** What a reply cost: as its provider billed it, or else at these prices. */
export function priceOf(
  { input, output, cached }: Usage,
  billing: Reply["billing"],
  prices?: Prices,
): number | undefined {
  if (billing?.dollars !== undefined || !prices) return billing?.dollars;
  const rates = prices.tiers?.findLast(({ above }) => input > above) ?? prices;
  const written = billing?.written ?? 0;
  const plain = Math.max(0, input - cached - written);
  const read = plain * rates.input + cached * rates.cached + written * (rates.written ?? rates.input);
  return (read + output * rates.output) / 1e6;
}

/** Searching the text costs a start nothing, where parsing it would. */
function rowAfter(start: string): string[] | undefined {
  const at = CATALOGUE.indexOf(start);
  return at < 0 ? undefined : CATALOGUE.slice(at + start.length, CATALOGUE.indexOf("\n", at + 1)).split("|");
}

/**
 * What the catalogue says of a model at an address, or with none at its maker's. At an address that it does not list,
 * such as a gateway's, the price and whether pictures get through are not known.
 */
export function describeModel(model: string, baseUrl?: string): ModelFacts {
  const id = model.toLowerCase().replace(/^models\//, "");
  const bare = id.slice(id.lastIndexOf("/") + 1);
  const here = baseUrl ? rowAfter(`\n${id}|${URL.parse(baseUrl)?.host}|`) : rowAfter(`\n${id}|`)?.slice(1);
  const row = here ?? (rowAfter(`\n${bare}|`) ?? rowAfter(`/${bare}|`))?.slice(1);
  if (!row) return {};
  const [contextWindow, maxOutputTokens, vision] = row.map(Number);
  const prices = pricesOf(row.slice(4));
  return {
    name: row[3],
    contextWindow,
    maxOutputTokens,
    ...(here && { vision: vision === 1 }),
    ...(here && prices.input + prices.output > 0 && { prices }),
  };
}
