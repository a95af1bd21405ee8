// Which rows of the audit log hold the text of something that the owner has deleted.
import type { AuditRow, RowFilter } from "@lyra/approval-audit";
import type { Database } from "@lyra/approval-audit/internal";
import { isObject } from "@lyra/platform";

/** The calls of conversations, and the owner's own actions that name one of them or quote one of their changes. */
export function rowsOfConversations(isDeleted: (id: string, row: AuditRow) => boolean): RowFilter {
  const summaries = new Set<string>();
  return (row) => {
    const { conversation, summary = "", error = "" } = row;
    if (conversation !== undefined && isDeleted(conversation, row)) {
      // Undo quotes a summary without the warnings that follow it.
      if (summary && row.risk !== "safe") summaries.add(summary.replace(/ \(.*/s, ""));
      return true;
    }
    if (row.by !== "owner") return false;
    if (row.effects?.some(({ action, resource }) => action === "conversation" && isDeleted(resource, row))) return true;
    const isReversal = row.tool === "undo" || row.tool === "redo";
    return isReversal && summaries.values().some((quoted) => summary.includes(quoted) || error.includes(quoted));
  };
}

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

/** What was deleted before the log could erase it. */
export function rowsDeletedEarlier(database: Database): RowFilter {
  const stored = new Set(database.all<{ id: string }>("SELECT id FROM conversations").map(({ id }) => id));
  // A row with a source is a host's own call, whose conversation was never stored here.
  const ofConversations = rowsOfConversations((id, { source }) => !stored.has(id) && source === undefined);
  const ofMemories = rowsOfDeletedMemories(database);
  return (row) => ofConversations(row) || ofMemories(row);
}
