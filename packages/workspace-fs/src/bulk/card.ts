import { formatBytes } from "@lyra/platform";
import { joined, type ResolvedPath, say, type Text, type Words } from "@lyra/tool-schemas";
import type { Item } from "../disk/draft.ts";
import { counted, firstFew, grouped } from "../text/totals.ts";
import type { Operation } from "./batch.ts";

const MOST_FOLDERS = 12;
const MOST_NAMED = 3;
/** Deletions come first. */
const VERBS = {
  Delete: { first: say`Delete`, later: say`delete`, done: "deleted" },
  Replace: { first: say`Replace`, later: say`replace`, done: "replaced" },
  Move: { first: say`Move`, later: say`move`, done: "moved" },
  Copy: { first: say`Copy`, later: say`copy`, done: "copied" },
  Create: { first: say`Create`, later: say`create`, done: "created" },
};

type Verb = keyof typeof VERBS;

export interface Card {
  /** As "delete 3 files, move 200 files". */
  sum: Words;
  /** The same, once it is done. */
  done: string;
  totals: Text[];
  items: Text[];
}

function verbOf({ from, to, replaces, copyOf }: Operation): Verb {
  if (from) return to ? "Move" : "Delete";
  return replaces ? "Replace" : copyOf ? "Copy" : "Create";
}

const folderShown = ({ shown }: ResolvedPath): string => shown.slice(0, shown.lastIndexOf("/") + 1) || "./";

/** Totals by kind and by folder, and then every item under its folder, so that lines stay short on a phone. */
export function describeBatch(operations: Operation[], unkept: Set<Item>): Card {
  const shown = operations.filter(({ incidental }) => !incidental);
  const byVerb = Map.groupBy(shown, verbOf);
  const [sum, done, totals, items]: [Words[], string[], Text[], Text[]] = [[], [], [], []];
  for (const verb of Object.keys(VERBS) as Verb[]) {
    const own = byVerb.get(verb);
    if (!own) continue;
    const things = counted(own.map(({ item }) => item.kind));
    const bytes = own.reduce((total, { item }) => total + (item.kind === "file" ? item.size : 0), 0);
    const { first, later } = VERBS[verb];
    sum.push(say`${sum.length > 0 ? later : first} ${things}`);
    done.push(`${VERBS[verb].done} ${things}`);
    totals.push(say`${first} ${things}${verb === "Delete" || verb === "Copy" ? say` (${formatBytes(bytes)})` : ""}`);

    const goes = verb === "Move" || verb === "Copy";
    const at = (place: Text): Words => (goes ? say`to ${place}` : say`in ${place}`);
    const byFolder = [...Map.groupBy(own, ({ from, to }) => folderShown(to ?? from ?? { shown: "", real: "" }))];
    byFolder.sort(([a], [b]) => (a < b ? -1 : 1));
    const named = byFolder.length > MOST_FOLDERS ? byFolder.slice(0, MOST_FOLDERS - 1) : byFolder;
    const isFew = !goes && own.length <= MOST_NAMED;
    if (isFew) for (const { from, to } of own) totals.push(`  ${(to ?? from)?.shown}`);
    else for (const [folder, { length }] of named) totals.push(say`  ${grouped(length)} ${at(folder)}`);
    const others = byFolder.slice(named.length);
    const count = others.reduce((total, [, { length }]) => total + length, 0);
    if (count > 0) totals.push(say`  ${grouped(count)} ${at(say`${grouped(others.length)} other folders`)}`);

    for (const [folder, group] of byFolder) {
      items.push(goes ? say`${first} to ${folder}` : say`${first} in ${folder}`);
      for (const { from, to, copyOf, item, replaces } of group) {
        const name = (to ?? from)?.shown.slice(folder === "./" ? 0 : folder.length);
        const source = to && (from ?? copyOf)?.shown;
        const line = !source ? name : `/${source}`.endsWith(`/${name}`) ? source : `${source} → ${name}`;
        const entry = `  ${line}${item.kind === "folder" ? "/" : ""}`;
        items.push(unkept.has(replaces ?? item) && !source ? say`${entry} (no undo)` : entry);
      }
    }
  }
  const lost = shown.filter(({ to, item, replaces }) => unkept.has(to ? (replaces as Item) : item));
  const names = lost.map(({ from, to }) => (to ?? from)?.shown ?? "");
  if (names.length > 0) totals.unshift(say`Too large to undo: ${firstFew(names)}`);
  return { sum: joined(sum, ", "), done: done.join(", "), totals, items };
}
