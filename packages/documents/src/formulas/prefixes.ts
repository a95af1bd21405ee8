// A file spells what is newer than Excel 2007 with prefixes. Without them Excel shows #NAME?, or offers a repair.
import { functionName, spelled, type Token, tokensOf } from "./syntax.ts";

const NEWER = new Set(
  `ACOT ACOTH AGGREGATE ANCHORARRAY ARABIC ARRAYTOTEXT BASE BITAND BITLSHIFT BITOR BITRSHIFT BITXOR BYCOL BYROW
  CHOOSECOLS CHOOSEROWS COMBINA CONCAT COT COTH CSC CSCH DAYS DECIMAL DETECTLANGUAGE DROP ENCODEURL EXPAND FILTERXML
  FORMULATEXT GAMMA GAUSS GROUPBY HSTACK IFNA IFS IMCOSH IMCOT IMCSC IMCSCH IMSEC IMSECH IMSINH IMTAN ISFORMULA
  ISOMITTED ISOWEEKNUM LAMBDA LET MAKEARRAY MAP MAXIFS MINIFS MUNIT NUMBERVALUE PDURATION PERCENTOF PERMUTATIONA PHI
  PIVOTBY QUERYSTRING RANDARRAY REDUCE REGEXEXTRACT REGEXREPLACE REGEXTEST RRI SCAN SEC SECH SEQUENCE SHEET SHEETS
  SINGLE SORTBY STOCKHISTORY SWITCH TAKE TEXTAFTER TEXTBEFORE TEXTJOIN TEXTSPLIT TOCOL TOROW TRANSLATE TRIMRANGE
  UNICHAR UNICODE UNIQUE VALUETOTEXT VSTACK WRAPCOLS WRAPROWS XLOOKUP XMATCH XOR`.split(/\s+/),
);
// Every other name with a dot, such as NORM.DIST, is newer.
const BARE_WITH_DOT = /^(ERROR\.TYPE|(ISO|ECMA)\.CEILING|(NETWORKDAYS|WORKDAY)\.INTL)$/;

function prefixOf(name: string): string {
  if (name === "FILTER" || name === "SORT") return "_xlfn._xlws.";
  return NEWER.has(name) || (name.includes(".") && !BARE_WITH_DOT.test(name)) ? "_xlfn." : "";
}

/** The names, in capitals, that LET and LAMBDA declare. */
function variablesOf(tokens: Token[]): Set<string> {
  const variables = new Set<string>();
  const open: { name: string; place: number }[] = [];
  tokens.forEach(({ kind, text }, at) => {
    const call = open.at(-1);
    const declares = call?.name === "LAMBDA" || (call?.name === "LET" && call.place % 2 === 0);
    if (kind === "call") open.push({ name: functionName(text), place: 0 });
    else if (text === ")") open.pop();
    else if (text === "," && call) call.place++;
    else if (kind === "name" && declares && tokens[at + 1]?.text === ",") variables.add(text.toUpperCase());
  });
  return variables;
}

export function withPrefixes(formula: string): string {
  const tokens = tokensOf(formula);
  const variables = variablesOf(tokens.filter(({ text }) => text.trim()));
  const variable = (text: string): string => (/^_xlpm\./i.test(text) ? text : `_xlpm.${text}`);
  const spills = (at: number): boolean => tokens[at]?.kind === "range" && tokens[at + 1]?.text === "#";
  return tokens
    .map((token, at) => {
      const { kind, text } = token;
      if (spills(at)) return `_xlfn.ANCHORARRAY(${spelled(token)}`;
      if (spills(at - 1)) return ")";
      if (kind === "name" && !token.sheet && variables.has(text.toUpperCase())) return variable(text);
      if (kind !== "call" || token.sheet) return spelled(token);
      const name = functionName(text);
      return variables.has(name) ? variable(text) : `${prefixOf(name)}${name}(`;
    })
    .join("");
}
