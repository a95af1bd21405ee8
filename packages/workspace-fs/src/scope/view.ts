import fs from "node:fs";
import path from "node:path";
import { attempt } from "../disk/failures.ts";
import { type Entry, type Item, itemAt } from "../disk/item.ts";
import { IN_THE_WAY, lookAt, type Overlay } from "../disk/overlay.ts";
import { asStored, entryPath, folderOf, inFolder, linkLoop, MAX_LINKS, realPath, within } from "./paths.ts";

/** The files as a call sees them: as they are on the disk, or as a draft would leave them. */
export interface View {
  /** Where an absolute path leads, with each name as it is stored. `follow` goes on through a link at the end. */
  realPath(file: string, follow: boolean, scope: { root: string; android?: boolean }): string;
  item(real: string): Item | undefined;
  entries(folder: string): Entry[];
}

export const DISK: View = {
  realPath: (file, follow) => (follow ? realPath : entryPath)(asStored(file)),
  item: itemAt,
  entries: (folder) => fs.readdirSync(folder, { withFileTypes: true }),
};

const inOtherCase = (name: string): string =>
  name.replace(/[a-z]/i, (letter) => (letter < "a" ? letter.toLowerCase() : letter.toUpperCase()));

/** Whether the disk finds a name of this folder in other letters. If no name can tell, the folder above does. */
function ignoresCase(folder: string): boolean {
  const names = new Set(attempt(() => fs.readdirSync(folder)));
  const unlisted = names
    .values()
    .map(inOtherCase)
    .find((name) => !names.has(name));
  if (unlisted) return !!attempt(() => lookAt(inFolder(folder, unlisted)));
  return folder !== "/" && ignoresCase(folderOf(folder));
}

/** `asTyped` takes any name that the disk finds, which spares a lone edit the listing of each folder on its way. */
export function overlayView(overlay: Overlay, asTyped = false): View {
  const caseless = new Map<string, boolean>();

  /** One file must have one name in an overlay, however it was typed. */
  function storedName(folder: Item, name: string, root: string, android?: boolean): string {
    if (asTyped && attempt(() => overlay.child(folder, name))) return name;
    const spellings = attempt(() => overlay.spellings(folder, name)) ?? [];
    if (spellings.length === 0 || spellings.includes(name)) return name;
    const onDisk = folder.file ?? root;
    if (!caseless.has(onDisk)) caseless.set(onDisk, android || ignoresCase(onDisk));
    return spellings.find((other) => other.normalize() === name.normalize() || caseless.get(onDisk)) ?? name;
  }

  return {
    realPath(file, follow, { root, android }) {
      // The root has no links on its way, and a commit checks that it still has none.
      let real = within(file, root) ? root : "/";
      const names = file.slice(real.length).split("/").filter(Boolean);
      let item = attempt(() => overlay.get(real));
      let links = 0;
      for (let typed = names.shift(); typed !== undefined; typed = names.shift()) {
        const folder = item?.kind === "folder" ? item : undefined;
        const name = folder && within(real, root) ? storedName(folder, typed, root, android) : typed;
        item = folder && (follow || names.length > 0) ? attempt(() => overlay.child(folder, name)) : undefined;
        if (item?.kind !== "link") {
          real = inFolder(real, name);
          continue;
        }
        if (links++ === MAX_LINKS) throw linkLoop();
        const target = path.resolve(real, fs.readlinkSync(item.file ?? ""));
        names.unshift(...target.split("/").filter(Boolean));
        real = "/";
        item = overlay.top;
      }
      return real;
    },
    item(real) {
      const item = overlay.get(real);
      if (item === IN_THE_WAY) throw Object.assign(new Error(`ENOTDIR: ${real}`), { code: "ENOTDIR" });
      return item;
    },
    entries(real) {
      const folder = overlay.get(real);
      if (folder?.kind !== "folder") return [];
      return Array.from(overlay.names(folder), (name) => {
        const kind = attempt(() => overlay.child(folder, name))?.kind ?? "file";
        return {
          name,
          isFile: () => kind === "file",
          isDirectory: () => kind === "folder",
          isSymbolicLink: () => kind === "link",
        };
      });
    },
  };
}
