import fs from "node:fs";
import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { ModelRequest } from "@lyra/agent-core";
import { LOOKED_FIRST, withoutAttachments } from "./prompt.ts";

export interface Call {
  name: string;
  input: Record<string, unknown>;
}

/** What a step may be, given what has happened since the person last spoke. */
export interface StepRules {
  /** An answer now would be a guess, or claim a change that is not yet made. */
  mustCall: boolean;
  /** To tell a model whose call has failed, before it concludes that what was named is missing. */
  facts: string[];
  /** Gives the call to make, which may be another, or nothing if this one is ruled out. */
  review(call: Call): (Call & { replay?: string }) | undefined;
}

/** Tools that write what a file is to hold, which a small model invents if it has not seen the file. */
const REWRITES = ["write_file", "edit_file"];
const READ = "read_file";
const CUT = "cut to fit the context window";
const BARE_FETCH = /^(?:curl(?: -[sSLf]+)*|wget -qO ?-) (["']?)(https?:\/\/[^\s"'|;>]+)\1(?: ?> ?\S+\.(?:txt|md))?$/;
const NO_MATCHES = /^matches: \[\]$/m;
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

export function rulesFor({ turns, tools }: ModelRequest, workspace: string): StepRules {
  const asked = turns.findLastIndex(({ role }) => role === "user");
  const calls = turns.slice(asked).flatMap((turn) => (turn.role === "user" ? [] : turn.calls));
  const offered = (name: string): ModelRequest["tools"][number] | undefined => tools.find((tool) => tool.name === name);
  // Once something has changed, an earlier call may have a new result.
  const lastChange = calls.findLastIndex(({ ok, name }) => ok && offered(name)?.changes);
  const recent = calls.slice(Math.max(0, lastChange));
  const last = turns.at(-1);
  const isPutOff = last?.role === "assistant" && last.replay === LOOKED_FIRST && last.calls.every(({ ok }) => ok);

  const request = withoutAttachments(turns[asked]?.text ?? "");
  const named = namedIn(request, workspace);
  const namesSource = /\bhttps?:\/\//i.test(request) || named.some(({ name, isFile }) => isFile && name.includes("."));

  // Only looks count: after a refused change, the model must be free to stop.
  const hasSeenNothing =
    calls.length < MOST_FRUITLESS &&
    calls.every(
      ({ name, ok, text }) => !offered(name)?.changes && (ok ? NO_MATCHES.test(text) : !/rejected/i.test(text)),
    );

  function isRepeat(call: Call): boolean {
    return recent.some(({ name, input, ok, text }) => {
      const wasReadWhole = name === READ && ok && input.path === call.input.path && !text.includes(CUT);
      return isDeepStrictEqual({ name, input }, call) || (wasReadWhole && call.name.startsWith(READ));
    });
  }

  function isUnseen(name: unknown): boolean {
    if (typeof name !== "string" || !offered(READ)) return false;
    const file = path.resolve(workspace, name);
    const shows = (call: Call): boolean =>
      call.name !== "append_file" && path.resolve(workspace, String(call.input.path)) === file;
    return !calls.some(shows) && fs.existsSync(file);
  }

  /** A page's HTML would fill the window or a text file, and its links would lead nowhere. */
  function preferringReader(call: Call): Call {
    const url = call.name === "run_command" && BARE_FETCH.exec(String(call.input.command))?.[2];
    return url && offered("read_web_page") ? { name: "read_web_page", input: { url } } : call;
  }

  return {
    mustCall: isPutOff || (calls.length === 0 ? namesSource : (namesSource || named.length > 0) && hasSeenNothing),
    facts:
      calls.at(-1)?.ok === false
        ? named.map(({ name, isFile }) => `The ${isFile ? "file" : "folder"} ${name} exists.`)
        : [],
    review(wanted) {
      const call = preferringReader(wanted);
      if (isRepeat(call)) return undefined;
      if (!REWRITES.includes(call.name) || !isUnseen(call.input.path)) return call;
      return { name: READ, input: { path: call.input.path }, replay: LOOKED_FIRST };
    },
  };
}
