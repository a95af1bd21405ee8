import fs from "node:fs";
import { createUndoJournal, type UndoJournal } from "@lyra/workspace-fs";
import type { Core } from "./core.ts";
import { lazy } from "./lazy.ts";

/** The options that confine file tools and file access, the same for every family that touches files. */
export interface FileScopes {
  undo: UndoJournal;
  workspace(): { workspace: string; exclude: string[]; undo: UndoJournal };
  global(): { root: string; android: boolean; folders?: string[]; exclude: string[]; undo: UndoJournal };
}

export function fileScopes(core: Core): FileScopes {
  const undo = createUndoJournal({ folder: core.dataPath("undo") });
  const exclude = [core.dataPath()];
  return {
    undo,
    workspace: lazy(() => {
      const { workspace, storage, termux } = core.places();
      if (termux && workspace === `${storage}/Lyra`) makeUsualWorkspace(workspace);
      return { workspace, exclude, undo };
    }),
    global() {
      const { storage, termux } = core.places();
      return { root: storage, android: termux, folders: core.settings.read().storageFolders, exclude, undo };
    },
  };
}

function makeUsualWorkspace(folder: string): void {
  try {
    fs.mkdirSync(folder);
  } catch {
    // It is there already, or storage permission is missing, which the file tools and the doctor explain.
  }
}
