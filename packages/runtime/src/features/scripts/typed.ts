// A saved script as it is typed in a chat: `/NAME`, then its input.
import type { DirectCall } from "@lyra/agent-core/internal";
import { jsonProblem } from "@lyra/platform";
import { LyraError, say } from "@lyra/tool-schemas";
import type { Scripts } from "./index.ts";

/** What was typed after a script's name, as its `input`. */
export function scriptInput(typed: string): unknown {
  try {
    return typed.trim() ? JSON.parse(typed) : undefined;
  } catch (error) {
    const problem = say`A script's input is JSON, such as ${'{"days":30}'}. This is not: ${jsonProblem(error)}.`;
    throw new LyraError("bad_arguments", problem, { field: "input" });
  }
}

/** The call that a message asks for, if it names a script. A lone `/word` that names none throws; a path is no name. */
export function scriptCall(scripts: Scripts, text: string): DirectCall | undefined {
  const [, name, rest = ""] = /^[/／]([\p{L}\p{N}\p{M}_-]+)(\s.*)?$/su.exec(text.trim()) ?? [];
  const script = name && (rest ? scripts.find(name) : scripts.get(name));
  if (!script) return undefined;
  return { prompt: text, tool: "run_script", arguments: { name: script.name, input: scriptInput(rest) } };
}
