import { describeCall } from "./launch.ts";
import { startsUnknown } from "./options.ts";
import { EVERYTHING, GLOB, hasPlaceholders, UNKNOWN } from "./placeholders.ts";
import { isListed } from "./rules/rule.ts";
import { CWD, countStep, type Invocation, withValues } from "./shell-state.ts";

const NAME_TESTS = "-name -iname -path -ipath -wholename -iwholename -regex -iregex";
const TESTS = "-empty -false -nouser -nogroup -executable -quit";
const VALUE_TESTS = `${NAME_TESTS} -lname -ilname -amin -atime -anewer -Bmin -Btime -cmin -ctime -cnewer -mmin -mtime
  -newer -used -size -perm -user -uid -group -gid -inum -links -samefile -fstype -context -flags -type -xtype`;
/** These leave no file out, or hardly any. */
const SETTINGS = `-print -print0 -ls -prune -true -readable -writable -depth -d -xdev -mount -follow -daystart -noleaf
  -warn -nowarn -ignore_readdir_race -a -and -help --help -version --version`;
const VALUE_SETTINGS = "-maxdepth -mindepth -regextype -printf";

/** Judges `find` and what it runs. Returns a guess at the paths that it prints. */
export function classifyFind(call: Invocation, judge: (call: Invocation) => string): string {
  const { args, uncertain, shell, context } = call;
  const { findings } = context.analysis;
  const { text, certain } = describeCall(call);
  const from = args.findIndex((word) => !/^-([HLPEXsx]+|O\d|-)$/.test(word));
  const rest = from < 0 ? [] : args.slice(from);
  const count = rest.findIndex((word) => /^(-.|[(!]$)/.test(word));
  const starts = rest.splice(0, count < 0 ? rest.length : count);
  if (uncertain || starts.some(startsUnknown)) findings.opaque(text, "has arguments that cannot be known");

  // For each open bracket: whether the tests so far leave files out, and whether every earlier `-o` branch did.
  let group = { narrowed: false, branches: true, inherited: false };
  const groups: (typeof group)[] = [];
  const shallow = rest.some((word, index) => word === "-maxdepth" && rest[index + 1] === "0");
  const found = (): string[] =>
    (starts.length > 0 ? starts : ["."]).map((start) =>
      shallow ? start : `${start}/${group.narrowed ? GLOB + UNKNOWN : EVERYTHING}`,
    );
  const run = ([program = "", ...words]: string[], elsewhere: boolean): void => {
    findings.command(text);
    const place = elsewhere ? withValues(shell, [[CWD, UNKNOWN]], context) : shell;
    for (const path of found()) {
      countStep(context, words.join("").length);
      const fill = (word: string): string => word.replaceAll("{}", () => path);
      judge({
        ...call,
        program: fill(program),
        args: words.map(fill),
        shell: place,
        context: { ...context, bulk: true },
      });
    }
  };

  for (let index = 0; index < rest.length; index++) {
    const word = rest[index] ?? "";
    const negated = rest[index - 1] === "!" || rest[index - 1] === "-not";
    if (word === "(") {
      groups.push(group);
      group = { narrowed: group.narrowed, branches: true, inherited: group.narrowed };
    } else if (word === ")") {
      group = { ...(groups.pop() ?? group), narrowed: group.narrowed && group.branches };
    } else if (word === "-o" || word === "-or" || word === ",") {
      group = { ...group, narrowed: group.inherited, branches: group.branches && group.narrowed };
    } else if (word === "-delete") {
      run(["rm", "-r", "{}"], false);
    } else if (/^-(exec|ok)(dir)?$/.test(word)) {
      let end = index + 1;
      while (end < rest.length && rest[end] !== ";" && !(rest[end] === "+" && rest[end - 1] === "{}")) end++;
      const words = rest.slice(index + 1, end);
      // An unknown word could be the `;` that ends the command, with more actions after it.
      if (words.slice(0, -1).some(startsUnknown)) findings.opaque(text, "has arguments that cannot be known");
      run(words, word.endsWith("dir") && !words.includes("{}"));
      group.narrowed ||= /^([ef]?grep|test|\[|cmp)$/.test(words[0] ?? "");
      index = end;
    } else if (isListed(word, VALUE_TESTS) || /^-newer[aBcm][aBcmt]$/.test(word)) {
      const value = rest[++index] ?? "";
      group.narrowed ||= narrows(word, value, negated);
    } else if (isListed(word, TESTS)) {
      group.narrowed ||= !negated;
    } else if (isListed(word, VALUE_SETTINGS)) {
      index++;
    } else if (/^-f(print[0f]?|ls)$/.test(word)) {
      judge({ ...call, program: "tee", args: [rest[++index] ?? ""] });
      findings.opaque(text, "writes a file");
    } else if (!isListed(word, `${SETTINGS} ! -not`) && (word.startsWith("-") || hasPlaceholders(word.charAt(0)))) {
      findings.opaque(text, "has an option that is not known to only read");
    }
  }
  findings.command(text, certain && call.program === "find" ? "find" : undefined);
  return `${found().join("\n")}\n`;
}

/** Whether a test picks out some files, as opposed to all, or all but a few. */
function narrows(test: string, value: string, negated: boolean): boolean {
  if (test === "-type" || test === "-xtype") return !negated && !/[fd]/.test(value);
  if (!isListed(test, NAME_TESTS)) return true;
  const everything = test.endsWith("regex") ? /^\.[*+]$/ : /^(\.?\/|\?)?\*+$/;
  return !negated && !everything.test(value.replaceAll(GLOB, ""));
}
