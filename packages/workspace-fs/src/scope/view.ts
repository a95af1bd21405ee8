import fs from "node:fs";
import path from "node:path";
import { attempt } from "../disk/failures.ts";
import { type Entry, type Item, itemAt } from "../disk/item.ts";
import { IN_THE_WAY, lookAt, type Overlay } from "../disk/overlay.ts";
import { asStored, entryPath, inFolder, linkLoop, MAX_LINKS, realPath, within } from "./paths.ts";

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

export function overlayView(overlay: Overlay): View {
  /** One file must have one name in an overlay, however it was typed. */
  function storedName(folder: Item, name: string, android?: boolean): string {
    const spellings = attempt(() => overlay.spellings(folder, name)) ?? [];
    if (spellings.includes(name)) return name;
    const ignoresCase = (): boolean => android || !!(folder.file && lookAt(inFolder(folder.file, name)));
    return spellings.find((other) => other.normalize() === name.normalize() || ignoresCase()) ?? name;
  }

  return {
    realPath(file, follow, { root, android }) {
      const names = file.split("/").filter(Boolean);
      let real = "/";
      let links = 0;
      for (let name = names.shift(); name !== undefined; name = names.shift()) {
        const folder = within(real, root) ? attempt(() => overlay.get(real)) : undefined;
        const next = inFolder(real, folder?.kind === "folder" ? storedName(folder, name, android) : name);
        const link = follow || names.length > 0 ? attempt(() => overlay.get(next)) : undefined;
        if (link?.kind !== "link") {
          real = next;
          continue;
        }
        if (links++ === MAX_LINKS) throw linkLoop();
        const target = path.resolve(real, fs.readlinkSync(link.file ?? next));
        names.unshift(...target.split("/").filter(Boolean));
        real = "/";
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
