import { LyraError } from "@lyra/tool-schemas";
import type { ConversationInfo, History } from "./history.ts";

type Named = Pick<ConversationInfo, "title" | "source">;

/** Names the conversations of a list of rules, requests or calls, reading each once. A deleted one gives nothing. */
export function titlesOf(history: History): (conversation?: string) => Named | undefined {
  const known = new Map<string, Named | undefined>();
  function read(id: string): Named | undefined {
    try {
      const { title, source } = history.get(id);
      return { title, source };
    } catch (error) {
      if (!(error instanceof LyraError && error.code === "not_found")) throw error;
      return undefined;
    }
  }
  return (id) => {
    if (id && !known.has(id)) known.set(id, read(id));
    return known.get(id ?? "");
  };
}
