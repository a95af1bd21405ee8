import type { ModelRequest, ModelTurn } from "@lyra/agent-core";
import type { Places } from "../../../kernel/places.ts";

/** Tools whose results are a text's very words, which the model may write back. */
const QUOTES = /(^|_)read_/;

function relative(text: string, folder: string, name: string): string {
  if (folder === "/") return text;
  const escaped = folder.replace(
    /[^\w/]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  const pattern = new RegExp(`(?<![\\w./-])${escaped}(?:(/)(?=[^\\s"'])|/?(?![\\w/-]|\\.\\w))`, "g");
  return text.replace(pattern, (_, slash) => (slash ? (name === "." ? "" : `${name}/`) : name));
}

/**
 * A small model copies an absolute path into its calls, and gets it wrong. Without one, the start of the prompt is also
 * the same in every workspace.
 */
export function withoutAbsolutePaths(request: ModelRequest, { workspace, home }: Places): ModelRequest {
  const shorten = (text: string): string => relative(relative(text, workspace, "."), home, "~");
  const turns = request.turns.map((turn): ModelTurn => {
    if (turn.role === "user") return turn;
    const calls = turn.calls.map((call) =>
      call.ok && QUOTES.test(call.name) ? call : { ...call, text: shorten(call.text) },
    );
    return { ...turn, calls };
  });
  return { ...request, system: shorten(request.system.replace(`workspace, ${workspace}`, "workspace.")), turns };
}
