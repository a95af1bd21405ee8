import { heading, joinBlocks, link, listItem, spacer, table } from "./markdown.ts";
import { chosenPages, type Parts, type Reading } from "./part.ts";
import { type Chunks, child, childrenOf, countOf, type Element, findAll, streamXml, textOf } from "./tree.ts";

const MOST_COLUMNS = 16_384;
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

function rowOf(row: Element, story: Story): string[] {
  const cells: string[] = [];
  let column = 0;
  for (const cell of childrenOf(row)) {
    const comment = child(cell, "annotation");
    const shown = blocks(
      childrenOf(cell).filter((each) => each !== comment),
      story,
      true,
    ).join("\n");
    const text = shown + (comment ? noteMark(comment, story) : "");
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
        findAll(each, "table-row").map((row) => Array.from(rowOf(row, story), (cell = "") => cell)),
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

/** Text, slides and drawings. `sources` are the styles and the content, or one flat file with both. */
export async function* readOpenDocument(sources: Chunks[], reading: Reading): Parts {
  const story: Story = { numbered: new Map(), notes: [] };
  const pages: Element[] = [];
  const margins = new Set<string>();
  const spaced = spacer();
  const wanted = ({ name }: Element, parent?: Element): boolean =>
    /^(list-style|master-page)$/.test(name) || /^(text|presentation|drawing)$/.test(parent?.name ?? "");

  for (const source of sources) {
    for await (const elements of streamXml(source, wanted)) {
      for (const element of elements) {
        const { name, attributes } = element;
        if (name === "page") pages.push(element);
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

  if (pages.length > 0) {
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
