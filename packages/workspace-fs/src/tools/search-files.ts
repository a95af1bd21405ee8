import path from "node:path";
import type { Tool } from "@lyra/tool-schemas";
import { clip, fold } from "@lyra/tool-schemas/internal";
import { existingFolder } from "../scope/expect.ts";
import { walk } from "../scope/walk.ts";
import { type Area, fileTool, readPlan, type Schemas } from "./area.ts";

const MAX_MATCHES = 200;

/** Tests for a fragment in any letter case. A `*` stands for anything, and `*.md` must end the name. */
function matcher(query: string): (text: string) => boolean {
  const typed = fold(query.trim() || query).replaceAll("\\", "/");
  const parts = typed.replace(/^(\.|\*\*)\//, "").split("*");
  const ending = /\*\.[^*]+$/.test(typed) ? (parts.at(-1) ?? "") : "";
  return (text) => {
    const folded = fold(text);
    let from = 0;
    for (const part of parts) {
      const at = folded.indexOf(part, from);
      if (at === -1) return false;
      from = at + part.length;
    }
    return folded.endsWith(ending);
  };
}

export function searchFiles(area: Area, schemas: Schemas): Tool {
  return fileTool(schemas.searchFiles, (args, { signal }) => {
    const start = existingFolder(area.scope.resolve(args.path ?? ".", "browse"));
    const matches = matcher(args.query);
    return readPlan(area, `Search for names with "${clip(args.query, 80)}" in`, start, async () => {
      const byName: string[] = [];
      const byPath: string[] = [];
      const notes = await walk({
        bounds: area.scope.bounds(),
        start: start.real,
        signal,
        visit(real, entry) {
          const shown = path.join(start.shown, real.slice(start.real.length), entry.isDirectory() ? "/" : "");
          if (matches(entry.name)) byName.push(shown);
          else if (byPath.length <= MAX_MATCHES && matches(shown)) byPath.push(shown);
          return byName.length > MAX_MATCHES;
        },
      });
      const found = [...byName, ...byPath];
      if (found.length > MAX_MATCHES) notes.push(`Cut at ${MAX_MATCHES} matches. Narrow the query or the path.`);
      return { content: { matches: found.slice(0, MAX_MATCHES), ...(notes.length > 0 && { note: notes.join(" ") }) } };
    });
  });
}
