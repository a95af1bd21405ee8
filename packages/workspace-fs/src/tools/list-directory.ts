import { formatLocalTime } from "@lyra/platform";
import { say, spell, type Tool } from "@lyra/tool-schemas";
import { attempt, GARBLED, isGarbled } from "../disk/failures.ts";
import { type Entry, type Item, kindOf } from "../disk/item.ts";
import { type Area, readPlan, resolve } from "../scope/area.ts";
import { existingFolder } from "../scope/expect.ts";
import { visibleEntries, walk } from "../scope/walk.ts";
import { fileTool, type Schemas } from "./define.ts";

const PAGE = 500;
const MAX_ENTRIES = 200_000;

interface Listed {
  name: string;
  entry: Entry;
  item?: Item;
}

const ORDERS = {
  name: (): number => 0,
  modified: ({ item }: Listed): number => item?.modified ?? 0,
  size: ({ item, entry }: Listed): number => (entry.isFile() ? (item?.size ?? 0) : -1),
};

export function listDirectory(area: Area, schemas: Schemas): Tool {
  return fileTool(schemas.listDirectory, async (args, context) => {
    const { sort = "name", offset = 0 } = args;
    const page = context.draft ? MAX_ENTRIES : PAGE;
    const folder = existingFolder(resolve(area, context, args.path, "browse"));
    const glob = args.glob ? (await import("../scope/glob.ts")).compileGlob(args.glob) : undefined;
    // A glob with a path in it says how deep to go. Any other is about names, at every level listed.
    const byPath = glob && /\/|\*\*/.test(args.glob ?? "");
    const depth = args.depth ?? (byPath ? Number.POSITIVE_INFINITY : 1);
    const start = folder.real.replace(/\/?$/, "/");

    return readPlan(area, say`List`, folder, async () => {
      const all: Listed[] = [];
      function visit(name: string, entry: Entry): boolean {
        if (!glob || glob.picks(byPath ? name.split("/") : [entry.name])) all.push({ name, entry });
        return all.length >= MAX_ENTRIES;
      }
      const enters = (names: string[]): boolean => names.length < depth && (!byPath || glob.enters(names));
      const notes: string[] = [];
      if (depth === 1) for (const entry of visibleEntries(folder, folder.real)) visit(entry.name, entry);
      else {
        const missed = await walk({
          start: folder,
          signal: context.signal,
          enters: (real) => enters(real.slice(start.length).split("/")),
          visit: (real, entry) => visit(real.slice(start.length), entry),
        });
        notes.push(...missed, ...(all.length >= MAX_ENTRIES ? [`Stopped at ${MAX_ENTRIES}. List less deep.`] : []));
      }

      const itemOf = ({ name }: Listed): Item | undefined => attempt(() => folder.view.item(start + name));
      if (sort !== "name") for (const listed of all) listed.item = itemOf(listed);
      all.sort((a, b) => ORDERS[sort](b) - ORDERS[sort](a) || (a.name < b.name ? -1 : 1));
      const entries = all.slice(offset, offset + page).map((listed) => {
        const { name, entry, item = itemOf(listed) } = listed;
        const size = item?.kind === "file" && { size: item.size };
        return {
          name,
          kind: kindOf(entry),
          ...size,
          ...(item && { modified: formatLocalTime(new Date(item.modified)) }),
        };
      });
      const next_offset = offset + page < all.length ? offset + page : undefined;
      if (next_offset) notes.push(`Cut: ${page} of ${all.length} entries. Go on with offset ${next_offset}.`);
      if (offset > 0 && entries.length === 0) notes.push(`There are only ${all.length} entries.`);
      if (entries.some(({ name, modified }) => !modified && isGarbled(name))) notes.push(spell(GARBLED));
      const note = notes.join(" ");
      return { content: { path: folder.shown, entries, ...(next_offset && { next_offset }), ...(note && { note }) } };
    });
  });
}
