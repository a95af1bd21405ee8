import { escapeLine, formatBytes, formatLocalTime } from "@lyra/platform";
import {
  type FileChange,
  joined,
  mapContent,
  type PreviewParts,
  type ResolvedPath,
  type StagedCall,
  say,
  spell,
  type Text,
  type WordedPreview,
  type Words,
} from "@lyra/tool-schemas";
import type { Item } from "../disk/item.ts";
import { folderOf, within } from "../scope/paths.ts";
import { type Compared, describeChanges, type Facts, factsOf, movedEnds } from "../text/file-changes.ts";
import { counted, firstFew, grouped, longPreview, previewParts } from "../text/totals.ts";
import { type ChangeSet, commonFolder, lostFile, type Operation, onlyOne, pathOf } from "./operation.ts";

const MOST_FOLDERS = 12;
/** A yes rests on this card, so it shows more than a report of what was done. */
const MOST_DIFFS = 2000;
const MOST_NAMED = 3;
const SHORT_LIST = 4;
/** So many files, each on a row of its own, need no totals. */
const FEW_ROWS = 8;
/** What is lost comes first. */
const VERBS = {
  Delete: { first: say`Delete`, later: say`delete`, done: "deleted" },
  Replace: { first: say`Replace`, later: say`replace`, done: "replaced" },
  Move: { first: say`Move`, later: say`move`, done: "moved" },
  Copy: { first: say`Copy`, later: say`copy`, done: "copied" },
  Create: { first: say`Create`, later: say`create`, done: "created" },
};

type Verb = keyof typeof VERBS;

export interface Card {
  summary: Words;
  preview?: WordedPreview;
  parts?: PreviewParts;
  changes: FileChange[];
  /** The totals, once it is done. */
  done(): string;
}

function verbOf({ from, to, replaces, copyOf }: Operation): Verb {
  if (from) return to ? "Move" : "Delete";
  return replaces ? "Replace" : copyOf ? "Copy" : "Create";
}

const folderShown = ({ shown }: ResolvedPath): string => shown.slice(0, shown.lastIndexOf("/") + 1);
const nameShown = ({ shown }: ResolvedPath): string => shown.slice(shown.lastIndexOf("/") + 1);

const isRenaming = ({ from, to }: Operation): boolean => !!from && !!to && folderOf(from.real) === folderOf(to.real);

/** How much a group of operations takes away or adds. */
function sizeOf(verb: Verb, own: Operation[]): Text | undefined {
  const files = own.map(({ item, replaces }) => replaces ?? item).filter(({ kind }) => kind === "file");
  const bytes = files.reduce((total, { size }) => total + size, 0);
  if (verb === "Move" || files.length === 0 || (verb === "Create" && bytes === 0)) return undefined;
  return verb === "Replace" ? say`${formatBytes(bytes)} of old content` : formatBytes(bytes);
}

/** The first new names, since they are all that a renaming changes. */
function firstRenames(own: Operation[]): Text[] {
  const renamed = own.filter(({ from, to }) => from && to && nameShown(from) !== nameShown(to));
  const lines = renamed
    .slice(0, MOST_NAMED)
    .map((one) => `  ${nameShown(one.from ?? pathOf(one))} → ${nameShown(pathOf(one))}`);
  const more = renamed.length - lines.length;
  return more > 0 ? [...lines, say`  and ${grouped(more)} more new names`] : lines;
}

interface Listing {
  /** The files that undo will not bring back. */
  unkept: Set<Item>;
  /** What the folder is called that paths start from. */
  top: Words;
  /** The card's title gives the totals, or names the only file. */
  title?: "totals" | "file";
}

/** Totals by kind and by folder, and then every item under its folder, so that lines stay short on a phone. */
function listOf(
  shown: Operation[],
  { unkept, top, title }: Listing,
): { sum: Words; done: string; totals: Text[]; items: Text[] } {
  const byVerb = Map.groupBy(shown, verbOf);
  const sum: Words[] = [];
  const done: string[] = [];
  const totals: Text[] = [];
  const items: Text[] = [];
  for (const verb of Object.keys(VERBS) as Verb[]) {
    const own = byVerb.get(verb);
    if (!own) continue;
    const things = counted(own.map(({ item }) => item.kind));
    const { first, later } = VERBS[verb];
    sum.push(say`${sum.length > 0 ? later : first} ${things}`);
    done.push(`${VERBS[verb].done} ${things}`);
    const size = sizeOf(verb, own);
    if (title === "file") {
      if (size && verb !== "Create") totals.push(size);
      continue;
    }
    // With one kind of change, its heading would only repeat the title.
    const hasHeading = !title || byVerb.size > 1;
    if (hasHeading) totals.push(say`${first} ${things}${size ? say` (${size})` : ""}`);

    const goes = verb === "Move" || verb === "Copy";
    const travels = goes && !own.every(isRenaming);
    const at = (place: Text): Words => (travels ? say`to ${place}` : say`in ${place}`);
    const byFolder = [...Map.groupBy(own, (one) => folderShown(pathOf(one)))];
    byFolder.sort(([a], [b]) => (a < b ? -1 : 1));
    const named = byFolder.length > MOST_FOLDERS ? byFolder.slice(0, MOST_FOLDERS - 1) : byFolder;
    const isFew = !goes && own.length <= MOST_NAMED;
    if (isFew) for (const one of own) totals.push(`  ${pathOf(one).shown}`);
    else for (const [folder, { length }] of named) totals.push(say`  ${grouped(length)} ${at(folder || top)}`);
    const others = byFolder.slice(named.length);
    const count = others.reduce((total, [, { length }]) => total + length, 0);
    if (count > 0) totals.push(say`  ${grouped(count)} ${at(say`${grouped(others.length)} other folders`)}`);
    if (verb === "Move") totals.push(...firstRenames(own));
    if (size && !hasHeading) totals.push(verb === "Replace" ? say`  ${size}` : say`  ${size} in all`);

    for (const [path, group] of byFolder) {
      const folder = path || top;
      const renames = group.every(isRenaming);
      items.push(renames ? say`Rename in ${folder}` : goes ? say`${first} to ${folder}` : say`${first} in ${folder}`);
      for (const operation of group) {
        const { from, to, copyOf, item, replaces } = operation;
        const name = nameShown(pathOf(operation));
        const source = renames && from ? nameShown(from) : to && (from ?? copyOf)?.shown;
        const line = !source ? name : `/${source}`.endsWith(`/${name}`) ? source : `${source} → ${name}`;
        const entry = `  ${line}${item.kind === "folder" ? "/" : ""}`;
        items.push(unkept.has(replaces ?? item) && !source ? say`${entry} (no undo)` : entry);
      }
    }
  }
  const lost = unkept.size > 0 ? shown.filter((one) => unkept.has(lostFile(one) as Item)) : [];
  if (lost.length > 0) totals.unshift(say`Too large to undo: ${firstFew(lost.map((one) => pathOf(one).shown))}`);
  const all = done.join(", ");
  const sentence = all ? `${all.charAt(0).toUpperCase()}${all.slice(1)}.` : "Everything is already as asked.";
  return { sum: joined(sum, ", "), done: sentence, totals, items };
}

/** A file that goes by another name on its way, as in a swap, is shown with only its first and its last. */
function withoutDetours(operations: Operation[]): Operation[] {
  const firstMoves = new Map<Item, Operation>();
  const direct: Operation[] = [];
  for (const operation of operations) {
    const { from, to, item } = operation;
    const first = firstMoves.get(item);
    if (!from || !to) direct.push(operation);
    // What happens in a folder between two of its moves is shown under the name that it has then.
    else if (first && (item.kind !== "folder" || first === direct.at(-1))) first.to = to;
    else {
      const move = { ...operation };
      firstMoves.set(item, move);
      direct.push(move);
    }
  }
  const changing = direct.filter(({ from, to }) => from?.real !== to?.real);
  return changing.length > 0 ? changing : operations;
}

/** Said of a file that is replaced whole, unless a diff shows all that it holds. */
function replacedLine({ to, replaces, details, diff, readText }: Operation): Words | undefined {
  if (!to || !replaces || details?.isEdit || (diff && !readText)) return undefined;
  const old = say`${formatBytes(replaces.size)}, last changed ${formatLocalTime(new Date(replaces.modified))}`;
  return say`All that ${escapeLine(to.shown)} holds now is replaced (${old}).`;
}

function comparisons(shown: Operation[], unkept: Set<Item>, workspace: string | undefined): Compared[] {
  return shown.flatMap((operation): Compared[] => {
    const { from, to, item, replaces, copyOf, diff, details, rewritten, readText } = operation;
    const path = pathOf(operation);
    const isElsewhere = path.shown !== path.real && !(workspace && within(path.real, workspace));
    const place = isElsewhere && { real: path.real };
    const lost = unkept.has(lostFile(operation) as Item);
    const origin = from ?? copyOf;
    const common = { shown: path.shown, given: diff, details: details?.text, source: origin?.real };
    if (!to) return [{ ...common, details: undefined, facts: { ...factsOf(item.kind, undefined, lost), ...place } }];
    if (from) {
      const [left, arrived] = movedEnds(from.shown, to.shown, item.kind);
      return [left, { ...common, facts: { ...arrived.facts, ...place } }];
    }
    const facts: Facts = { ...factsOf(replaces?.kind, item.kind, lost), ...place };
    if (copyOf) return [{ ...common, facts: { ...facts, ...(!replaces && { action: "copied" }), from: copyOf.shown } }];
    const old = details && replacedLine(operation);
    if (old) common.details = joined([old, details.text], "\n");
    const compares = item.kind === "file" && !item.fill && !readText && (rewritten || (!diff && !details));
    return [{ ...common, facts, ...(compares && { before: replaces, after: item }) }];
  });
}

/** The card of a lone operation, which its tool's summary has named. */
function lonePreview(operation: Operation, notes: Words[], diffs: string): WordedPreview | undefined {
  const lines: Text[] = notes.map((note) => mapContent(note, escapeLine));
  const { details } = operation;
  const replaced = replacedLine(operation);
  if (replaced) lines.push(replaced);
  if (lines.length === 0 && !details) return diffs ? { kind: "diff", text: diffs } : undefined;
  const text = joined([...lines, details?.text, diffs], "\n");
  return { kind: diffs ? "diff" : "text", text, ...(details?.lead && { lead: lines.length + details.lead }) };
}

/** A single file is named, since "Create 1 file" says nothing in a notification or in undo's list. */
function singleFileSummary([operation, ...others]: Operation[], workspace: string | undefined): Words | undefined {
  if (operation?.item.kind !== "file" || others.length > 0) return undefined;
  const verb = verbOf(operation);
  if (verb === "Move" || verb === "Copy") return undefined;
  const { real } = pathOf(operation);
  const path = workspace && within(real, workspace) ? real.slice(workspace.length + 1) : real;
  return say`${VERBS[verb].first} ${path}`;
}

/** What a person is shown of the changes. `unkept` are the files that undo will not bring back. */
export async function describe(changeSet: ChangeSet, call: StagedCall, unkept: Set<Item>): Promise<Card> {
  const { operations, workspace, roots } = changeSet;
  const { notes = [] } = call;
  const shown = withoutDetours(operations.filter(({ incidental }) => !incidental));
  const described = await describeChanges(comparisons(shown, unkept, workspace), MOST_DIFFS);
  const only = onlyOne(operations);
  const top = workspace ? say`the workspace` : say`shared storage`;
  if (only && call.summary && !call.listed)
    return {
      summary: unkept.size > 0 ? say`${call.summary} (too large to undo)` : call.summary,
      preview: lonePreview(only, notes, described.changes.map(({ diff }) => diff).join("")),
      changes: described.changes,
      done: () => [listOf(shown, { unkept, top }).done, ...notes].join("\n"),
    };
  const file = call.summary ? undefined : singleFileSummary(shown, workspace);
  const title = call.summary ? undefined : file ? "file" : "totals";
  const { sum, done, totals, items } = listOf(shown, { unkept, top, title });
  const folder = commonFolder(operations);
  const where = workspace && within(folder, workspace) ? folder.slice(workspace.length + 1) : folder;
  const total = where && roots.some((root) => within(folder, root)) ? say`${sum} in ${where}` : sum;
  const name = call.summary ?? file ?? total;
  const warned = only ? say`${name} (too large to undo)` : say`${name} (too large to undo in full)`;
  const isBrief = items.length <= SHORT_LIST && unkept.size === 0;
  const lead = isBrief && !file ? [] : totals;
  // With one kind of change, its heading would only repeat the sentence.
  const report = [...(isBrief ? [] : totals).filter((line) => spell(line) !== spell(sum)), ...notes];
  const preview = longPreview([...lead, ...notes], items, described);
  return {
    summary: unkept.size > 0 ? warned : name,
    preview: spell(preview.text) ? preview : undefined,
    parts: previewParts(shown.length > FEW_ROWS ? [...lead, ...notes] : notes, described),
    changes: described.changes,
    done: () => [done, ...report].join("\n"),
  };
}
