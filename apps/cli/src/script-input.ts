import { jsonProblem } from "@lyra/platform";
import { UsageError } from "./command.ts";

/** What was typed after a script's name, as its `input`. */
export function scriptInput(typed: string): unknown {
  try {
    return typed.trim() ? JSON.parse(typed) : undefined;
  } catch (error) {
    throw new UsageError(`A script's input is JSON, such as {"days":30}. This is not: ${jsonProblem(error)}.`);
  }
}
