import fs from "node:fs";
import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { ModelRequest } from "@lyra/agent-core";
import { LOOKED_FIRST, ownWords } from "./prompt.ts";

export interface Call {
  name: string;
  input: Record<string, unknown>;
}

/** What a step may be, given what has happened since the person last spoke. */
export interface Rules {
  /** An answer now would be a guess, or claim a change that is not yet made. */
  mustCall: boolean;
  /** Gives the call to make, which may be another, or nothing if this one is ruled out. */
  review(call: Call): Call | undefined;
}

/** Tools that write what a file is to hold, which a small model invents if it has not seen the file. */
const REWRITES = ["write_file", "edit_file"];
const READ = "read_file";
const SEARCHED = 1000;

/** Whether a request holds an address, or the name of a file that is in the workspace. */
function namesSomething(request: string, workspace: string): boolean {
  if (/\bhttps?:\/\//i.test(request)) return true;
  // Chinese has no spaces, so a name may also start where the script changes.
  const names = [/[\p{L}\p{N}_./-]+\.\w+/gu, /[\w./-]+\.\w+/g].flatMap(
    (name) => request.slice(0, SEARCHED).match(name) ?? [],
  );
  return names.some((name) => fs.existsSync(path.resolve(workspace, name)));
}

export function rulesFor({ turns, tools }: ModelRequest, workspace: string): Rules {
  const asked = turns.findLastIndex(({ role }) => role === "user");
  const calls = turns.slice(asked).flatMap((turn) => (turn.role === "user" ? [] : turn.calls));
  const changes = ({ name }: Call): boolean => !!tools.find((tool) => tool.name === name)?.changes;
  // Once something has changed, an earlier call may have a new result.
  const recent = calls.slice(
    Math.max(
      0,
      calls.findLastIndex((call) => call.ok && changes(call)),
    ),
  );

  const last = turns.at(-1);
  const isPutOff = last?.role === "assistant" && last.replay === LOOKED_FIRST && last.calls.every(({ ok }) => ok);

  function isUnseen(name: unknown): boolean {
    if (typeof name !== "string" || !tools.some((tool) => tool.name === READ)) return false;
    const file = path.resolve(workspace, name);
    const isAbout = (call: Call): boolean =>
      call.name !== "append_file" && path.resolve(workspace, String(call.input.path)) === file;
    return !calls.some(isAbout) && fs.existsSync(file);
  }

  return {
    mustCall: isPutOff || (calls.length === 0 && namesSomething(ownWords(turns[asked]?.text ?? ""), workspace)),
    review(call) {
      if (recent.some(({ name, input }) => isDeepStrictEqual({ name, input }, call))) return undefined;
      return REWRITES.includes(call.name) && isUnseen(call.input.path)
        ? { name: READ, input: { path: call.input.path } }
        : call;
    },
  };
}
