// `edit_document` with `replace`: changes text in a docx or a pptx. Every `old` is sought in the file as it was.
import { clip } from "@lyra/platform";
import { joinRuns, type TextRun } from "@lyra/platform/markdown";
import { say } from "@lyra/tool-schemas";
import { Refusal } from "../parser/protocol.ts";
import { NOT_XML } from "../write/office-zip.ts";
import { marksOf, OBJECT, type Passage, piecesIn } from "./passages.ts";
import type { Change, Edits, Patched, TextPlace } from "./patchers.ts";
import { type NewPart, rewriteZip } from "./rewrite-zip.ts";
import { openText, type TextDocument, type TextPart } from "./text-parts.ts";
import { type Match, nearestLine, searcher } from "./text-search.ts";
import { NEW_PARAGRAPH, TextWriter } from "./text-writer.ts";
import type { Splice } from "./xml-spans.ts";

const LONGEST_OLD = 5000;
const MOST_MATCHES = 20_000;
const MOST_ADDED = 4 << 20;
const MOST_LISTED = 5;
const CONTEXT = 40;

type Replacement = Edits["replace"][number];

interface Found extends Match {
  part: TextPart;
  passage: Passage;
}

const withLineFeeds = (text: string): string =>
  text.replace(/\r\n?|[\v\f\u2028]/g, "\n").replaceAll(NEW_PARAGRAPH, "\n\n");

const counted = (found: Found[]): Found[] => found.filter(({ passage }) => !passage.isCopy);

/** `read_document` shows once a header or a footer that several sections repeat. */
function countAsRead(found: Found[]): number {
  const byPart = Map.groupBy(counted(found), ({ part }) => part);
  const keyOf = (part: TextPart): unknown =>
    /^(header|footer)$/.test(part.place.part)
      ? part.place.part + part.passages.map(({ text }) => text).join("\n")
      : part;
  const counts = new Map(Array.from(byPart, ([part, own]) => [keyOf(part), own.length]));
  return counts.values().reduce((sum, count) => sum + count, 0);
}

function placeOf({ part, passage, start }: Found): TextPlace {
  if (part.place.part !== "paragraph") return part.place;
  return { ...part.place, number: piecesIn(passage, { start, end: start + 1 })[0]?.paragraph.number };
}

/** A match with some of the words around it, as it reads once these splices are made. */
function inContext({ part, passage, start, end }: Found, splices: Splice[] = []): string {
  const runsOf = (from: number, to: number): TextRun[] =>
    piecesIn(passage, { start: from, end: to }).map((piece) => ({
      ...marksOf(part.xml, piece),
      text: piece.next ? NEW_PARAGRAPH : piece.text.slice(Math.max(from - piece.at, 0), to - piece.at),
    }));
  const before = passage.text.slice(Math.max(0, start - CONTEXT - 1), start).replace(/^.*\n/s, "");
  const after = passage.text.slice(end, end + CONTEXT + 1).replace(/\n.*/s, "");
  const lead = before.length > CONTEXT ? before.replace(/^(\S{0,15} |.[\udc00-\udfff]?)/s, "") : before;
  const trail = after.length > CONTEXT ? after.replace(/( \S{0,15}|[\ud800-\udbff]?.)$/s, "") : after;
  let runs: TextRun[] = [];
  let at = start - lead.length;
  for (const splice of splices) {
    const like = splice.start === splice.end && splice.start > start ? splice.start - 1 : splice.start;
    runs = runs.concat(runsOf(at, splice.start), { ...runsOf(like, like + 1)[0], text: splice.text });
    at = splice.end;
  }
  const text = joinRuns(runs.concat(runsOf(at, end + trail.length)))
    .replaceAll(NEW_PARAGRAPH, " ¶ ")
    .replaceAll(OBJECT, "[Object]");
  return `${lead === before ? "" : "…"}${text}${trail === after ? "" : "…"}`;
}

/** Groups the matches of a passage that would show in each other's context, where they must not read as unchanged. */
function neighbours(found: Found[]): Found[][] {
  const groups: Found[][] = [];
  let end = 0;
  for (const match of found.toSorted((a, b) => a.start - b.start)) {
    const isNear = match.start - end <= CONTEXT && !match.passage.text.slice(end, match.start).includes("\n");
    if (isNear && groups.length > 0) groups.at(-1)?.push(match);
    else groups.push([match]);
    end = Math.max(end, match.end);
  }
  return groups;
}

function changeOf(group: Found[]): Change {
  const span = { ...(group[0] as Found), end: Math.max(...group.map(({ end }) => end)) };
  const splices = group.flatMap((match) => match.splices).sort((a, b) => a.start - b.start || a.end - b.end);
  const count = group.length > 1 && { count: group.length };
  return { place: placeOf(span), before: inContext(span), after: inContext(span, splices), ...count };
}

function wrongCount(parts: TextPart[], old: string, found: Found[], expected: number): Refusal {
  const quoted = `"${clip(old, 80)}"`;
  if (found.length > 0) {
    const listed = found.slice(0, MOST_LISTED).map((each) => {
      const { part, number = "" } = placeOf(each);
      return `${`${part} ${number}`.trim()}: ${clip(inContext(each), 300)}`;
    });
    const advice = `Include more of the text around it, or set expected_replacements to ${found.length}.`;
    return new Refusal("no_match", say`has ${quoted} ${found.length} time(s), not ${expected}.`, {
      instruction: [advice, ...listed].join("\n"),
    });
  }
  const nearest = nearestLine(
    parts.flatMap(({ passages }) => passages.map(({ text }) => text)),
    old,
  );
  return new Refusal("no_match", say`does not have ${quoted}.`, {
    instruction: `Give the words alone, from one cell or box, without list numbers, Markdown or marks in brackets. Comments, equations, chart data and tracked deletions are not searched.${nearest ? ` The nearest paragraph is:\n${nearest}` : ""}`,
  });
}

async function find(document: TextDocument, replacement: Replacement): Promise<Found[]> {
  const old = withLineFeeds(replacement.old);
  const next = withLineFeeds(replacement.new);
  const expected = replacement.expected_replacements ?? 1;
  if (old.length > LONGEST_OLD)
    throw new Refusal(
      "too_large",
      `was not changed: old is over ${LONGEST_OLD} characters. Give several shorter ones.`,
    );
  if (next.search(NOT_XML) !== -1)
    throw new Refusal("bad_arguments", `cannot hold the control character in "${clip(next, 80)}". Leave it out.`);
  let found: Found[] = [];
  for (const load of [async () => document.parts, document.layouts]) {
    const parts = await load();
    for (const isLoose of [false, true]) {
      const search = searcher(old, next, isLoose);
      found = parts.flatMap((part) =>
        part.passages.flatMap((passage) => search(passage.text).map((match) => ({ ...match, part, passage }))),
      );
      // A space may stand for a line break, and not for the end of a paragraph.
      if (isLoose && !old.includes("\n"))
        found = found.filter((each) => !piecesIn(each.passage, each).some(({ kind }) => kind === "end"));
      if (counted(found).length === expected || countAsRead(found) === expected) return found;
    }
    if (counted(found).length > 0) break;
  }
  throw wrongCount(document.parts, old, counted(found), expected);
}

function refuseOverlaps(found: Found[]): void {
  for (const [passage, own] of Map.groupBy(found, (each) => each.passage)) {
    const splices = own.flatMap((each) => each.splices).sort((a, b) => a.start - b.start || a.end - b.end);
    const clash = splices.find(({ start }, at) => start < (splices[at - 1]?.end ?? 0));
    if (!clash) continue;
    const words = clip(passage.text.slice(clash.start, Math.max(clash.end, clash.start + 20)), 80);
    throw new Refusal("bad_arguments", `was not changed: two replacements both change "${words}". Join them into one.`);
  }
}

/** Numbers for tracked changes, above every id that the parts use. */
function idCounter(parts: TextPart[]): () => number {
  let last: number | undefined;
  const highest = ({ xml }: TextPart): number =>
    xml.matchAll(/:id="(\d{1,9})"/g).reduce((most, [, id]) => Math.max(most, Number(id)), 0);
  return () => {
    last = (last ?? Math.max(...parts.map(highest))) + 1;
    return last;
  };
}

export async function patchText(bytes: Buffer, replacements: Edits["replace"]): Promise<Patched> {
  const document = await openText(bytes);
  let found: Found[] = [];
  let added = 0;
  for (const replacement of replacements) {
    const own = await find(document, replacement);
    found = found.concat(own.filter(({ splices }) => splices.length > 0));
    added += own.length * replacement.new.length;
    if (found.length > MOST_MATCHES || added > MOST_ADDED)
      throw new Refusal(
        "too_large",
        `would get over ${MOST_MATCHES} changes or 4 million characters. Make fewer at once.`,
      );
  }
  refuseOverlaps(found);

  const notes = new Set<string>();
  const nextId = idCounter(document.parts);
  const changes: Change[] = [];
  const rewritten = new Map<string, NewPart>();
  for (const [part, own] of Map.groupBy(found, (each) => each.part)) {
    const writer = new TextWriter(part.xml, document.protection, notes, nextId);
    const written = own.map((match) => ({
      ...match,
      splices: match.splices.map((splice) => ({ ...splice, text: writer.change(match.passage, match, splice) })),
    }));
    for (const near of Map.groupBy(counted(written), ({ passage }) => passage).values())
      for (const group of neighbours(near)) changes.push(changeOf(group));
    rewritten.set(part.name, Buffer.from(writer.finish(), part.encoding));
  }
  return { bytes: rewritten.size > 0 ? await rewriteZip(bytes, rewritten) : bytes, changes, notes: [...notes] };
}
