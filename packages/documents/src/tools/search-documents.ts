import { LyraError, type Plan, say, type ToolContext, type TreeEntry } from "@lyra/tool-schemas";
import { discardIndex, isDamaged, isFull, openIndex } from "../search/index-file.ts";
import { matchOf } from "../search/passages.ts";
import { refresh } from "../search/refresh.ts";
import type { Dependencies } from "./dependencies.ts";

const USUAL_LIMIT = 8;
const MOST_IN_SCRIPT = 20_000;
const MOST_FILES = 50_000;
const MOST_UNREAD = 20;
// One long book must not crowd out every other file.
const FAIR_SHARE = 3;
const CANDIDATES_PER_RESULT = 10;
// Opening each of a phone's photos and films, only to learn that it is one, would take minutes.
const NO_DOCUMENT =
  /\.(jpe?g|png|gif|webp|hei[cf]|avif|bmp|tiff?|dng|ico|svg|mp[34]|m4[av]|mov|mkv|avi|webm|3gp|aac|amr|flac|ogg|opus|wav|zip|rar|7z|tar|t?gz|xz|bz2|zst|apks?|jar|iso|img|bin|so|exe|dll|class|pyc|o|wasm|db|sqlite|gguf|[ot]tf|woff2?)$/i;

/** Hidden files, Office's lock files and installed packages. */
const isPassedOver = (name: string): boolean => /^(\.|~\$|node_modules$)/.test(name);

async function search(
  deps: Dependencies,
  files: TreeEntry[],
  match: string,
  limit: number,
  context: ToolContext,
): Promise<{ results: object[]; hasMore: boolean; unread: object[]; searched: number }> {
  const index = openIndex(deps.indexFolder);
  try {
    const known = await refresh(deps, index, files, context);
    const names = new Map(files.map(({ real, shown }) => [real, shown]));
    const byId = new Map(known.map(({ id, path }) => [id, names.get(path)]));
    const found = index.find(match, known, Math.min(limit * CANDIDATES_PER_RESULT, MOST_IN_SCRIPT + 1));
    const drafted = new Set(files.filter(({ drafted }) => drafted).map(({ real }) => real));
    if (drafted.size > 0) index.forget(known.filter(({ path }) => drafted.has(path)));
    const surplus = new Set(
      [...Map.groupBy(found, ({ file }) => file).values()].flatMap((own) => own.slice(FAIR_SHARE)),
    );
    const chosen = new Set(found.toSorted((a, b) => Number(surplus.has(a)) - Number(surplus.has(b))).slice(0, limit));
    return {
      results: found
        .filter((each) => chosen.has(each))
        .map(({ file, place, text }) => ({ path: byId.get(file), ...place, text })),
      hasMore: found.length > limit,
      unread: known.flatMap(({ path, problem }) => (problem ? { path: names.get(path), reason: `It ${problem}` } : [])),
      searched: known.length,
    };
  } finally {
    index.close();
  }
}

export async function plan(
  deps: Dependencies,
  args: { query: string; path?: string; limit?: number },
  context: ToolContext,
): Promise<Plan> {
  const match = matchOf(args.query);
  if (!match)
    throw new LyraError("bad_arguments", "query has no letter or digit. Give words, or use search_text for signs.");
  const tree = await deps.files.tree(args.path || ".", context);
  return tree.readPlan(say`Search the documents in`, async () => {
    const { entries, notes } = await tree.list({ signal: context.signal, skip: isPassedOver });
    const all = entries.filter(({ kind, real }) => kind === "file" && (real === tree.real || !NO_DOCUMENT.test(real)));
    const files = all.slice(0, MOST_FILES);
    const limit = args.limit ?? (context.draft ? MOST_IN_SCRIPT : USUAL_LIMIT);
    let { indexFolder } = deps;
    const attempt = (): ReturnType<typeof search> => search({ ...deps, indexFolder }, files, match, limit, context);
    const { results, hasMore, unread, searched } = await attempt().catch((error: unknown) => {
      if (!indexFolder || !(isDamaged(error) || isFull(error))) throw error;
      // On a full disk it could not even forget what was deleted, and its room is better given back.
      discardIndex(indexFolder);
      if (isFull(error)) indexFolder = undefined;
      return attempt();
    });
    const note = [
      ...notes,
      indexFolder !== deps.indexFolder && "The disk is full, so no index is kept, and each search starts over.",
      all.length > files.length && `Only ${MOST_FILES} of ${all.length} files were searched. Search a narrower path.`,
      searched < files.length && `${files.length - searched} file(s) are not read yet. Search again to go on.`,
      unread.length > MOST_UNREAD && `${unread.length - MOST_UNREAD} more files could not be read in full.`,
      hasMore && `These are the best ${limit} passages, and more match.`,
      results.length === 0 && "No passage has any of these words. Try others, in the documents' own language.",
    ].filter(Boolean);
    const more = Math.max(unread.length - MOST_UNREAD, 0) + all.length - searched;
    return {
      content: {
        results,
        files: searched,
        ...(unread.length > 0 && { unread: unread.slice(0, MOST_UNREAD) }),
        ...(more > 0 && { more_unread: more }),
        ...(note.length > 0 && { note: note.join(" ") }),
      },
    };
  });
}
