import { forEachChild, type ParameterExpansionPart, type SyntaxNode, type Word, type WordPart } from "unbash";
import {
  BREAK,
  bestGuess,
  derivedFrom,
  EVERYTHING,
  GLOB,
  isCertain,
  SYNTAX,
  UNCERTAIN,
  UNKNOWN,
} from "./placeholders.ts";
import { countStep, lookUp, type Shell, type WalkContext } from "./shell-state.ts";

/** A process substitution expands to this, followed by a guess at what reading it gives. */
export const PIPE_FILE = "/dev/fd/63:";

const BRACES = /\uFDD5([^\uFDD5\uFDD7]*)\uFDD7/;
const TILDE = /(?<=^|^\w+=)\uFDD8([\w.+-]*)(?=\/|$)/;

/** The arguments that a word becomes. Commands inside it are judged on the way. */
export function expandWord(word: Word, shell: Shell, context: WalkContext): string[] {
  const fields = expandBraces(joinParts(word, shell, context, true), context).flatMap((text) => text.split(BREAK));
  const kept = /["']/.test(word.text) ? fields : fields.filter(Boolean);
  return kept.map((field) => finish(field, shell, context));
}

/** A word where the shell neither splits nor globs, as in an assignment. */
export function expandValue(word: Word, shell: Shell, context: WalkContext): string {
  return finish(joinParts(word, shell, context, false), shell, context);
}

/** Parts inside double quotes or a here-document. */
export function expandQuoted(parts: readonly WordPart[], shell: Shell, context: WalkContext): string {
  return parts.map((part) => (part.type === "Literal" ? part.value : expandPart(part, shell, context, false))).join("");
}

/** Judges the commands inside a node whose own value does not matter. */
export function visitWords(node: SyntaxNode, shell: Shell, context: WalkContext): void {
  countStep(context);
  forEachChild(node, (child) => {
    if (child.type === "Script") context.analysis.walk(child, [shell], context);
    else if (child.type === "Word") expandValue(child, shell, context);
    else visitWords(child, shell, context);
  });
}

/** Bash evaluates a variable's text as arithmetic, which can run commands, so only plain numbers are harmless. */
export function checkArithmetic(text: string, shell: Shell, context: WalkContext): void {
  const numbers = text.replace(/\$?\b([a-z_]\w*)|\$(\d)/gi, (_, name?: string, position?: string) =>
    /^-?\d+$/.test(lookUp(name ?? position ?? "", shell, context) ?? "") ? "0" : UNKNOWN,
  );
  if (/[^\d\s()+*/%<>=!&|^~?:,@-]|\+\+|--|<<=|>>=|(?<![<>=!])=(?!=)/.test(numbers.replace(/\$[#?$]/g, "0"))) {
    context.analysis.findings.opaque(text.trim(), "is arithmetic on values that cannot be known");
  }
}

function joinParts(word: Word, shell: Shell, context: WalkContext, split: boolean): string {
  const text = word.parts?.map((part) => expandPart(part, shell, context, split)).join("") ?? unquotedText(word.text);
  countStep(context, text.length);
  return text;
}

function unquotedText(text: string): string {
  return text.replace(/\\(.)|~/gs, (_, escaped?: string) => (escaped === "\n" ? "" : (escaped ?? SYNTAX["~"])));
}

/** The unquoted text inside braces, where the parser leaves commas, braces and wildcards as they are. */
function markSyntax(text: string): string {
  const mark = (sign: string): string => SYNTAX[sign as keyof typeof SYNTAX] ?? GLOB + sign;
  return text.replace(/\\(.)|[{,}~*?[]/gs, (sign, escaped?: string) => escaped ?? mark(sign));
}

function expandPart(part: WordPart, shell: Shell, context: WalkContext, split: boolean): string {
  const substitute = (value: string): string => {
    countStep(context, value.length);
    if (!split) return value;
    const fields = value.replace(/[ \t\n]+/g, BREAK).replace(/(?<!\uFDD2)[*?[]/g, `${GLOB}$&`);
    return isCertain(value) ? fields : fields.replace(/\uFDD4?$/, UNCERTAIN);
  };
  switch (part.type) {
    case "Literal":
      return unquotedText(part.text);
    case "SingleQuoted":
      return part.value;
    case "AnsiCQuoted":
      // A shell without this syntax ends the quote at `\'`, and so runs something else.
      if (part.text.slice(2, -1).includes("'")) context.analysis.findings.opaque(part.text, "differs between shells");
      return part.value.replace(/\0.*/s, "");
    case "DoubleQuoted":
    case "LocaleString":
      return expandQuoted(part.parts, shell, context);
    case "Glob":
      return (split ? GLOB : "") + (part.parts ? `[${expandQuoted(part.parts, shell, context)}]` : part.text);
    case "ExtendedGlob":
      visitWords(part, shell, context);
      return part.operator === "!" || part.pattern === "*" ? EVERYTHING : GLOB + UNKNOWN;
    case "BraceExpansion": {
      const inner = part.parts?.map((child) =>
        child.type === "Literal" ? markSyntax(child.text) : expandPart(child, shell, context, split),
      );
      return inner ? SYNTAX["{"] + inner.join("") + SYNTAX["}"] : markSyntax(part.text);
    }
    case "SimpleExpansion":
      return substitute(variable(part.text.slice(1), shell, context));
    case "ParameterExpansion":
      return substitute(expandParameter(part, shell, context));
    case "ArithmeticExpansion":
      visitWords(part, shell, context);
      checkArithmetic(part.text.replace(/^\$\[?|\]$/g, ""), shell, context);
      return UNKNOWN;
    case "CommandExpansion":
    case "ProcessSubstitution": {
      // The parser reads the text again at each level.
      countStep(context, part.text.length);
      if (!part.script) context.analysis.incomplete = true;
      if (/^\$\{/.test(part.text)) context.analysis.findings.opaque(part.text, "may change the shell's own state");
      const output = part.script ? context.analysis.walk(part.script, [shell], context).output.trimEnd() : UNKNOWN;
      return part.type === "CommandExpansion"
        ? substitute(output + UNCERTAIN)
        : PIPE_FILE + bestGuess(output) + UNKNOWN;
    }
  }
}

function variable(name: string, shell: Shell, context: WalkContext): string {
  if (name === "@" || name === "*") return shell.get("@") ?? UNKNOWN + UNCERTAIN;
  return lookUp(name, shell, context) ?? (name === "IFS" ? ` ${UNCERTAIN}` : UNKNOWN);
}

function expandParameter(part: ParameterExpansionPart, shell: Shell, context: WalkContext): string {
  const { operation, index, prefix, parameter } = part;
  const { findings } = context.analysis;
  countStep(context, part.text.length);
  const value = variable(parameter, shell, context) + (index ? UNCERTAIN : "");
  if (prefix === "!" || operation?.type === "Transform" || operation?.type === "Unknown") {
    findings.opaque(part.text, "may run what a variable holds");
  }
  const sums = operation?.type === "Slice" ? [index, operation.offset, operation.length] : [index];
  for (const sum of sums) if (sum) checkArithmetic(sum.text, shell, context);
  if (index) expandValue(index, shell, context);
  if (operation?.type === "Default") {
    const operand = expandValue(operation.operand, shell, context);
    if (operation.operator.endsWith("=")) findings.opaque(part.text, "sets a variable");
    if (operation.operator.endsWith("?")) return value;
    const replaced = operation.operator.endsWith("+") || ["", UNKNOWN].includes(bestGuess(value));
    return (replaced ? operand : value) + UNCERTAIN;
  }
  if (operation) visitWords(operation, shell, context);
  if (operation?.type === "Remove" && operation.operand.text === "/") return value + UNCERTAIN;
  return operation || prefix ? derivedFrom(value) + UNCERTAIN : value;
}

/** Innermost braces go first, which gives the shell's words, though some of them twice. */
function expandBraces(word: string, context: WalkContext): string[] {
  const done = new Set<string>();
  const pending = [word];
  for (let text = pending.pop(); text !== undefined; text = pending.pop()) {
    const match = BRACES.exec(text);
    if (!match) {
      done.add(text);
      continue;
    }
    for (const choice of braceChoices(match[1] ?? "").reverse()) {
      countStep(context, text.length);
      pending.push(text.slice(0, match.index) + choice + text.slice(match.index + match[0].length));
    }
  }
  // Words that came out alike were dropped, so their number is not known.
  return done.size === 1 && !done.has(word) ? [...done].map((text) => text + UNCERTAIN) : [...done];
}

function braceChoices(body: string): string[] {
  if (body.includes(SYNTAX[","])) return body.split(SYNTAX[","]);
  const numbers = /^(-?\d+)\.\.(-?\d+)(?:\.\.-?\d+)?$/.exec(body);
  if (numbers) return numbers.slice(1).map((end) => end + UNCERTAIN);
  if (!/^[a-z]\.\.[a-z](\.\.-?\d+)?$/i.test(body)) return [`{${body}}`];
  const [from, to] = [body.charCodeAt(0), body.charCodeAt(3)];
  return Array.from({ length: Math.abs(to - from) + 1 }, (_, step) =>
    String.fromCharCode(from + step * Math.sign(to - from)),
  );
}

function finish(field: string, shell: Shell, context: WalkContext): string {
  const folder = (user: string): string => {
    const name = user === "" ? "HOME" : user === "+" ? "PWD" : user === "-" ? "OLDPWD" : undefined;
    if (name) return variable(name, shell, context);
    // Another name may well be the owner's own.
    return (user === "root" ? "/root" : variable("HOME", shell, context)) + UNCERTAIN;
  };
  return field
    .replace(TILDE, (_, user: string) => folder(user))
    .replace(/[\uFDD5-\uFDD8]/g, (mark) => "{,}~".charAt(mark.charCodeAt(0) - 0xfdd5));
}
