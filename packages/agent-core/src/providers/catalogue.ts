import { CATALOGUE } from "./catalogue-data.ts";

/** What is known of a model. A field that is not known is left out. */
export interface ModelFacts {
  /** As people call it. */
  name?: string;
  contextWindow?: number;
  maxOutputTokens?: number;
  vision?: boolean;
  /** In US dollars for a million tokens, at the provider's lowest tier. `cached` is for input read from its cache. */
  prices?: { input: number; output: number; cached: number };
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
  const [contextWindow, maxOutputTokens, vision, input = 0, output = 0, cached] = row.map(Number);
  return {
    name: row[6],
    contextWindow,
    maxOutputTokens,
    ...(here && { vision: vision === 1 }),
    ...(here && input + output > 0 && { prices: { input, output, cached: cached || input } }),
  };
}
