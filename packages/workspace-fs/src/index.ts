export {
  createFileTools,
  createGlobalAccess,
  createGlobalTools,
  createWorkspaceAccess,
  type FileToolsOptions,
  type GlobalToolsOptions,
} from "./create.ts";
export { createUndoJournal, type UndoJournal, type UndoJournalOptions } from "./undo/journal.ts";
export type { UndoEntry } from "./undo/record.ts";
export type { RedoSelection, UndoSelection } from "./undo/select.ts";
