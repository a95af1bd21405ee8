import { paragraphShaper } from "./docx-styles.ts";
import { chosenForm, figureId, figures } from "./drawing.ts";
import { joinBlocks, link, oneLine, spacer, table } from "./markdown.ts";
import { type Package, type Relation, targetsOf } from "./package.ts";
import type { Parts, Reading } from "./part.ts";
import { child, childrenOf, countOf, type Element, findAll, streamXml, textOf } from "./tree.ts";

const MOST_COLUMNS = 64;
const SIGNS: Record<string, string> = { tab: "\t", ptab: "\t", br: "\n", cr: "\n", noBreakHyphen: "-" };
const NOTE_MARKS: Record<string, string> = { footnote: "", endnote: "end", comment: "comment" };
// Properties, text that a tracked change took out, and the pronunciation printed over a word.
const UNREAD = new Set(["pPr", "rPr", "sdtPr", "del", "moveFrom", "rt"]);

/** One part of the file, such as the body or a header. */
interface Story {
  relations: Map<string, Relation>;
  figures: Map<string, string>;
  shape: ReturnType<typeof paragraphShaper>;
}

/** A paragraph's text. What floats beside it, such as a text box, is added to `floating`. */
function inline(parent: Element | undefined, story: Story, floating: string[]): string {
  let text = "";
  for (const each of childrenOf(parent)) {
    const { name, attributes } = each;
    if (name === "t") text += textOf(each);
    else if (Object.hasOwn(SIGNS, name)) text += SIGNS[name];
    else if (name === "hyperlink")
      text += link(inline(each, story, floating), story.relations.get(attributes.id ?? "")?.target);
    else if (name === "AlternateContent") text += inline(chosenForm(each), story, floating);
    else if (name === "txbxContent") floating.push(joinBlocks(blocks(childrenOf(each), story, true)));
    else if (name === "textpath") floating.push(attributes.string ?? "");
    else if (name === "docPr" && attributes.descr) floating.push(`[Picture: ${oneLine(attributes.descr)}]`);
    else if (name === "checkBox") text += isTicked(each) ? "☒" : "☐";
    else if (name === "den") text += `/(${inline(each, story, floating)})`;
    else if (name === "num") text += `(${inline(each, story, floating)})`;
    else if (/^(footnote|endnote|comment)Reference$/.test(name))
      text += `[^${NOTE_MARKS[name.replace("Reference", "")]}${attributes.id}]`;
    else if (figureId(each)) floating.push(story.figures.get(figureId(each)) ?? "");
    else if (!UNREAD.has(name)) text += inline(each, story, floating);
  }
  return text;
}

function isTicked(box: Element): boolean {
  const state = child(box, "checked") ?? child(box, "default");
  return state !== undefined && !/^(0|false|off)$/.test(state.attributes.val ?? "");
}

function rowOf(row: Element, story: Story): string[] {
  const blanks = (stated: Element | undefined, less: number): string[] =>
    Array(countOf(`${Number(stated?.attributes.val) - less + 1}`, MOST_COLUMNS) - 1).fill("");
  const cells = findAll(row, "tc").flatMap((cell) => [
    blocks(childrenOf(cell), story, true).join("\n"),
    ...blanks(child(cell, "tcPr", "gridSpan"), 1),
  ]);
  return [...blanks(child(row, "trPr", "gridBefore"), 0), ...cells];
}

function blocks(elements: Element[], story: Story, inner = false): string[] {
  return elements.flatMap((each) => {
    if (each.name === "tbl")
      return table(
        findAll(each, "tr").map((row) => rowOf(row, story)),
        { inner },
      );
    if (each.name === "AlternateContent") return blocks(childrenOf(chosenForm(each)), story, inner);
    if (each.name !== "p" && each.name !== "r")
      return UNREAD.has(each.name) ? [] : blocks(childrenOf(each), story, inner);
    const floating: string[] = [];
    const text = inline(each, story, floating).trim();
    return [story.shape(text, child(each, "pPr"), inner), ...floating];
  });
}

export async function* readDocx(zip: Package, main: string, reading: Reading): Parts {
  const relations = await zip.relations(main);
  const partOf = (type: string): Promise<Element> => zip.xml(targetsOf(relations, type)[0]);
  const shape = paragraphShaper(await partOf("styles"), await partOf("numbering"));
  async function storyOf(name: string): Promise<Story> {
    const own = await zip.relations(name);
    return { relations: own, figures: await figures(zip, own), shape };
  }
  const spaced = spacer();

  const body = await storyOf(main);
  for await (const elements of streamXml(zip.chunks(main), (_, parent) => parent?.name === "body")) {
    for (const element of elements) {
      yield { text: blocks([element], body).map(spaced).join("") };
      // Export scripts put a whole page of HTML, or another document, here.
      const inserted = element.name === "altChunk" && relations.get(element.attributes.id ?? "")?.target;
      if (!inserted) continue;
      const parts = await Array.fromAsync(reading.inner(await zip.bytes(inserted)));
      yield { text: spaced(parts.map(({ text }) => text).join("")) };
    }
  }

  for (const [kind, mark] of Object.entries(NOTE_MARKS)) {
    for (const name of targetsOf(relations, `${kind}s`)) {
      const story = await storyOf(name);
      for (const note of childrenOf(await zip.xml(name), kind)) {
        const { id, author } = note.attributes;
        const text = blocks(childrenOf(note), story, true).filter(Boolean).join("\n");
        if (text) yield { text: spaced(`[^${mark}${id}]: ${author ? `${author}: ` : ""}${text}`) };
      }
    }
  }

  // Each section has its own, mostly with the same words.
  const margins = new Set<string>();
  for (const [type, label] of Object.entries({ header: "Header", footer: "Footer" })) {
    for (const name of targetsOf(relations, type)) {
      const text = blocks(childrenOf(await zip.xml(name)), await storyOf(name), true)
        .filter(Boolean)
        .join("\n");
      if (text) margins.add(`${label}: ${text}`);
    }
  }
  yield { text: [...margins].map(spaced).join("") };
}
