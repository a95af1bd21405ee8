// OpenDocument's paragraphs, lists, tables and frames as Markdown.
import {
  blending,
  checkBox,
  EMPTY_FIELD,
  heading,
  inFont,
  joinBlocks,
  joinRuns,
  link,
  listItem,
  MERGED_ABOVE,
  MERGED_LEFT,
  marked,
  oneLine,
  type TextRun,
  table,
  trackedChange,
  UNKNOWN_COLOUR,
} from "@lyra/platform/markdown";
import { type NoteKind, noteText } from "./notes.ts";
import { chartText, controlText, equationText, fieldmarkText } from "./odf-objects.ts";
import type { Counts, Look, OdfStyles } from "./odf-styles.ts";
import { child, childrenOf, countOf, type Element, findAll, textOf } from "./tree.ts";

const MOST_COLUMNS = 1024;
const DEEPEST_LEVEL = 9;
const UNREAD =
  /^(binary-data|notes|ruby-text|number|title|desc|.*-source|.*-decls|annotation-end|creator|date|change-info|list-item-value)$/;

/** What is known of a document, and how far its reading has come. */
export interface Story {
  styles: OdfStyles;
  /** Tracked changes and the controls of forms, by id. They come before the text that refers to them. */
  declared: Map<string | undefined, Element>;
  /** The counts of lists, by a list's id, and by its style for the latest with that. Headings count under "". */
  lists: Map<string, Counts>;
  /** The tracked change that has started and not ended. */
  change?: string;
  /** Footnotes and comments, which go at the end. */
  notes: string[];
  note(kind: NoteKind, id: unknown): string;
  picture(image: Element, description?: string): string;
  /** The content of an embedded object. */
  object(address: string): Element | undefined;
}

/** A paragraph as it is read, and the blocks that go before and after it. */
interface Line {
  story: Story;
  runs: TextRun[];
  before: string[];
  floating: string[];
  isHidden?: boolean;
}

/** Where a block is. Within a cell, a box or a note there can be no heading and no table. */
interface OdfContext {
  inner?: boolean;
  look?: Look;
  /** Counts the paragraph as a list's item. */
  item?: (paragraph: Element) => { depth: number; marker: string };
}

const linesOf = (parent: Element | undefined, story: Story, look?: Look): string =>
  blocks(childrenOf(parent), story, { inner: true, look }).filter(Boolean).join("\n");

/** `look` within an element that may have a background of its own. */
function onGround(element: Element, story: Story, look?: Look): Look | undefined {
  const ground = element.attributes["style-name"] && story.styles.ground(element);
  return ground ? { ...look, ground } : look;
}

function changeLabel(region: Element | undefined): string | undefined {
  const [change] = childrenOf(region);
  const kind = change?.name === "insertion" ? "Inserted" : change?.name === "deletion" ? "Deleted" : undefined;
  return kind && trackedChange(kind, textOf(child(change, "change-info", "creator")));
}

/** Follows the start or end of a change, and gives the paragraphs that a deletion took from this place. */
function passChange({ name, attributes }: Element, story: Story): string[] {
  const region = story.declared.get(attributes["change-id"]);
  if (name !== "change") story.change = name === "change-start" ? changeLabel(region) : undefined;
  if (name !== "change" || !region) return [];
  // Taking it from the list ends a deletion that refers to itself.
  story.declared.delete(attributes["change-id"]);
  const own = { ...story, change: changeLabel(region) };
  return findAll(child(region, "deletion"), "p", "h")
    .filter((each) => !childrenOf(child(region, "deletion", "change-info")).includes(each))
    .map((each) => joinBlocks(paragraph({ ...each, name: "p" }, own, { inner: true }, false)));
}

/** What a frame shows. It may hold an object, and then a picture of that for programs that cannot draw it. */
function frameText(frame: Element, story: Story, place: OdfContext): { text: string; isInline?: boolean } {
  const description = textOf(child(frame, "desc")) || textOf(child(frame, "title"));
  const holder = child(frame, "object");
  const object =
    holder &&
    (childrenOf(holder).find(({ name }) => /^(math|document)$/.test(name)) ??
      story.object(holder.attributes.href ?? ""));
  if (object?.name === "math") return { text: equationText(object), isInline: true };
  const body = child(object, "body");
  const chart = child(body, "chart");
  if (chart) return { text: chartText(chart) };
  if (body || child(frame, "text-box") || child(frame, "table"))
    return {
      text: joinBlocks(
        blocks(
          childrenOf(body ?? frame).filter(({ name }) => name !== "image"),
          story,
          place,
        ),
      ),
    };
  const image = child(frame, "image");
  const mark = image ? story.picture(image, description) : `[Object${description && `: ${oneLine(description)}`}]`;
  return { text: `${mark} ${linesOf(image, story)}`.trim(), isInline: true };
}

function inline(parent: Element, line: Line, look: Look): void {
  const { story, runs } = line;
  const add = (text: string, own: Look = look): void => {
    if (!text) return;
    const unseen = blending(own.colour, own.ground);
    const label = story.change ?? own.label ?? unseen?.label;
    runs.push({ text, shift: own.shift, struck: own.struck, hidden: own.hidden || unseen?.hidden, label });
  };
  for (const each of parent.children) {
    if (typeof each === "string") {
      add(inFont(each.replace(/[ \t\r\n]+/g, " "), look.font));
      continue;
    }
    const { name, attributes } = each;
    const isTrue = (attribute: string): boolean => attributes[attribute] === "true";
    if (name === "span") inline(each, line, { ...look, ...story.styles.look("text", attributes["style-name"]) });
    else if (name === "s") add(" ".repeat(countOf(attributes.c, 100)));
    else if (name === "tab") add("\t");
    else if (name === "line-break") add("\n");
    else if (name === "a") {
      const start = runs.length;
      inline(each, line, look);
      runs.push({ text: link(joinRuns(runs.splice(start)), attributes.href) });
    } else if (name === "note" || name === "annotation") {
      const kind = name === "annotation" ? "comment" : attributes["note-class"] === "endnote" ? "endnote" : "footnote";
      const mark = story.note(kind, {});
      story.notes.push(
        noteText(mark, linesOf(child(each, "note-body") ?? each, story), textOf(child(each, "creator"))),
      );
      add(mark, { ...look, shift: undefined });
    } else if (/^change(-start|-end)?$/.test(name)) {
      const deleted = passChange(each, story);
      // Whole paragraphs that were deleted stood before this one.
      if (runs.length === 0) line.before.push(...deleted.splice(0, deleted.length - 1));
      runs.push({ text: deleted.filter(Boolean).join("\n") });
    } else if (name === "hidden-paragraph") line.isHidden ||= isTrue("is-hidden");
    else if (name === "hidden-text")
      add(textOf(each) || (attributes["string-value"] ?? ""), { ...look, hidden: look.hidden || isTrue("is-hidden") });
    else if (name === "placeholder" || isTrue("showing-place-holder"))
      inline(each, line, { ...look, label: EMPTY_FIELD });
    else if (name === "content-control" && isTrue("checkbox")) add(checkBox(isTrue("checked")));
    else if (name === "fieldmark") add(fieldmarkText(each));
    else if (name === "drop-down") add(textOf(each));
    else if (name === "control") add(` ${blocks([each], story).join("")} `);
    else if (name === "frame") {
      const { text, isInline } = frameText(each, story, {
        inner: true,
        look: { hidden: look.hidden, ground: UNKNOWN_COLOUR },
      });
      if (isInline) add(text, { ...look, shift: undefined, colour: undefined });
      else line.floating.push(text);
    } else if (attributes["anchor-type"])
      line.floating.push(
        joinBlocks(blocks([each], story, { inner: true, look: { ground: UNKNOWN_COLOUR } })) || "[Drawing]",
      );
    else if (
      !UNREAD.test(name) ||
      (name === "title" && parent.name !== "frame") ||
      name === "date" ||
      name === "creator"
    )
      inline(each, line, look);
  }
}

function paragraph(element: Element, story: Story, { inner, look, item }: OdfContext, isTrimmed = true): string[] {
  const { name, attributes } = element;
  const line: Line = { story, runs: [], before: [], floating: [] };
  const own = { ...look, ...story.styles.look("paragraph", attributes["style-name"]) };
  inline(element, line, { ...own, hidden: own.hidden || look?.hidden });
  const whole = marked(joinRuns(line.runs), { hidden: line.isHidden });
  const text = isTrimmed ? whole.trim() : whole;
  if (name === "p" && !item && inner) return [...line.before, text, ...line.floating];
  const chain = story.styles.chain("paragraph", attributes["style-name"]);
  const level = countOf(attributes["outline-level"], DEEPEST_LEVEL + 1);
  function outlined(): { depth: number; marker: string } | undefined {
    // An empty list style switches the numbering of headings off.
    const listStyle = chain.map((style) => style.attributes["list-style-name"]).find((each) => each !== undefined);
    if (name !== "h" || listStyle === "" || attributes["is-list-header"] === "true") return undefined;
    const counts = story.lists.get("") ?? [];
    story.lists.set("", counts);
    return { depth: 0, marker: story.styles.nextMarker("", level - 1, counts, attributes["start-value"]) };
  }
  const isGone = line.isHidden || (text && line.runs.every((run) => run.hidden || run.label?.startsWith("Deleted")));
  const { depth = 0, marker = "" } = (isGone ? undefined : item ? item(element) : outlined()) ?? {};
  const isTitle =
    attributes["style-name"] === "Title" ||
    (chain[0]?.attributes["parent-style-name"] === "Title" && !chain[0].attributes.class);
  const isHeading = !inner && (name === "h" || isTitle);
  const shaped = isHeading
    ? heading(level, marker === "-" ? text : `${marker} ${text}`)
    : marker
      ? listItem(depth, marker, text)
      : text;
  return [...line.before, text && shaped, ...line.floating];
}

function listBlocks(
  list: Element,
  story: Story,
  place: OdfContext,
  outer?: { style?: string; depth: number; counts: Counts },
): string[] {
  const { "style-name": stated, "continue-list": earlier, "continue-numbering": goesOn, id } = list.attributes;
  const style = stated ?? outer?.style;
  const depth = outer ? Math.min(outer.depth + 1, DEEPEST_LEVEL) : 0;
  const counts =
    outer?.counts ??
    (earlier || goesOn === "true" ? story.lists.get(earlier ? `#${earlier}` : `.${style}`) : undefined) ??
    [];
  if (!outer) story.lists.set(`#${id}`, counts).set(`.${style}`, counts);
  return childrenOf(list).flatMap((entry) => {
    const first =
      entry.name === "list-item" ? childrenOf(entry).find(({ name }) => /^(p|h|list)$/.test(name)) : undefined;
    function item({ attributes }: Element): { depth: number; marker: string } {
      const inherited = story.styles
        .chain("paragraph", attributes["style-name"])
        .map((each) => each.attributes["list-style-name"]);
      const name = entry.attributes["style-override"] ?? style ?? inherited.find(Boolean);
      return { depth, marker: story.styles.nextMarker(name, depth, counts, entry.attributes["start-value"]) };
    }
    return childrenOf(entry).flatMap((each) =>
      each.name === "list"
        ? listBlocks(each, story, place, { style, depth, counts })
        : blocks([each], story, { ...place, item: each === first ? item : () => ({ depth, marker: "" }) }),
    );
  });
}

function rowOf(row: Element, story: Story, look?: Look): string[] {
  const cells: string[] = [];
  let column = 0;
  let span = { end: 0, mark: "" };
  for (const cell of childrenOf(row)) {
    const { "number-columns-repeated": repeats, "number-columns-spanned": width } = cell.attributes;
    const own = linesOf(cell, story, onGround(cell, story, look));
    const isCovered = cell.name === "covered-table-cell";
    if (!isCovered) span = { end: column + countOf(width, MOST_COLUMNS), mark: own && MERGED_LEFT };
    const end = Math.min(column + countOf(repeats, MOST_COLUMNS), MOST_COLUMNS);
    // An embedded sheet ends in an empty cell that repeats to its edge.
    for (; (own || isCovered || !repeats) && column < end; column++)
      cells[column] = isCovered ? (column < span.end ? span.mark : MERGED_ABOVE) + marked(own, { hidden: true }) : own;
    column = end;
  }
  return Array.from(cells, (cell = "") => cell);
}

export function blocks(elements: Element[], story: Story, place: OdfContext = {}): string[] {
  return elements.flatMap((each) => {
    const { name, attributes } = each;
    if (name === "p" || name === "h") return paragraph(each, story, place);
    if (name === "list") return listBlocks(each, story, place);
    if (name === "table")
      return table(
        findAll(each, "table-row").map((row) =>
          rowOf(row, story, onGround(row, story, onGround(each, story, place.look))),
        ),
        place,
      );
    if (/^change(-start|-end)?$/.test(name)) return passChange(each, story);
    if (name === "control")
      return story.declared.has(attributes.control)
        ? controlText(story.declared.get(attributes.control) as Element)
        : [];
    if (name === "tracked-changes" || name === "forms") {
      const declare = (element: Element): void => {
        if (element.attributes.id) story.declared.set(element.attributes.id, element);
        if (/^(tracked-changes|forms?)$/.test(element.name)) childrenOf(element).forEach(declare);
      };
      declare(each);
      return [];
    }
    if (UNREAD.test(name)) return [];
    const isHidden = /^(none|printer)$/.test(attributes.display ?? "") || attributes["is-hidden"] === "true";
    const look = onGround(each, story, place.look);
    const own = { inner: place.inner, look: isHidden ? { ...look, hidden: true } : look };
    const inside = name === "frame" ? [frameText(each, story, own).text] : blocks(childrenOf(each), story, own);
    return attributes.class === "title" && inside.join("") ? heading(3, inside.join(" ")) : inside;
  });
}
