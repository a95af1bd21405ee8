import fs from "node:fs";
import path from "node:path";
import type { AuditRow } from "@lyra/approval-audit";
import { fold } from "@lyra/platform";
import type { Places } from "../../kernel/places.ts";

type Roots = Pick<Places, "workspace" | "storage">;

/** One changed path, absolute. */
interface Change {
  path: string;
  /** Where it was before a move. */
  from?: string;
}

const within = (inner: string, outer: string): boolean =>
  inner.startsWith(outer) && (inner.length === outer.length || inner[outer.length] === "/" || outer === "/");

/** With the links followed, as far as it still exists. */
function realOf(file: string): string {
  const folder = path.dirname(file);
  try {
    return fs.realpathSync(file);
  } catch {
    return folder === file ? file : path.join(realOf(folder), path.basename(file));
  }
}

function changesOf({ files = [], tool, effects = [], phase }: AuditRow, { workspace, storage }: Roots): Change[] {
  const written = new Set(effects.filter(({ action }) => action === "write").map(({ resource }) => resource));
  // A killed call has only what it meant to write.
  if (phase === "intent") return Array.from(written, (resource) => ({ path: resource }));

  /** A path is named from the workspace or from shared storage, and the call's effects tell which. */
  function rootOf(shown: string, real?: string): string {
    if (real?.endsWith(`/${shown}`)) return real.slice(0, -shown.length);
    const isWritten = (root: string): boolean =>
      written.has(path.resolve(root, shown)) || written.has(path.resolve(root, shown, ".."));
    return tool.startsWith("global_") || (!isWritten(workspace) && isWritten(storage)) ? storage : workspace;
  }
  // Older rows do not say what moved where, but those of this tool have just the two ends.
  const [first, second] = files;
  const isOldMove = tool.endsWith("rename_move") && first && second && !first.action;
  const entries = isOldMove ? [{ ...second, action: "moved", from: first.path }] : files;
  return entries.flatMap(({ path: shown, real, action, from, to }) => {
    if (to) return [];
    const root = rootOf(shown, real);
    return { path: path.resolve(root, shown), from: action === "moved" && from ? path.resolve(root, from) : undefined };
  });
}

/**
 * Tells whether a call changed `typed`, something under it, or a file of that name. It must be given every call, newest
 * first, since it learns a file's earlier names from the moves that it passes.
 */
export function fileHistory(typed: string, places: Roots): (call: AuditRow) => boolean {
  const roots = { workspace: realOf(places.workspace), storage: realOf(places.storage) };
  const bases = typed === "." || typed.startsWith("./") ? [roots.workspace] : [roots.workspace, roots.storage];
  const paths = bases.map((base) => path.resolve(base, typed));
  const names = new Set([...paths, ...paths.map(realOf)].map(fold));
  const bareName = typed.includes("/") || typed === "." ? undefined : fold(typed);

  function concerns(change: Change): boolean {
    const now = fold(change.path);
    const before = change.from && fold(change.from);
    const ends = before ? [now, before] : [now];
    for (const end of ends) if (path.basename(end) === bareName) names.add(end);
    // A file moves with its folder.
    const found = [...names].filter((name) => ends.some((end) => within(end, name) || (before && within(name, end))));
    for (const name of found) if (before && within(name, now)) names.add(before + name.slice(now.length));
    return found.length > 0;
  }
  return (call) => changesOf(call, roots).reverse().filter(concerns).length > 0;
}
