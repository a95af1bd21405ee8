import fs from "node:fs";
import path from "node:path";
import { LyraError } from "@lyra/tool-schemas";
import { attempt } from "../disk/failures.ts";
import { lineage, missingParents, realPath, within } from "../scope/paths.ts";
import type { Bounds, Scope } from "../scope/scope.ts";

const MAX_NAMED = 2000;

export interface Root {
  root: string;
  /** The workspace or shared storage. */
  top: string;
  isClosed(real: string): boolean;
}

function unlessRefused<T>(work: () => T): T | undefined {
  try {
    return attempt(work);
  } catch (error) {
    if (!(error instanceof LyraError)) throw error;
  }
}

/**
 * The workspace, and the folders of shared storage that `paths` are or lie in, outermost first. What is named at the
 * very top of shared storage stands for itself, since all of that is seldom small enough.
 */
export function rootsOf(workspace: Scope, storage: Scope | undefined, paths: string[], history: string): Root[] {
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
