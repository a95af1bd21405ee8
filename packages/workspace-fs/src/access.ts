import fs from "node:fs";
import { Readable } from "node:stream";
import type { FileAccess, FileSource, ReadablePath } from "@lyra/tool-schemas";
import type { SharedDraft } from "./changes/draft.ts";
import { changedSince, explaining } from "./disk/failures.ts";
import { openFile } from "./disk/read.ts";
import { type Area, draftOf, label, readPlan, resolve } from "./scope/area.ts";
import { type Existing, existing, existingFile, existingFolder } from "./scope/expect.ts";
import { effectOn } from "./scope/scope.ts";
import { childrenOf, listTree } from "./tools/list-tree.ts";

function readable(area: Area, found: Existing): ReadablePath {
  const { shown, real, item } = found;
  return {
    shown,
    real,
    effect: effectOn("read", found),
    modified: item.modified,
    mode: item.mode ?? (item.kind === "folder" ? 0o40755 : 0o100644),
    readPlan: (verb, run) => readPlan(area, verb, found, run),
  };
}

function sourceOf(area: Area, file: Existing, draft?: SharedDraft): FileSource {
  const { shown, real, item } = file;
  if (item.file) fs.accessSync(item.file, fs.constants.R_OK);
  // Kept here, since the draft lets go of content that a later call replaces.
  const { bytes } = item;
  if (draft && !bytes) draft.pin(item);

  async function onDisk(): Promise<string> {
    if (draft && !item.stats) return draft.fileOf({ ...item, bytes });
    if (!draft?.applied) file.confirm();
    else if (draft.overlay.get(real) !== item) throw changedSince(shown);
    else if (fs.lstatSync(real).size !== item.size) throw changedSince(shown);
    return draft?.applied ? real : (item.file ?? real);
  }
  async function open(): Promise<Readable> {
    if (bytes) return Readable.from([bytes], { objectMode: false });
    return fs.createReadStream(real, { fd: openFile(await onDisk()).fd });
  }
  return {
    ...readable(area, file),
    size: item.size,
    open: () => explaining(shown, open),
    onDisk: () => explaining(shown, onDisk),
  };
}

/** Whole files of an area, for the tools of other packages. */
export function createAccess(area: Area): FileAccess {
  return {
    private: area.private,
    label: (path) => label(area, path),
    source: (typed, context) =>
      explaining(typed, () => sourceOf(area, existingFile(resolve(area, context, typed)), draftOf(context))),
    async folder(typed, context) {
      const { shown, real } = existingFolder(resolve(area, context, typed));
      return { shown, real };
    },
    tree: (typed, context) =>
      explaining(typed, () => {
        const found = existing(resolve(area, context, typed, "browse"));
        // A folder may be open only on the way to one below it. A file must be readable itself.
        const top = found.item.kind === "folder" ? found : existingFile(resolve(area, context, typed));
        return {
          ...readable(area, top),
          list: (options) => listTree(top, options),
          children: (names) => childrenOf(top, names),
        };
      }),
    glob: async (pattern) => (await import("./scope/glob.ts")).compileGlob(pattern),
    stage: async (context) => (await import("./changes/port.ts")).createStaging(area, context),
    target: (typed) => explaining(typed, async () => (await import("./changes/port.ts")).createTarget(area, typed)),
    openDraft: async () => (await import("./changes/draft.ts")).createDraft(area),
  };
}
