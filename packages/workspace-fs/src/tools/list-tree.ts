import type { FileTree } from "@lyra/tool-schemas";
import type { Place } from "../scope/scope.ts";
import { walk } from "../scope/walk.ts";
import type { Area } from "./area.ts";

type Listing = Awaited<ReturnType<FileTree["list"]>>;

/** All that is within reach under a folder, or the one file. */
export async function listTree(
  area: Area,
  top: Place,
  { signal, skip }: Parameters<FileTree["list"]>[0],
): Promise<Listing> {
  if (!top.stats?.isDirectory()) return { entries: [{ shown: top.shown, real: top.real, kind: "file" }], notes: [] };
  const entries: Listing["entries"] = [];
  const withSlash = (folder: string): string => (folder.endsWith("/") ? folder : `${folder}/`);
  const [start, from] = [top.shown === "." ? "" : withSlash(top.shown), withSlash(top.real).length];
  const notes = await walk({
    bounds: area.scope.bounds(),
    start: top.real,
    signal,
    choose: (_folder, found) => found.filter(({ name }) => !skip?.(name)),
    visit(real, entry) {
      entries.push({
        shown: start + real.slice(from),
        real,
        kind: entry.isFile() ? "file" : entry.isDirectory() ? "folder" : "other",
      });
      return false;
    },
  });
  return { entries, notes };
}
