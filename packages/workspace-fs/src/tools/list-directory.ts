import fs, { type Dirent, type Stats } from "node:fs";
import { formatLocalTime } from "@lyra/platform";
import { say, spell, type Tool } from "@lyra/tool-schemas";
import { attempt, GARBLED, isGarbled } from "../disk/failures.ts";
import { existingFolder, kindOf } from "../scope/expect.ts";
import { visibleEntries, walk } from "../scope/walk.ts";
import { type Area, fileTool, readPlan, type Schemas } from "./area.ts";

const PAGE = 500;
const MAX_ENTRIES = 200_000;

interface Listed {
  name: string;
  entry: Dirent;
  stats?: Stats;
}

const ORDERS = {
  name: (): number => 0,
  modified: ({ stats }: Listed): number => stats?.mtimeMs ?? 0,
  size: ({ stats, entry }: Listed): number => (entry.isFile() ? (stats?.size ?? 0) : -1),
};

export function listDirectory(area: Area, schemas: Schemas): Tool {
  return fileTool(schemas.listDirectory, async (args, { signal }) => {
    const { sort = "name", offset = 0 } = args;
    const folder = existingFolder(area.scope.resolve(args.path, "browse"));
    const glob = args.glob ? (await import("../scope/glob.ts")).compileGlob(args.glob) : undefined;
    // A glob with a path in it says how deep to go. Any other is about names, at every level listed.
    const byPath = glob && /\/|\*\*/.test(args.glob ?? "");
    const depth = args.depth ?? (byPath ? Number.POSITIVE_INFINITY : 1);
    const start = folder.real.replace(/\/?$/, "/");

    return readPlan(area, say`List`, folder, async () => {
      const bounds = area.scope.bounds();
      const all: Listed[] = [];
      function visit(name: string, entry: Dirent): boolean {
        if (!glob || glob.picks(byPath ? name.split("/") : [entry.name])) all.push({ name, entry });
        return all.length >= MAX_ENTRIES;
      }
      const enters = (names: string[]): boolean => names.length < depth && (!byPath || glob.enters(names));
      const notes: string[] = [];
      if (depth === 1) for (const entry of visibleEntries(bounds, folder.real)) visit(entry.name, entry);
      else {
        const missed = await walk({
          bounds,
          start: folder.real,
          signal,
          enters: (real) => enters(real.slice(start.length).split("/")),
          visit: (real, entry) => visit(real.slice(start.length), entry),
        });
        notes.push(...missed, ...(all.length >= MAX_ENTRIES ? [`Stopped at ${MAX_ENTRIES}. List less deep.`] : []));
      }

      const statsOf = ({ name }: Listed): Stats | undefined => attempt(() => fs.lstatSync(start + name));
      if (sort !== "name") for (const listed of all) listed.stats = statsOf(listed);
      all.sort((a, b) => ORDERS[sort](b) - ORDERS[sort](a) || (a.name < b.name ? -1 : 1));
      const entries = all.slice(offset, offset + PAGE).map((listed) => {
        const { name, entry, stats = statsOf(listed) } = listed;
        const size = stats?.isFile() && { size: stats.size };
        return { name, kind: kindOf(entry), ...size, ...(stats && { modified: formatLocalTime(stats.mtime) }) };
      });
      const next_offset = offset + PAGE < all.length ? offset + PAGE : undefined;
      if (next_offset) notes.push(`Cut: ${PAGE} of ${all.length} entries. Go on with offset ${next_offset}.`);
      if (offset > 0 && entries.length === 0) notes.push(`There are only ${all.length} entries.`);
      if (entries.some(({ name, modified }) => !modified && isGarbled(name))) notes.push(spell(GARBLED));
      const note = notes.join(" ");
      return { content: { path: folder.shown, entries, ...(next_offset && { next_offset }), ...(note && { note }) } };
    });
  });
}
