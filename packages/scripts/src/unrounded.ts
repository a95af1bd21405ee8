const LONG_FRACTION = /(?<![\d.])\d+\.\d{8,}(?![\de])/g;
/** What is left of a balance that should be zero, such as 5.551115123125783e-17. */
const RESIDUE = /(?<![\d.])\d\.\d{12,}e-1[0-7](?!\d)/;

/**
 * The first number in `text` that misses a whole count of cents by a hair, as a sum of binary fractions does. It may
 * be meant all the same, so it is only ever pointed out.
 */
export function findUnrounded(text: string): string | undefined {
  for (const [figure] of text.matchAll(LONG_FRACTION)) {
    const value = Number(figure);
    const cents = Math.round(value * 100);
    const miss = Math.abs(value - cents / 100);
    if (cents > 0 && miss > 0 && miss < Math.min(1e-11 * Math.max(value, 100), 1e-5)) return figure;
  }
  return RESIDUE.exec(text)?.[0];
}
