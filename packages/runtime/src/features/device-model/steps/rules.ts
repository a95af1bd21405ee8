import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import { fold } from "@lyra/platform";
import type { Job } from "./job.ts";
import { replayOf } from "./model-view.ts";
import { mentions } from "./named.ts";
import { type Exchange, matchesOf } from "./results.ts";
import { type Call, shortcutNamed } from "./shortcuts.ts";
import { LIST, NEEDS_PATH, SHARED, type Situation } from "./situation.ts";
import type { Resolved } from "./whole-job.ts";

/** What a step may be, given what has happened since the person last spoke. */
export interface StepRules {
  /** The model meant to change something, and has only looked so far. */
  mustCall: boolean;
  /** What the request names. Told at the start, and after a failure, which the model takes to mean that it is missing. */
  facts: string[];
  /** Why an answer now may be a guess, or come too soon. The model is told so once, and may answer all the same. */
  doubt?: string;
  /** The request was for a change, and none has been made. */
  isUndone: boolean;
  /** The tools that could still work out a figure of this answer that no result holds. */
  toolsForFigures?(answer: string): string[];
  /** Gives the call to make, which may be another, or why this one is ruled out. */
  review(call: Call): Resolved;
}

const COUNTING = ["total_table", "calculate"];
/** Tools that write what a file is to hold, which a small model invents if it has not seen the file. */
const REWRITES = ["write_file", "edit_file"];
const DELETES = /^(global_)?delete_(files|file_or_folder)$/;
const READ = "read_file";
const MOST_FRUITLESS = 3;

/** Without the numbers of a list, and spelled alike: 1,204.50 as 1204.5. */
function figuresIn(text: string): number[] {
  const plain = text.replace(/^\s*\d+[.)] /gm, "").replace(/(?<=\d),(?=\d{3}\b)/g, "");
  return (plain.match(/\d+(?:\.\d+)?/g) ?? []).map(Number);
}

export function rulesFor(situation: Situation, job?: Job): StepRules {
  const { turns, request, named, calls, offered, locate, isSame } = situation;
  // Once something has changed, an earlier call may have a new result.
  const lastChange = calls.findLastIndex(({ ok, name }) => ok && offered(name)?.changes);
  const recent = calls.slice(Math.max(0, lastChange));
  const source = /\bhttps?:\/\/\S+/i.exec(request)?.[0] ?? named[0]?.name;
  const isRejected = (call: Exchange): boolean => call.result?.error_code === "rejected";

  // Only looks count: after a refused change, the model must be free to stop.
  function isFruitless(call: Exchange): boolean {
    if (offered(call.name)?.changes) return false;
    if (!call.ok) return !isRejected(call);
    return matchesOf(call)?.length === 0 || (call.name === LIST && isSame(call.input.path, "."));
  }

  function isRepeat(call: Call): boolean {
    // A folder's files are chosen once. Of those that are left, the model would pick some more.
    if (shortcutNamed(call.name)?.action)
      return calls.some(({ name, input }) => name === call.name && isSame(input.folder, call.input.folder));
    return recent.some(({ name, input, ok, isCut }) => {
      const wasReadWhole = name === READ && ok && input.path === call.input.path && !isCut;
      return isDeepStrictEqual({ name, input }, call) || (wasReadWhole && call.name.startsWith(READ));
    });
  }

  /** A small model that has deleted what was meant goes on to what is left. So the rest needs the request's word. */
  function goesTooFar({ name, input }: Call): boolean {
    if (!DELETES.test(name) || !calls.some((call) => call.ok && DELETES.test(call.name))) return false;
    const target = String(input.path ?? input.folder);
    // The request names the folder that the files were in, and that is no word to delete it.
    const isEmptied = ({ name, input, ok }: Exchange): boolean =>
      ok && DELETES.test(name) && isSame(input.folder ?? path.dirname(String(input.path)), target);
    if (input.path !== undefined && calls.some(isEmptied)) return true;
    const wasFound = calls.some((call) => matchesOf(call)?.some((match) => `${match}:`.startsWith(`${target}:`)));
    return !wasFound && !mentions(request, target) && !mentions(request, path.basename(target));
  }

  const listingOf = (folder: string): Exchange | undefined =>
    calls.find((each) => each.name === locate(folder).area + LIST && isSame(each.input.path, folder));

  const firstListing = (folder: string): Call | undefined =>
    offered(LIST) && !listingOf(folder) ? { name: locate(folder).area + LIST, input: { path: folder } } : undefined;

  /** A path that is neither on the disk nor in the request is a guess, so the folder that was named is listed. */
  function insteadOfGuess({ name, input }: Call): Call | undefined {
    const used = input.from ?? input.folder ?? (NEEDS_PATH.includes(name) ? input.path : undefined);
    if (typeof used !== "string" || name.startsWith(SHARED)) return undefined;
    const { exists, area } = locate(used);
    if (exists) return area && name === LIST ? firstListing(used) : undefined;
    if (request.includes(used) && !named.some((each) => fold(each.name) === fold(used))) return undefined;
    const folder = named.find(({ isFile }) => !isFile);
    return folder && firstListing(folder.name);
  }

  /** The look that must come before a change, since the model would invent the old text or the files' names. */
  function lookBefore({ name, input }: Call): Call | undefined {
    if (shortcutNamed(name) && typeof input.folder === "string") return firstListing(input.folder);
    if (!REWRITES.includes(name) || typeof input.path !== "string" || !offered(READ)) return undefined;
    const isSeen = calls.some((each) => each.name !== "append_file" && isSame(each.input.path, input.path));
    const { exists, area } = locate(input.path);
    return isSeen || !exists || area ? undefined : { name: READ, input: { path: input.path } };
  }

  const counting = COUNTING.filter((name) => offered(name) && !calls.some((call) => call.name === name));
  function toolsForFigures(answer: string): string[] {
    const texts = turns.flatMap((turn) => [
      turn.text,
      ...(turn.role === "user" ? [] : turn.calls.map((call) => call.text)),
    ]);
    const known = new Set(figuresIn(texts.join("\n")));
    return figuresIn(answer).every((figure) => known.has(figure)) ? [] : counting;
  }

  const isUndone = !!job?.shortcut && lastChange < 0;
  function doubt(): string | undefined {
    if (isUndone && !calls.some((call) => isRejected(call) || call.name === job?.shortcut))
      return `Nothing has been changed yet. If I asked for that, use ${job?.shortcut}.`;
    const hasSeenNothing = calls.length < MOST_FRUITLESS && calls.every(isFruitless);
    return source && hasSeenNothing
      ? `You have not seen ${source}. If my request needs it, use a tool first.`
      : undefined;
  }

  return {
    mustCall: replayOf(turns.at(-1)).isPutOff === true && calls.at(-1)?.ok === true,
    facts: calls.at(-1)?.ok ? [] : named.map(({ name, isFile }) => `The ${isFile ? "file" : "folder"} ${name} exists.`),
    doubt: doubt(),
    isUndone,
    toolsForFigures: lastChange < 0 && counting.length > 0 && calls.some(({ ok }) => ok) ? toolsForFigures : undefined,
    review(call) {
      if (isRepeat(call)) return { refusal: "" };
      if (goesTooFar(call)) return { refusal: "Nothing more will be deleted. Tell me what was." };
      const instead = insteadOfGuess(call);
      if (instead) return { ...instead, replay: { thought: `I must see what is in ${instead.input.path}.` } };
      const look = lookBefore(call);
      if (look) return { ...look, replay: { thought: "I must look before I change anything.", isPutOff: true } };
      const isUnlisted = shortcutNamed(call.name)?.action && !listingOf(String(call.input.folder))?.ok;
      return isUnlisted ? { refusal: `Nothing was changed, as ${call.input.folder} could not be listed.` } : call;
    },
  };
}
