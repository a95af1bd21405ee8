import os from "node:os";
import { type ChangeWatcher, type FileAccess, type PicturePreparer, say, type Tool } from "@lyra/tool-schemas";
import * as fileSchemas from "@lyra/tool-schemas/files";
import * as globalSchemas from "@lyra/tool-schemas/global";
import { createAccess } from "./access.ts";
import type { Area } from "./scope/area.ts";
import { HIDDEN, refuseHidden } from "./scope/home.ts";
import { absolute, realPath, within } from "./scope/paths.ts";
import { createScope, excluded } from "./scope/scope.ts";
import { type SharedStorage, sharedStorageScope } from "./scope/shared-storage.ts";
import { defineChange, type Schemas } from "./tools/define.ts";
import { entryTools } from "./tools/entry-tools.ts";
import { listDirectory } from "./tools/list-directory.ts";
import { readTools } from "./tools/read-tools.ts";
import { searchFiles } from "./tools/search-files.ts";
import { searchText } from "./tools/search-text.ts";
import { writeTools } from "./tools/write-tools.ts";
import type { UndoJournal } from "./undo/journal.ts";

export interface FileToolsOptions {
  /** The folder that the tools are confined to. A relative one starts from the current folder. */
  workspace: string;
  /** The folder is on Android's shared storage, and has its limits on names. On Android, the path tells by default. */
  android?: boolean;
  /** Absolute folders that are out of reach, whether or not they exist yet. */
  exclude?: string[];
  /**
   * The home folder, by default this user's. A workspace that is or holds it gets the care of shared storage: reading
   * needs a yes, and its hidden settings are closed. With `false` it is like any other folder.
   */
  home?: string | false;
  /** Where changes are recorded. Without it, none can be undone. */
  undo?: UndoJournal;
  /** Lets `view_image` take large pictures, and scale them. Without it, a small one is sent as it is. */
  preparePicture?: PicturePreparer;
}

export interface GlobalToolsOptions extends SharedStorage, Pick<FileToolsOptions, "undo" | "preparePicture"> {}

export interface WorkspaceAccessOptions extends FileToolsOptions {
  /** What the tools that use it can do about a path outside, such as calling a twin. It ends the error that a model reads. */
  elsewhere?: string;
}

function workspaceArea(options: WorkspaceAccessOptions): Area {
  const { workspace, android, exclude, undo, home = os.homedir(), elsewhere } = options;
  const holdsHome = !!home && within(realPath(absolute(".", home)), realPath(absolute(".", workspace)));
  const homes = holdsHome ? [absolute(".", home)] : [];
  const scope = createScope({
    root: absolute(".", workspace),
    name: say`the workspace`,
    elsewhere: say`Use a path relative to it.`,
    otherTools: elsewhere && `Use a path relative to it, or ${elsewhere}.`,
    // One closed dot-folder keeps a home folder below the root from being moved or copied whole.
    closed: [...excluded(exclude), ...homes.map((folder) => ({ folder: `${folder}/.ssh`, reason: HIDDEN }))],
    narrow: holdsHome ? () => refuseHidden(homes) : undefined,
    android,
  });
  return { scope, private: holdsHome, undo, swept: new Set() };
}

function globalArea(options: GlobalToolsOptions): Area {
  const { undo } = options;
  return { scope: sharedStorageScope(options), private: true, global: true, undo, swept: new Set() };
}

function commonTools(area: Area, schemas: Schemas, preparePicture?: PicturePreparer): Tool[] {
  return [
    listDirectory(area, schemas),
    ...readTools(area, schemas, preparePicture),
    searchFiles(area, schemas),
    ...writeTools(area, schemas),
    ...entryTools(area, schemas),
    searchText(area, schemas),
    defineChange(schemas.changeFiles, area, async (draft, { changes }) =>
      (await import("./tools/change-files.ts")).stageChanges(draft, changes),
    ),
  ];
}

/** The `files` family: tools that read, search and change what is in one folder. */
export function createFileTools(options: FileToolsOptions): Tool[] {
  const area = workspaceArea({ ...options, elsewhere: "the global_* tools for shared storage" });
  return commonTools(area, fileSchemas, options.preparePicture);
}

/** The `global` family: the same tools for shared storage, where reading needs a yes too. */
export function createGlobalTools(options: GlobalToolsOptions): Tool[] {
  return commonTools(globalArea(options), globalSchemas, options.preparePicture);
}

/** Lets other tools read and change whole files in the workspace, under the same rules. */
export function createWorkspaceAccess(options: WorkspaceAccessOptions): FileAccess {
  return createAccess(workspaceArea(options));
}

/** As `createWorkspaceAccess`, for shared storage. */
export function createGlobalAccess(options: GlobalToolsOptions): FileAccess {
  return createAccess(globalArea(options));
}

export interface WatcherOptions extends FileToolsOptions {
  undo: UndoJournal;
  /** Its folders are watched when a script runs in them or names them. */
  storage?: SharedStorage;
}

/** Lets a tool that runs commands show what they changed, and puts that on record for undo. */
export function createWatcher(options: WatcherOptions): ChangeWatcher {
  const { undo, storage, exclude = [] } = options;
  return {
    async plan({ background, ...reach }, context) {
      const { planUnwatched, planWatch } = await import("./watch/watch.ts");
      if (background) return planUnwatched(undo.recorder, reach);
      const scopes = { workspace: workspaceArea(options).scope, storage: storage && sharedStorageScope(storage) };
      const folder = absolute(".", options.workspace);
      return planWatch({ ...scopes, store: undo.recorder, folder, exclude }, reach, context);
    },
  };
}
