import fs from "node:fs";
import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { ModelRequest } from "@lyra/agent-core";
import { fold } from "@lyra/platform";
import type { Places } from "../../../kernel/places.ts";
import { type Replay, replayOf } from "./model-view.ts";
import { withoutAttachments } from "./prompt.ts";
import { type Exchange, matchesOf } from "./results.ts";
import { type Call, patternsIn } from "./shortcuts.ts";

/** What a step may be, given what has happened since the person last spoke. */
export interface StepRules {
  /** The model meant to change something, and has only looked so far. */
  mustCall: boolean;
  /** To tell a model whose call has failed, before it concludes that what was named is missing. */
  facts: string[];
  /** Why an answer now may be a guess. The model is told so once, and may answer all the same. */
  doubt?: string;
  /** Gives a figure of an answer that no result holds. Absent while an answer may have any. */
  strayFigure?(answer: string): string | undefined;
  /** Gives the call to make, which may be another, or why this one is ruled out. */
  review(call: Call): (Call & { replay?: Replay }) | { refusal: string };
  /** What starts the names of the tools for the place that a call is about. */
  areaOf(call: Call): string;
}

/** The tools that work a figure out. */
export const COUNTING = ["total_table", "calculate"];

/** Tools that write what a file is to hold, which a small model invents if it has not seen the file. */
const REWRITES = ["write_file", "edit_file"];
const DELETES = /^(global_)?delete_(files|file_or_folder)$/;
const READ = "read_file";
const LIST = "list_directory";
const SHARED = "global_";
const MOST_FRUITLESS = 3;
const SEARCHED_CHARACTERS = 1000;
// Chinese has no spaces, so a name may also start where the script changes.
const WORDS = [/[\p{L}\p{N}_./-]*[\p{L}\p{N}]/gu, /[\w./-]*\w/g];

/** The words of a request that are files or folders. */
function namedIn(request: string, workspace: string): { name: string; isFile: boolean }[] {
  const words = new Set(WORDS.flatMap((word) => request.slice(0, SEARCHED_CHARACTERS).match(word) ?? []));
  return [...words]
    .filter((name) => !/^\/|\.\.\//.test(name) && fs.existsSync(path.resolve(workspace, name)))
    .map((name) => ({ name, isFile: !fs.existsSync(`${path.resolve(workspace, name)}/`) }));
}

/** Without the numbers of a list, and spelled alike: 1,204.50 as 1204.5. */
function figuresIn(text: string): number[] {
  const plain = text.replace(/^\s*\d+[.)] /gm, "").replace(/(?<=\d),(?=\d{3}\b)/g, "");
  return (plain.match(/\d+(?:\.\d+)?/g) ?? []).map(Number);
}

export function rulesFor({ turns, tools }: ModelRequest, places: Pick<Places, "workspace" | "storage">): StepRules {
  const { workspace, storage } = places;
  const asked = turns.findLastIndex(({ role }) => role === "user");
  const calls = turns.slice(asked).flatMap((turn) => (turn.role === "user" ? [] : turn.calls));
  const offered = (name: string): ModelRequest["tools"][number] | undefined => tools.find((tool) => tool.name === name);
  // Once something has changed, an earlier call may have a new result.
  const lastChange = calls.findLastIndex(({ ok, name }) => ok && offered(name)?.changes);
  const recent = calls.slice(Math.max(0, lastChange));

  const request = withoutAttachments(turns[asked]?.text ?? "");
  const named = namedIn(request, workspace);
  const source = /\bhttps?:\/\/\S+/i.exec(request)?.[0] ?? named[0]?.name;
  const isSame = (a: unknown, b: unknown): boolean =>
    path.resolve(workspace, String(a)) === path.resolve(workspace, String(b));

  // Only looks count: after a refused change, the model must be free to stop.
  const isFruitless = (call: Exchange): boolean =>
    !offered(call.name)?.changes && (call.ok ? matchesOf(call)?.length === 0 : call.result?.error_code !== "rejected");
  const hasSeenNothing = calls.length < MOST_FRUITLESS && calls.every(isFruitless);

  function isRepeat(call: Call): boolean {
    return recent.some(({ name, input, ok, isCut }) => {
      const wasReadWhole = name === READ && ok && input.path === call.input.path && !isCut;
      return isDeepStrictEqual({ name, input }, call) || (wasReadWhole && call.name.startsWith(READ));
    });
  }

  /** A small model that has deleted what was meant goes on to what is left. So the rest needs the request's word. */
  function goesTooFar({ name, input }: Call): boolean {
    if (!DELETES.test(name) || !calls.some((call) => call.ok && DELETES.test(call.name))) return false;
    const found = calls.flatMap((call) => matchesOf(call) ?? []);
    if (typeof input.path === "string" && found.some((match) => `${match}:`.startsWith(`${input.path}:`))) return false;
    const targets = name === "delete_files" ? patternsIn(String(input.pattern)) : [path.basename(String(input.path))];
    return targets.some((target) => {
      const words = target.split(/[*?]/).map((word) => fold(word).replace(/^[._ -]+|[._ -]+$/g, ""));
      return !words.some(Boolean) || words.some((word) => !fold(request).includes(word));
    });
  }

  function areaOf({ input }: Call): string {
    const name = String(input.folder ?? input.path);
    const isIn = (root: string): boolean => fs.existsSync(path.resolve(root, name));
    return offered(SHARED + LIST) && !isIn(workspace) && isIn(storage) ? SHARED : "";
  }

  /** The look that must come before a change, since the model would invent the old text or the files' names. */
  function lookBefore(call: Call): Call | undefined {
    const { name, input } = call;
    if (name.endsWith("_files") && typeof input.folder === "string" && offered(LIST)) {
      const isListed = calls.some((each) => each.name.endsWith(LIST) && isSame(each.input.path, input.folder));
      return isListed ? undefined : { name: areaOf(call) + LIST, input: { path: input.folder } };
    }
    if (!REWRITES.includes(name) || typeof input.path !== "string" || !offered(READ)) return undefined;
    const isSeen = calls.some((each) => each.name !== "append_file" && isSame(each.input.path, input.path));
    if (isSeen || !fs.existsSync(path.resolve(workspace, input.path))) return undefined;
    return { name: READ, input: { path: input.path } };
  }

  function strayFigure(answer: string): string | undefined {
    const texts = turns.flatMap((turn) => [
      turn.text,
      ...(turn.role === "user" ? [] : turn.calls.map((call) => call.text)),
    ]);
    const known = new Set(figuresIn(texts.join("\n")));
    return figuresIn(answer)
      .find((figure) => !known.has(figure))
      ?.toString();
  }

  const mayCount =
    lastChange < 0 &&
    calls.some(({ ok }) => ok) &&
    COUNTING.every((name) => offered(name) && !calls.some((call) => call.name === name));
  return {
    mustCall: replayOf(turns.at(-1)).isPutOff === true && calls.at(-1)?.ok === true,
    facts:
      calls.at(-1)?.ok === false
        ? named.map(({ name, isFile }) => `The ${isFile ? "file" : "folder"} ${name} exists.`)
        : [],
    doubt:
      source && hasSeenNothing ? `You have not seen ${source}. If my request needs it, use a tool first.` : undefined,
    strayFigure: mayCount ? strayFigure : undefined,
    areaOf,
    review(call) {
      if (isRepeat(call)) return { refusal: "" };
      if (goesTooFar(call)) return { refusal: "Nothing more will be deleted. Tell me what was." };
      const look = lookBefore(call);
      return look ? { ...look, replay: { thought: "I must look before I change anything.", isPutOff: true } } : call;
    },
  };
}
