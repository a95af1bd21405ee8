import type { Mask } from "@lyra/approval-audit/internal";
import type { Text } from "@lyra/tool-schemas";
import type { SetFile } from "./file-set.ts";
import type { FileChanges } from "./staging.ts";

export type Mode = "merge" | "replace";

export interface ImportOptions {
  mode: Mode;
  /** The owner asked, and not a model: what widens rights is restored too. */
  owner: boolean;
}

/** What an import does for one kind of data. */
export interface ImportStep {
  /** For the preview. None, if it changes nothing. What steers later runs is given in full. */
  lines: Text[];
  leftOut?: Text[];
  /** Runs under the write lock, so it must be brief. If any step throws, all are taken back. */
  apply(files: FileChanges): void;
}

/** The one moment that a backup holds. */
export interface BackupSnapshot {
  /** A table's rows, oldest first. Those on a damaged page are left out, and the backup says so. */
  rows<Row>(table: string): Row[];
  /** Hides the stored secrets. */
  mask: Mask;
}

/** A backup that is being imported. */
export interface Archive {
  /** Who wrote it: `Lyra` or `Lyra-Code`. */
  kind: string;
  /** They can be read only until `read` has ended. */
  files: SetFile[];
  /** A private folder, from which a step can move things into place. */
  scratch: string;
  signal: AbortSignal;
}

/** Compares what was read with what is here now. It is asked for the preview, and again under the write lock. */
export type ImportStepPlanner = (options: ImportOptions) => ImportStep;

/** A feature's part of a backup. A section that is newer than the format must accept an archive without its files. */
export interface BackupSection {
  save(snapshot: BackupSnapshot): SetFile[];
  /** Checks its files, and changes nothing. */
  read(archive: Archive): Promise<ImportStepPlanner>;
}
