import { expect, test } from "vitest";
import { defineCommand } from "./command.ts";
import { parseCommandLine, splitCommand, wantsHelp } from "./command-line.ts";
import { approvalFlags, jsonFlag } from "./flags.ts";

const action = (usage: string) => ({ usage, about: "", run: async () => {} });
const command = defineCommand({
  flags: { ...jsonFlag, ...approvalFlags, tag: { value: "TAG", multiple: true, about: "" } },
  actions: ["[list]", "add ID [URL]", "remove ID..."].map(action),
});

function parse(...args: string[]) {
  const { action, ...line } = parseCommandLine("lyra x", command, args);
  return { usage: action.usage, ...line };
}

test("picks the action, and takes flags anywhere before a double dash", () => {
  expect(parse()).toEqual({ usage: "[list]", args: [], flags: {} });
  expect(parse("--tag=a", "add", "-y", "nas", "--tag", "b", "--", "--json")).toEqual({
    usage: "add ID [URL]",
    args: ["nas", "--json"],
    flags: { tag: ["a", "b"], yes: true },
  });
  expect(parse("remove", "a", "b", "-").args).toEqual(["a", "b", "-"]);
});

test.for([
  [["--jsno"], '"lyra x" has no flag --jsno. Did you mean "--json"?'],
  [["-json"], 'Did you mean "--json"?'],
  [["--constructor"], 'See "lyra x --help".'],
  [["add", "- buy milk"], 'Put "--" before text that starts with a dash.'],
  [["--yes=false"], "--yes takes no value."],
  [["--approve"], "--approve needs a value: --approve sensitive|changes|destructive"],
  [["--tag", "--json"], "--tag needs a value"],
  [["--approve", "all"], '--approve cannot be "all". Use one of sensitive, changes, destructive.'],
  [["remvoe", "a"], '"lyra x" cannot "remvoe". Did you mean "remove"?'],
  [["add"], "ID is missing. Usage: lyra x add ID [URL]"],
  [["add", "a", "b", "c"], '"c" is one argument too many.'],
] as const)("refuses %j", ([args, message]) => {
  expect(() => parse(...args)).toThrow(message);
});

test("finds the command after flags and their values", () => {
  expect(splitCommand(["--workspace", "tools", "run", "hi"])).toEqual({
    name: "run",
    rest: ["--workspace", "tools", "hi"],
  });
});

test("only a flag asks for help", () => {
  const asks = [["-h"], ["add", "--help"], ["--", "--help"], ["- the list"]].map((args) => wantsHelp(args, {}));
  expect(asks).toEqual([true, true, false, false]);
});
