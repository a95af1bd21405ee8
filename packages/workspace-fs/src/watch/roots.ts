import fs from "node:fs";
import path from "node:path";
import { LyraError } from "@lyra/tool-schemas";
import { attempt } from "../disk/failures.ts";
import { lineage, missingParents, realPath, within } from "../scope/paths.ts";
import type { Bounds, Scope } from "../scope/scope.ts";
import type { Selection } from "./named-paths.ts";

const MAX_NAMED = 2000;

export interface Root {
  root: string;
  /** The workspace or shared storage. */
  top: string;
  isClosed(real: string): boolean;
  /** Only this is watched, and `root` is the first of its folders. */
  selection?: Selection;
}

interface Scopes {
  workspace: Scope;
  storage?: Scope;
}

/** What may be watched. */
export interface Places {
  workspace: string;
  /** Never looked at: Lyra's own data, and what else is excluded. */
  isClosed(real: string): boolean;
  /** Within the file tools' reach. */
  isShared(real: string): boolean;
  /** In the workspace or shared storage, and yet kept from the file tools, as keys are. */
  isPrivate(real: string): boolean;
}

function unlessRefused<T>(work: () => T): T | undefined {
  try {
    return attempt(work);
  } catch (error) {
    if (!(error instanceof LyraError)) throw error;
  }
}

export function placesOf({ workspace, storage }: Scopes, folder: string, closed: string[]): Places {
  const all = [workspace, storage].flatMap((scope) => (scope && unlessRefused(scope.bounds)) ?? []);
  const around = (real: string): Bounds[] => all.filter(({ root }) => within(real, root));
  const isShared = (real: string): boolean => around(real).some(({ refusal }) => !refusal(real, "entry"));
  return {
    workspace: folder,
    isShared,
    isClosed: (real) => closed.some((one) => within(real, one)),
    isPrivate: (real) => around(real).length > 0 && !isShared(real),
  };
}

/**
 * The workspace, and the folders of shared storage that `paths` are or lie in, outermost first. What is named at the
 * very top of shared storage stands for itself, since all of that is seldom small enough.
 */
export function rootsOf({ workspace, storage }: Scopes, paths: string[], history: string): Root[] {
  const closed = realPath(history);
  function rootIn({ root: top, refusal }: Bounds, root: string): Root {
    return { root, top, isClosed: (real) => real === closed || !!refusal(real, "entry") };
  }
  const own = unlessRefused(workspace.bounds);
  const shared = storage && unlessRefused(storage.bounds);
  const roots = new Map(own ? [[own.root, rootIn(own, own.root)]] : []);
  for (const file of shared ? paths.slice(0, MAX_NAMED) : []) {
    const real = shared && unlessRefused(() => storage?.resolve(file, "target", undefined, shared).real);
    if (!shared || !real || (own && within(real, own.root))) continue;
    const first = missingParents(real)[0] ?? real;
    const isFolder = attempt(() => fs.statSync(first, { throwIfNoEntry: false }))?.isDirectory();
    const root = isFolder || path.dirname(first) === shared.root ? first : path.dirname(first);
    roots.set(root, rootIn(shared, root));
  }
  return [...roots.values()].sort((a, b) => lineage(a.root).length - lineage(b.root).length);
}
