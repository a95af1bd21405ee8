import { clip, codeOf, isObject } from "@lyra/platform";
import { askTermuxApi, type Command, callTermuxApi, termuxApiMissing } from "@lyra/platform/termux";
import { LyraError, say, type Tool } from "@lyra/tool-schemas";
import type { TermuxOptions } from "./options.ts";

// From Android 14 each call starts a Java process, which takes seconds on a slow phone.
const USUAL_SECONDS = 15;

interface How {
  signal?: AbortSignal;
  seconds?: number;
  input?: string;
}

/** Termux:API, by what a program is expected to print. */
export interface Termux {
  env(): NodeJS.ProcessEnv;
  /** For the schema of a tool that calls `program`. */
  needs(program: string): Pick<Tool, "unavailable">;
  text(command: Command, how: How): Promise<string>;
  list<Row>(command: Command, how: How): Promise<Row[]>;
  /** For a program that is silent unless it fails. Silence does not prove that it worked. */
  act(command: Command, how: How): Promise<void>;
  /** As `act`, for what must not happen twice. `check` says how to find out, when it is not known whether it did. */
  actOnce(command: Command, how: How, check: string): Promise<void>;
}

export function openTermux(options: TermuxOptions): Termux {
  const env = (): NodeJS.ProcessEnv => (typeof options.env === "function" ? options.env() : options.env) ?? process.env;
  const text: Termux["text"] = (command, how) => callTermuxApi(command, { seconds: USUAL_SECONDS, ...how, env: env() });
  const act: Termux["act"] = async (command, how) => {
    const said = (await text(command, how)).trim();
    if (/^(error|\{\s*"(API_)?error")/i.test(said)) throw new LyraError("failed", `${command[0]}: ${clip(said, 300)}`);
  };
  return {
    env,
    needs: (program) => ({ unavailable: () => termuxApiMissing(env(), program) }),
    text,
    async list<Row>(command: Command, how: How) {
      const answer = await askTermuxApi(command, { seconds: USUAL_SECONDS, ...how, env: env() });
      // Android writes null for whatever a row lacks.
      const filled = (row: object): object => Object.fromEntries(Object.entries(row).filter(([, is]) => is !== null));
      if (Array.isArray(answer)) return answer.filter(isObject).map(filled) as Row[];
      throw new LyraError("failed", say`${command[0]} gave no list. Update the Termux:API app and its package.`);
    },
    act,
    async actOnce(command, how, check) {
      how.signal?.throwIfAborted();
      await act(command, how).catch((cause: unknown) => {
        if (codeOf(cause) !== "timeout" && !how.signal?.aborted) throw cause;
        const message = say`${command[0]} was stopped before it answered, and Android may still carry it out.`;
        throw new LyraError("outcome_unknown", message, { cause, instruction: `Do not try again. ${check}` });
      });
    },
  };
}
