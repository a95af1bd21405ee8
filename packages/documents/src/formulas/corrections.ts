// Where the engine and Excel differ about a single value, text that makes the engine give Excel's result, or else an
// error that counts as no result.

const NO_RESULT = "#NUM!";
const NUMBER_FORMAT = /^[$€£¥]?(?:#,##|#*)0+(?:\.(0+))?(%?)$/;
const DATE_FORMAT = /^(?:yyyy|yy|m{1,4}|d{1,4}|hh?|\[h\]|ss|am\/pm|[-/.,: ])+$/i;

/** `body` gets a name for the value, which is calculated once. */
export const withValue = (value: string, body: (name: string) => string): string =>
  `LET(_xlpm.given_,${value},${body("_xlpm.given_")})`;

/** Excel makes text of a number's first 15 digits, and the engine of all 17. They also differ on exponents. */
export const asShown = (value: string): string =>
  withValue(value, (x) => {
    const short = `IF(OR(ABS(${x})<1E-8,ABS(${x})>=1E15),${NO_RESULT},ROUND(${x},14-INT(LOG10(ABS(${x})))))`;
    return `IF(ISNUMBER(${x}),IF(${x}=0,0,${short}),${x})`;
  });

/** Excel rounds the decimal number that it shows, so 1.005 goes up, though the binary one is a little less. */
export const rounded = (name: string, value: string, digits: string): string =>
  `IF(TRUE,${name}(IF(TRUE,${value})*10^(${digits}),0)/10^(${digits}))`;

/** Excel takes the nearest second, and the engine the one before, so that 17:00 may fall in hour 16. */
export const atNearestSecond = (time: string): string =>
  withValue(time, (x) => `IF(ISNUMBER(${x}),(ROUND(${x}*86400,0)+0.1)/86400,${x})`);

/** TEXT, for the formats that the engine gets right once the number is rounded for it. */
export function formatted(value: string, quotedFormat: string): string | undefined {
  const format = /^\s*"([^"]*)"\s*$/.exec(quotedFormat)?.[1] ?? "";
  const [isNumber, decimals = "", percent] = NUMBER_FORMAT.exec(format) ?? [];
  if (!isNumber && !DATE_FORMAT.test(format)) return undefined;
  const digits = String(decimals.length + (percent ? 2 : 0));
  const code = format.toLowerCase().replace("am/pm", "AM/PM");
  return withValue(value, (x) => {
    const number = isNumber ? rounded("ROUND", x, digits) : atNearestSecond(x);
    return `IF(ISTEXT(${x}),IF(${x}="","",${NO_RESULT}),TEXT(${number},"${code}"))`;
  });
}

/** `call` of IFERROR or its kin, for no error but #DIV/0!, #REF! and #N/A. Another may be for what the engine lacks. */
export const catchingSureErrors = (value: string, call: (name: string) => string): string =>
  withValue(value, (x) => {
    const isSure = [2, 4, 7].map((type) => `ERROR.TYPE(${x})=${type}`);
    return `IF(IF(ISERROR(${x}),OR(${isSure}),TRUE),${call(x)},${NO_RESULT})`;
  });

/** Excel gives 0 where a last addition leaves only the error of binary fractions, as 0.1+0.2-0.3 does. */
export const withoutResidue = (sum: string, lastTerm: string): string =>
  withValue(sum, (x) => `IF(IFERROR(ABS(${x}/IF(TRUE,${lastTerm}))*2^49<1,FALSE),0,${x})`);
