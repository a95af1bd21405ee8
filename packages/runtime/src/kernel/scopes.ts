import fs from "node:fs";
import path from "node:path";
import type { ChangeWatcher } from "@lyra/tool-schemas";
import {
  createUndoJournal,
  createWatcher,
  createWorkspaceAccess,
  type UndoJournal,
  type UndoJournalOptions,
} from "@lyra/workspace-fs";
import type { Core } from "./core.ts";
import { lazy } from "./lazy.ts";
import type { Places } from "./places.ts";

/** The options that confine file tools and file access, the same for every family that touches files. */
export interface FileScopes {
  undo: UndoJournal;
  /** Tells `listener` of every real path that this process made, changed, moved or deleted, once that is done. */
  onChange(listener: (paths: string[]) => void): void;
  workspace(): { workspace: string; home: string; android: boolean; exclude: string[]; undo: UndoJournal };
  global(): { root: string; android: boolean; folders?: string[]; exclude: string[]; undo: UndoJournal };
  watcher: ChangeWatcher;
  /** Throws if the person named a workspace that cannot be opened. A phone can chat before it has storage access. */
  checkWorkspace(): Promise<void>;
}

export function fileScopes(
  core: Pick<Core, "dataPath" | "places" | "settings">,
  reverser?: UndoJournalOptions["reverser"],
): FileScopes {
  const listeners: ((paths: string[]) => void)[] = [];
  const undo = createUndoJournal({
    folder: core.dataPath("undo"),
    maxBytes() {
      const { undoMebibytes } = core.settings.read();
      return undoMebibytes && undoMebibytes * 2 ** 20;
    },
    workspace: () => core.places().workspace,
    reverser,
    onChange(paths) {
      for (const listener of listeners) listener(paths);
    },
  });
  const exclude = [core.dataPath()];
  const workspace = lazy(() => {
    const places = core.places();
    if (isUsualOnPhone(places)) makeUsualWorkspace(places.workspace);
    const android = places.termux && `${places.workspace}/`.startsWith(`${places.storage}/`);
    return {
      workspace: places.workspace,
      home: places.home,
      android,
      exclude: [...exclude, ...privateFoldersInside(places)],
      undo,
    };
  });
  const scopes: FileScopes = {
    undo,
    onChange: (listener) => void listeners.push(listener),
    workspace,
    watcher: { plan: (...args) => createWatcher({ ...workspace(), storage: scopes.global() }).plan(...args) },
    async checkWorkspace() {
      if (!isUsualOnPhone(core.places())) await createWorkspaceAccess(workspace()).folder(".");
    },
    global() {
      const { storage, termux } = core.places();
      return { root: storage, android: termux, folders: core.settings.read().storageFolders, exclude, undo };
    },
  };
  return scopes;
}

const isUsualOnPhone = ({ termux, workspace, storage }: Places): boolean => termux && workspace === `${storage}/Lyra`;

/** A workspace as wide as shared storage must not open, unasked, what `global_*` keeps closed. */
function privateFoldersInside({ workspace, storage }: Places): string[] {
  const real = (folder: string): string => (fs.existsSync(folder) ? fs.realpathSync(folder) : folder);
  const inside = path.join(real(workspace), "/");
  return ["data", "obb", "sandbox"]
    .map((name) => path.join(real(storage), "Android", name))
    .filter((folder) => folder.startsWith(inside));
}

function makeUsualWorkspace(folder: string): void {
  try {
    fs.mkdirSync(folder);
  } catch {
    // It is there already, or storage permission is missing, which the file tools and the doctor explain.
  }
}
