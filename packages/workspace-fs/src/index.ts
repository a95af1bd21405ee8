export {
  createFileTools,
  createGlobalAccess,
  createGlobalTools,
  createWorkspaceAccess,
  type FileToolsOptions,
  type GlobalToolsOptions,
} from "./create.ts";
export { createUndoJournal, type UndoJournal, type UndoJournalOptions, type UndoSelection } from "./undo/journal.ts";
export type { UndoEntry } from "./undo/store.ts";
