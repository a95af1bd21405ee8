export { createFolderSource, type FolderCursor, type FolderSourceOptions } from "./arrivals/folder-source.ts";
export {
  createFileTools,
  createGlobalAccess,
  createGlobalTools,
  createWatcher,
  createWorkspaceAccess,
  type FileToolsOptions,
  type GlobalToolsOptions,
  type WatcherOptions,
  type WorkspaceAccessOptions,
} from "./create.ts";
export { createUndoJournal, type UndoJournal, type UndoJournalOptions } from "./undo/journal.ts";
export type { UndoFile, UndoPreview } from "./undo/preview.ts";
export type { UndoEntry } from "./undo/record.ts";
export type { RedoSelection, UndoSelection } from "./undo/select.ts";
