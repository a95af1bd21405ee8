import { messageOf } from "@lyra/platform";
import { scriptInput as parse } from "@lyra/runtime/internal";
import { UsageError } from "./command.ts";

/** What was typed after a script's name, as its `input`. */
export function scriptInput(typed: string): unknown {
  try {
    return parse(typed);
  } catch (error) {
    throw new UsageError(messageOf(error));
  }
}
