import { heading, joinBlocks, link, listItem, spacer, table } from "./markdown.ts";
import { chosenPages, chosenSheets, type Parts, type Reading } from "./part.ts";
import { dateText, MOST_COLUMNS, numberText, sheetParts, timeText } from "./sheet.ts";
import { type Chunks, child, childrenOf, countOf, type Element, findAll, streamXml, textOf } from "./tree.ts";

// A sheet ends in one empty row that is said to repeat a million times. A filled one is held to this.
const MOST_REPEATS = 10_000;
const UNREAD = /^(tracked-changes|binary-data|forms|notes|ruby-text|.*-source|.*-decls|annotation-end|creator|date)$/;

interface Story {
  /** The levels of each list style that are numbered. */
  numbered: Map<string | undefined, Set<number>>;
  /** Footnotes and comments, which go at the end. */
  notes: string[];
}

function inline(parent: Element, story: Story, floating: string[]): string {
  let text = "";
  for (const each of parent.children) {
    if (typeof each === "string") text += each.replace(/[ \t\r\n]+/g, " ");
    else if (each.name === "s") text += " ".repeat(countOf(each.attributes.c, 100));
    else if (each.name === "tab") text += "\t";
    else if (each.name === "line-break") text += "\n";
    else if (each.name === "a") text += link(inline(each, story, floating), each.attributes.href);
    else if (each.name === "note" || each.name === "annotation") text += noteMark(each, story);
    else if (each.attributes["anchor-type"] || each.name === "frame")
      floating.push(joinBlocks(blocks(childrenOf(each), story, true)));
    else if (each.name !== "ruby-text") text += inline(each, story, floating);
  }
  return text;
}

function noteMark(note: Element, story: Story): string {
  const text = blocks(childrenOf(child(note, "note-body") ?? note), story, true).join("\n");
  const mark = `[^${story.notes.length + 1}]`;
  story.notes.push(`${mark}: ${text}`);
  return mark;
}

function listBlocks(list: Element, story: Story, depth: number, outerStyle?: string): string[] {
  const style = list.attributes["style-name"] ?? outerStyle;
  return childrenOf(list).flatMap((item, index) =>
    childrenOf(item).flatMap((each, place) => {
      if (each.name === "list") return listBlocks(each, story, depth + 1, style);
      const [first = "", ...rest] = blocks([each], story);
      const marker = story.numbered.get(style)?.has(depth + 1) ? `${index + 1}.` : "-";
      return [first && place === 0 && each.name === "p" ? listItem(depth, marker, first) : first, ...rest];
    }),
  );
}

function storedValue({ attributes }: Element): string | undefined {
  const { "date-value": date, "time-value": time, value } = attributes;
  if (date) return dateText(date);
  const [, hours, minutes, seconds] = /^PT(\d+)H(\d+)M([\d.]+)S$/.exec(time ?? "") ?? [];
  if (hours) return timeText(Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds));
  const isNumber = value && attributes["value-type"] !== "string" && Number.isFinite(Number(value));
  return isNumber ? numberText(Number(value)) : undefined;
}

function rowOf(row: Element, story: Story, isSheet: boolean): string[] {
  const cells: string[] = [];
  let column = 0;
  for (const cell of childrenOf(row)) {
    const comment = child(cell, "annotation");
    const shown = blocks(
      childrenOf(cell).filter((each) => each !== comment),
      story,
      true,
    ).join("\n");
    const text =
      ((isSheet && !/^0\d+$/.test(shown) ? storedValue(cell) : undefined) ?? shown) +
      (comment ? noteMark(comment, story) : "");
    const end = Math.min(column + countOf(cell.attributes["number-columns-repeated"], MOST_COLUMNS), MOST_COLUMNS);
    for (; text && column < end; column++) cells[column] = text;
    column = end;
  }
  return cells;
}

function blocks(elements: Element[], story: Story, inner = false): string[] {
  return elements.flatMap((each) => {
    const { name, attributes } = each;
    if (name === "list") return listBlocks(each, story, 0);
    if (name === "table")
      return table(
        findAll(each, "table-row").map((row) => Array.from(rowOf(row, story, false), (cell = "") => cell)),
        { inner },
      );
    if (name !== "p" && name !== "h") {
      const inside = UNREAD.test(name) ? [] : blocks(childrenOf(each), story, inner);
      return attributes.class === "title" && inside.join("") ? heading(3, inside.join(" ")) : inside;
    }
    const floating: string[] = [];
    const text = inline(each, story, floating).trim();
    const isHeading = text && !inner && (name === "h" || attributes["style-name"] === "Title");
    return [isHeading ? heading(countOf(attributes["outline-level"], 6), text) : text, ...floating];
  });
}

/** Text, sheets, slides and drawings. `sources` are the styles and the content, or one flat file with both. */
export async function* readOpenDocument(sources: Chunks[], reading: Reading): Parts {
  const story: Story = { numbered: new Map(), notes: [] };
  const sheets: { name: string; rows: string[][]; notes: string[] }[] = [];
  const pages: Element[] = [];
  const margins = new Set<string>();
  const spaced = spacer();
  // A sheet is taken row by row, since its XML is many times larger than its text.
  const sheetOf = new WeakMap<Element, string>();
  function wanted(element: Element, parent?: Element): boolean {
    const { name, attributes } = element;
    const sheet =
      parent?.name === "spreadsheet" && name === "table" ? (attributes.name ?? "") : parent && sheetOf.get(parent);
    if (sheet === undefined)
      return /^(list-style|master-page)$/.test(name) || /^(text|presentation|drawing)$/.test(parent?.name ?? "");
    sheetOf.set(element, sheet);
    return !/^table(-row-group|-header-rows|-rows)?$/.test(name);
  }
  function addToSheet(element: Element, name: string): void {
    if (sheets.at(-1)?.name !== name) sheets.push({ name, rows: [], notes: [] });
    const { rows, notes } = sheets.at(-1) as (typeof sheets)[number];
    if (element.name !== "table-row") return void notes.push(...blocks([element], story));
    const row = rowOf(element, { ...story, notes }, true);
    if (row.length > 0)
      rows.push(...Array(countOf(element.attributes["number-rows-repeated"], MOST_REPEATS)).fill(row));
  }

  for (const source of sources) {
    for await (const elements of streamXml(source, wanted)) {
      for (const element of elements) {
        const { name, attributes } = element;
        const sheet = sheetOf.get(element);
        if (sheet !== undefined) addToSheet(element, sheet);
        else if (name === "page") pages.push(element);
        else if (name === "list-style") {
          const levels = childrenOf(element, "list-level-style-number").map((level) => Number(level.attributes.level));
          story.numbered.set(attributes.name, new Set(levels));
        } else if (name === "master-page") {
          for (const margin of childrenOf(element).filter(
            (each) => /^(header|footer)/.test(each.name) && textOf(each).trim(),
          ))
            margins.add(
              `${margin.name.startsWith("header") ? "Header" : "Footer"}: ${blocks([margin], story, true).join("\n")}`,
            );
        } else yield { text: blocks([element], story).map(spaced).join("") };
      }
    }
  }

  if (sheets.length > 0) {
    for (const { name, rows, notes } of chosenSheets(reading, sheets))
      yield* sheetParts({ name, rows: [rows], more: async () => notes });
  } else if (pages.length > 0) {
    for (const slide of chosenPages(reading, pages.length)) {
      const page = pages[slide - 1];
      const notes = blocks(childrenOf(child(page, "notes")), story, true)
        .join("\n")
        .trim();
      const text = joinBlocks([
        `## Slide ${slide}`,
        ...blocks(childrenOf(page), story),
        notes && `Notes: ${notes}`,
        ...story.notes.splice(0),
      ]);
      yield { text: `${text}\n\n`, place: { slide } };
    }
  } else yield { text: [...story.notes, ...margins].map(spaced).join("") };
}
