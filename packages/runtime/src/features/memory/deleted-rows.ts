import type { RowFilter } from "@lyra/approval-audit";
import type { Database } from "@lyra/approval-audit/internal";
import { isObject } from "@lyra/platform";

/**
 * The calls on memories, but for those on one that is still kept. A save has no id yet, and the memory may have been
 * changed since, so which rows hold a deleted one cannot be told from that memory alone.
 */
export function rowsOfDeletedMemories(database: Database, deleting?: string): RowFilter {
  const kept = database
    .all<{ id: string; content: string }>("SELECT id, content FROM memories")
    .filter(({ id }) => id !== deleting);
  const ids = new Set(kept.map(({ id }) => id));
  const contents = new Set(kept.map(({ content }) => content));
  /** A call's outcome has no arguments, and goes the way of its intent. */
  const verdicts = new Map<string, boolean>();
  return ({ tool, call, conversation, arguments: args, effects = [] }) => {
    const key = `${conversation} ${call} ${tool}`;
    const isOnMemory =
      /^((save|update|delete)_memory|read_memories)$/.test(tool) || effects.some(({ action }) => action === "memory");
    if (args === undefined && verdicts.has(key)) return verdicts.get(key) === true;
    if (!isOnMemory) return false;
    const content = isObject(args) && typeof args.content === "string" ? args.content.trim() : "";
    const isKept = contents.has(content) || effects.some(({ resource }) => ids.has(resource));
    verdicts.set(key, !isKept);
    return !isKept;
  };
}
