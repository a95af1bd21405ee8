import path from "node:path";
import { clip, nameMatcher } from "@lyra/platform";
import { say, type Tool } from "@lyra/tool-schemas";
import { type Area, readPlan, resolve } from "../scope/area.ts";
import { existingFolder } from "../scope/expect.ts";
import { walk } from "../scope/walk.ts";
import { fileTool, type Schemas } from "./define.ts";

const MAX_MATCHES = 200;

export function searchFiles(area: Area, schemas: Schemas): Tool {
  return fileTool(schemas.searchFiles, (args, context) => {
    const start = existingFolder(resolve(area, context, args.path ?? ".", "browse"));
    const { offset = 0 } = args;
    const end = context.draft ? Number.POSITIVE_INFINITY : offset + MAX_MATCHES;
    const matches = nameMatcher(args.query);
    return readPlan(area, say`Search for names with "${clip(args.query, 80)}" in`, start, async () => {
      const byName: string[] = [];
      const byPath: string[] = [];
      const notes = await walk({
        start,
        signal: context.signal,
        visit(real, entry) {
          const shown = path.join(start.shown, real.slice(start.real.length), entry.isDirectory() ? "/" : "");
          if (matches(entry.name)) byName.push(shown);
          else if (byPath.length <= end && matches(shown)) byPath.push(shown);
          return byName.length > end;
        },
      });
      const found = [...byName, ...byPath];
      const isCut = found.length > end;
      if (isCut)
        notes.push(`Cut at ${MAX_MATCHES} matches. Narrow the query or the path, or go on with offset ${end}.`);
      if (found.length === 0)
        notes.push(`Only names were searched. To look inside files, call ${schemas.searchText.name}.`);
      const rest = { ...(isCut && { next_offset: end }), ...(notes.length > 0 && { note: notes.join(" ") }) };
      return { content: { matches: found.slice(offset, end), ...rest } };
    });
  });
}
