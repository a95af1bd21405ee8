import fs from "node:fs";
import { messageOf } from "@lyra/platform";
import { LyraError, type ToolContext, type TreeEntry } from "@lyra/tool-schemas";
import type { Dependencies } from "../tools/dependencies.ts";
import { LARGEST_DOCUMENT, load, refuseOver } from "../tools/load.ts";
import type { IndexedFile, IndexFile, ReadFile } from "./index-file.ts";
import { passagesOf } from "./passages.ts";

const LONGEST_TEXT = 4_000_000;
const MOST_SECONDS = 240;
const SAVE_EVERY_MS = 1000;
// A binary file of another name was never expected in the results.
const EXPECTED = /\.(pdf|(doc|xls|ppt)[xmb]?|od[tspg]|epub|html?|eml|msg|rtf|wps|et|dps|txt|md|[ct]sv)$/i;

/** Changes whenever the file does, also when a copy keeps its size and date. Nothing, for one that is gone. */
function stampOf(real: string): string | undefined {
  try {
    const stats = fs.lstatSync(real);
    return stats.isFile() ? `${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` : undefined;
  } catch {
    return undefined;
  }
}

async function readFile(
  deps: Dependencies,
  { shown, real, drafted }: TreeEntry,
  context: ToolContext,
): Promise<ReadFile> {
  const { signal } = context;
  // Taken first, so that a change meanwhile is seen by the next search.
  const known = { path: real, stamp: (!drafted && stampOf(real)) || "" };
  let isBinary = true;
  try {
    const file = await deps.files.source(shown, context);
    refuseOver(LARGEST_DOCUMENT, file);
    const request = { bytes: await load(file), offset: 0, length: LONGEST_TEXT, scans: 0 };
    isBinary = request.bytes.includes(0);
    const { pieces, next } = await (await deps.parser()).run("read", request, { name: shown, signal });
    const scans = pieces.filter(({ isScan }) => isScan).length;
    const problems = [
      scans > 0 && `has ${scans} scanned page(s), which are not searched. read_document shows them.`,
      next !== undefined && `is searched only up to offset ${next}.`,
    ];
    return { ...known, passages: passagesOf(pieces), problem: problems.filter(Boolean).join(" It ") || null };
  } catch (error) {
    signal.throwIfAborted();
    const code = error instanceof LyraError ? error.code : undefined;
    const problem = messageOf(error).replace(`${shown} `, "");
    if (code === "not_text" && isBinary && !EXPECTED.test(real)) return { ...known, passages: [], problem: null };
    // What was no fault of the file's is tried again next time.
    return {
      ...known,
      passages: [],
      problem,
      ...((!code || code === "unavailable" || code === "conflict") && { stamp: "" }),
    };
  }
}

/** Brings the index up to date with `files`, and gives those of them that are in it: all, unless time ran out. */
export async function refresh(
  deps: Dependencies,
  index: IndexFile,
  files: TreeEntry[],
  context: ToolContext,
): Promise<IndexedFile[]> {
  const drafted = new Set(files.filter(({ drafted }) => drafted).map(({ real }) => real));
  // Every file is looked at, in whatever folder, so that any search forgets what was deleted.
  const { fresh = [], stale = [] } = Object.groupBy(index.files(), ({ path, stamp }) =>
    !drafted.has(path) && stampOf(path) === stamp ? "fresh" : "stale",
  );
  index.forget(stale);
  const known = new Set(fresh.map(({ path }) => path));
  const missing = files.filter(({ real }) => !known.has(real));
  const began = performance.now();
  const unsaved: ReadFile[] = [];
  let saved = began;
  for (const [done, file] of missing.entries()) {
    context.progress({ done, total: missing.length, message: `Reading ${file.shown}` });
    unsaved.push(await readFile(deps, file, context));
    if (performance.now() - saved < SAVE_EVERY_MS && done < missing.length - 1) continue;
    index.add(unsaved.splice(0));
    saved = performance.now();
    if (saved - began > MOST_SECONDS * 1000) break;
  }
  const wanted = new Set(files.map(({ real }) => real));
  return (missing.length > 0 ? index.files() : fresh).filter(({ path }) => wanted.has(path));
}
