import type { FileTree, FolderEntry } from "@lyra/tool-schemas";
import { attempt } from "../disk/failures.ts";
import type { Existing } from "../scope/expect.ts";
import { inFolder } from "../scope/paths.ts";
import { DISK } from "../scope/view.ts";
import { visibleEntries, walk } from "../scope/walk.ts";

type Listing = Awaited<ReturnType<FileTree["list"]>>;

/** All that is within reach under a folder, or the one file. */
export async function listTree(top: Existing, { signal, skip }: Parameters<FileTree["list"]>[0]): Promise<Listing> {
  const { view } = top;
  const origin = (real: string): { drafted?: true } =>
    view === DISK || view.item(real)?.file === real ? {} : { drafted: true };
  if (top.item.kind !== "folder")
    return { entries: [{ shown: top.shown, real: top.real, kind: "file", ...origin(top.real) }], notes: [] };
  const entries: Listing["entries"] = [];
  const withSlash = (folder: string): string => (folder.endsWith("/") ? folder : `${folder}/`);
  const [start, from] = [top.shown === "." ? "" : withSlash(top.shown), withSlash(top.real).length];
  const notes = await walk({
    start: top,
    signal,
    choose: (_folder, found) => found.filter(({ name }) => !skip?.(name)),
    visit(real, entry) {
      entries.push({
        shown: start + real.slice(from),
        real,
        kind: entry.isFile() ? "file" : entry.isDirectory() ? "folder" : "other",
        ...origin(real),
      });
      return false;
    },
  });
  return { entries, notes };
}

export function childrenOf(top: Existing, names: string[]): FolderEntry[] | undefined {
  let folder = top.real;
  for (const name of names) {
    folder = inFolder(folder, name);
    if (/^\.{0,2}$|\//.test(name) || attempt(() => top.view.item(folder))?.kind !== "folder") return undefined;
  }
  return attempt(() => visibleEntries(top, folder))?.map(({ name }) => {
    const { kind, size = 0, modified = 0 } = attempt(() => top.view.item(inFolder(folder, name))) ?? {};
    return { name, kind: kind === "file" || kind === "folder" ? kind : "other", size, modified };
  });
}
