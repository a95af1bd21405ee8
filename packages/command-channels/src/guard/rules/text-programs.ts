import { optionsIn, type ParsedArguments } from "../options.ts";
import { hasPlaceholders } from "../placeholders.ts";

// Implementations disagree on whether a delimiter inside brackets ends a pattern, so none may stand there.
const pattern = (end: string): string =>
  String.raw`(?:\\.|\[(?:\^|(?!\^))(?:\]|(?!\]))(?:\[:\w+:\]|(?!${end}|\[[:.=])[^\]\n])*\]|(?!${end})[^\\\[\n])*`;
const replacement = (end: string): string => String.raw`(?:\\[^]|(?!${end})[^\\\n])*`;
const ADDRESS = String.raw`(?:\d+(?:~\d+)?|[+~]\d+|\$|/${pattern("/")}/I?)`;
const SED_COMMAND = new RegExp(
  String.raw`[\s;]*(?:${ADDRESS}(?: *, *${ADDRESS})?)?[ !]*(?:` +
    [
      String.raw`s([^\w\s\\\[\]^:]|[:_])${pattern("\\1")}\1${replacement("\\1")}\1[gpiImM\d]*(?=[\s;}]|$)`,
      `y/${replacement("/")}/${replacement("/")}/`,
      String.raw`[{}]|[pPdDnNgGhHxz=]|[qQl] *\d*`,
      String.raw`[:btT] *\w*(?=[;\n]|$)`,
      String.raw`[aic][^\n]*$|$`,
    ].join("|") +
    ")",
  "gy",
);
const MAX_SCRIPT_LENGTH = 4096;

/** Whether every command of a `sed` script is one that only prints: none of `w`, `e`, `r` or `s///w`. */
export function sedOnlyPrints(parsed: ParsedArguments): boolean {
  const given = optionsIn(parsed, "-e --expression").map(({ value = "" }) => value);
  const scripts = given.length > 0 ? given : parsed.operands.slice(0, 1);
  return scripts.every(
    (script) =>
      script.length <= MAX_SCRIPT_LENGTH && !hasPlaceholders(script) && script.replace(SED_COMMAND, "") === "",
  );
}

/** Whether an `awk` program has no way to run a command, write a file or open a connection. */
export function awkOnlyPrints({ operands }: ParsedArguments): boolean {
  const [program = ""] = operands;
  if (program.length > MAX_SCRIPT_LENGTH || hasPlaceholders(program) || operands.some((word) => word.includes("/inet")))
    return false;
  const code = program.replace(/\\\r?\n/g, "");
  if (/system|getline|extension|ARGV|SYMTAB|@\s*[a-z_]/i.test(code)) return false;
  // Strings can be told apart for sure only where there is no pattern or comment to hide a quote in.
  const bare = /[/#]/.test(code.replace(/"(\\.|[^"\\\n])*"/g, "")) ? code : code.replace(/"(\\.|[^"\\\n])*"/g, "");
  // `>` and `|` redirect only within a print statement.
  const start = bare.indexOf("print");
  if (start < 0) return true;
  const statements = bare === code && /["/#]/.test(code) ? [bare.slice(start)] : (bare.match(/print[^;}]*/g) ?? []);
  return !statements.some((statement) => /[>|]/.test(statement.replaceAll("||", "")));
}
