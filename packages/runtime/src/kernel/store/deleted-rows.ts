// Which rows of the audit log hold the text of something that the owner has deleted.
import type { AuditRow, RowFilter } from "@lyra/approval-audit";
import type { Database } from "@lyra/approval-audit/internal";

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

/** Finds the rows that hold the text of something that is no longer in the store. */
export type DeletedRows = (database: Database) => RowFilter;

/** What was deleted before the log could erase it. */
export function rowsDeletedEarlier(database: Database, finders: DeletedRows[]): RowFilter {
  const stored = new Set(database.all<{ id: string }>("SELECT id FROM conversations").map(({ id }) => id));
  // A row with a source is a host's own call, whose conversation was never stored here.
  const ofConversations = rowsOfConversations((id, { source }) => !stored.has(id) && source === undefined);
  const filters = [ofConversations, ...finders.map((find) => find(database))];
  return (row) => filters.some((matches) => matches(row));
}
