// Word's paragraphs and tables as Markdown. A docx holds these elements, and a doc is translated into them.
import {
  blending,
  checkBox,
  EMPTY_FIELD,
  inFont,
  joinBlocks,
  joinRuns,
  link,
  type Marks,
  MERGED_ABOVE,
  MERGED_LEFT,
  marked,
  oneLine,
  type TextRun,
  table,
  trackedChange,
  UNKNOWN_COLOUR,
} from "@lyra/platform/markdown";
import { chosenForm, figureId } from "./drawing.ts";
import type { NoteKind } from "./notes.ts";
import { ommlText } from "./omml.ts";
import { child, childrenOf, countOf, type Element, findAll, textOf } from "./tree.ts";
import { fieldText, symbolText, UNREAD_CONTROL } from "./word-fields.ts";
import { isOn, type Look, shadingOf, type WordStyles } from "./word-styles.ts";
import { tableParts } from "./word-table-parts.ts";

const MOST_COLUMNS = 64;
const SIGNS = new Map(Object.entries({ tab: "\t", ptab: "\t", br: "\n", cr: "\n", noBreakHyphen: "-" }));
const CHANGES = new Map<string, "Inserted" | "Deleted">([
  ["ins", "Inserted"],
  ["moveTo", "Inserted"],
  ["cellIns", "Inserted"],
  ["del", "Deleted"],
  ["moveFrom", "Deleted"],
  ["cellDel", "Deleted"],
]);
// Properties, and the pronunciation printed over a word.
const UNREAD = new Set(["pPr", "rPr", "sdtPr", "sdtEndPr", "tcPr", "sectPr", "rt"]);

/** One part of the file, such as the body or a header, and what its ids refer to. */
export interface Story {
  styles: WordStyles;
  /** The fields that have begun and not ended, outermost first. One may run over many paragraphs. */
  fields: Field[];
  note(kind: NoteKind, id: string): string;
  picture(id: string, description?: string): string;
  address?(id: string): string | undefined;
  figure?(id: string): string | undefined;
}

interface Field {
  code: string;
  form?: Element;
  /** Where its result starts among the paragraph's runs, once its code has ended. */
  start?: number;
}

/** A paragraph as it is read. What floats beside it, such as a text box, comes after it. */
interface Line {
  story: Story;
  style?: string;
  runs: TextRun[];
  floating: string[];
  /** Of the drawing that is being read. */
  description?: string;
}

/** The marks of what an element holds: a tracked change, or a content control that still shows its prompt. */
function within(element: Element, marks: Look): Look {
  const change = CHANGES.get(element.name);
  if (change) return { ...marks, label: trackedChange(change, element.attributes.author) };
  return element.name === "sdt" && isOn(child(element, "sdtPr", "showingPlcHdr"))
    ? { ...marks, label: EMPTY_FIELD }
    : marks;
}

/** A content control's box, whatever sign it is drawn with. */
function controlBox(element: Element): string | undefined {
  const box = element.name === "sdt" ? child(element, "sdtPr", "checkbox") : undefined;
  return box && checkBox(isOn(child(box, "checked")));
}

function add(line: Line, text: string, marks: Marks): void {
  // What lies in a field's code is not shown, even the result of another field.
  const field = line.story.fields.findLast(({ start }) => start === undefined);
  if (field) field.code += text;
  else if (text)
    line.runs.push({ text, shift: marks.shift, struck: marks.struck, hidden: marks.hidden, label: marks.label });
}

/** Puts what `rewrite` makes of the runs from `start` on in their place, unless that is nothing. */
function replaceRuns(line: Line, start: number, marks: Marks, rewrite: (text: string) => string | undefined): void {
  const before = joinRuns(line.runs.slice(start));
  const text = rewrite(before);
  if (text === undefined || text === before) return;
  line.runs.length = Math.min(start, line.runs.length);
  add(line, text, before.trim() ? {} : marks);
}

function fieldCharacter(element: Element, line: Line, marks: Marks): void {
  const { fields } = line.story;
  const type = element.attributes.fldCharType;
  if (type === "begin") return void fields.push({ code: "", form: child(element, "ffData") });
  const field = type === "end" ? fields.pop() : fields.at(-1);
  if (!field) return;
  field.start ??= line.runs.length;
  if (type === "end") replaceRuns(line, field.start, marks, (result) => fieldText(field.code, result, field.form));
}

function drawing(element: Element, line: Line, look: Look): void {
  if (child(element, "control")) return void add(line, UNREAD_CONTROL, look);
  const about = findAll(element, "docPr", "shape")[0]?.attributes;
  const program = child(element, "OLEObject")?.attributes.ProgID;
  const before = line.runs.length + line.floating.length;
  line.description = about?.descr || about?.alt || about?.title || (program && `an embedded ${program}`);
  inlineChildren(element, line, { ...look, shift: undefined });
  const isUnmarked = before === line.runs.length + line.floating.length;
  if (isUnmarked && (element.name !== "pict" || about))
    add(line, line.description ? `[Drawing: ${oneLine(line.description)}]` : "[Drawing]", {
      ...look,
      shift: undefined,
    });
}

function inlineChildren(parent: Element | undefined, line: Line, look: Look): void {
  for (const each of parent?.children ?? []) if (typeof each !== "string") inline(each, line, look);
}

function inline(element: Element, line: Line, look: Look): void {
  const { name, attributes } = element;
  const { story, runs, floating } = line;
  const start = runs.length;
  switch (name) {
    case "r": {
      // In an equation, a run has a second set of properties before Word's own.
      const properties = element.children.findLast(
        (each): each is Element => typeof each !== "string" && each.name === "rPr",
      );
      const own = story.styles.look(line.style, properties);
      const colour = own.colour ?? look.colour;
      const unseen = colour && child(element, "t") ? blending(colour, own.ground ?? look.ground) : undefined;
      const label = look.label ?? unseen?.label;
      const hidden = look.hidden || own.hidden || unseen?.hidden;
      const struck = own.struck ?? look.struck;
      inlineChildren(element, line, label || hidden || struck ? { ...own, label, hidden, struck } : own);
      return;
    }
    case "t":
    case "delText":
      add(line, inFont(textOf(element), look.font), look);
      return;
    case "sym":
      add(line, symbolText(Number.parseInt(attributes.char ?? "", 16) || 0, attributes.font), look);
      return;
    case "instrText":
    case "delInstrText": {
      const field = story.fields.at(-1);
      if (field) field.code += textOf(element);
      return;
    }
    case "fldChar":
      fieldCharacter(element, line, look);
      return;
    case "fldSimple":
      inlineChildren(element, line, look);
      replaceRuns(line, start, look, (result) => fieldText(attributes.instr ?? "", result));
      return;
    case "hyperlink": {
      inlineChildren(element, line, look);
      const address = story.address?.(attributes.id ?? "");
      replaceRuns(
        line,
        start,
        look,
        (label) => address && link(label, attributes.anchor ? `${address}#${attributes.anchor}` : address),
      );
      return;
    }
    case "oMath":
    case "oMathPara": {
      const runText = (run: Element): string => {
        const own: Line = { ...line, runs: [] };
        inline(run, own, {});
        return joinRuns(own.runs);
      };
      add(line, ommlText(element, runText), look);
      return;
    }
    case "footnoteReference":
    case "endnoteReference":
    case "commentReference":
      add(line, story.note(name.replace("Reference", "") as NoteKind, attributes.id ?? ""), {
        ...look,
        shift: undefined,
      });
      return;
    case "drawing":
    case "pict":
    case "object":
      drawing(element, line, look);
      return;
    case "blip":
    case "imagedata": {
      const id = attributes.embed ?? attributes.link ?? attributes[":id"];
      if (id) add(line, story.picture(id, line.description), { ...look, shift: undefined });
      return;
    }
    case "AlternateContent":
      inlineChildren(chosenForm(element), line, look);
      return;
    case "txbxContent": {
      const inBox = { label: look.label, hidden: look.hidden, ground: UNKNOWN_COLOUR };
      floating.push(joinBlocks(blocks(childrenOf(element), { ...story, fields: [] }, true, inBox)));
      return;
    }
    case "textpath":
      floating.push(attributes.string ?? "");
      return;
  }
  if (UNREAD.has(name)) return;
  const sign = SIGNS.get(name) ?? controlBox(element);
  if (sign) add(line, sign, look);
  else if (figureId(element)) floating.push(marked(story.figure?.(figureId(element)) ?? "[Chart]", look));
  else inlineChildren(element, line, within(element, look));
}

const onColour = (look: Look, ground: string | undefined): Look => (ground ? { ...look, ground } : look);

/** A table's rows or a row's cells, each with the marks of what wraps it and of its own properties. */
function partsOf(parent: Element, name: "tr" | "tc", around: Marks): [Element, Marks][] {
  return childrenOf(parent).flatMap((each): [Element, Marks][] => {
    if (each.name !== name) return partsOf(each, name, within(each, around));
    const properties = child(each, `${name}Pr`);
    const marks = childrenOf(properties).reduce((all, property) => within(property, all), around);
    return [[each, isOn(child(properties, "hidden")) ? { ...marks, hidden: true } : marks]];
  });
}

/** `look` with what a table's style says over it. */
function underStyle(look: Look, { struck, hidden, colour, ground }: Look): Look {
  if (!(struck || hidden || colour || ground)) return look;
  return { ...look, struck, hidden: hidden || look.hidden, colour, ground: ground ?? look.ground };
}

function tableText(element: Element, story: Story, inner: boolean, marks: Look): string {
  const properties = child(element, "tblPr");
  const style = child(properties, "tblStyle")?.attributes.val;
  const rows = partsOf(element, "tr", onColour(marks, shadingOf(properties)));
  const partsAt = story.styles.formatsCells(style) ? tableParts(properties, rows.length) : undefined;
  const texts = rows.map(([row, own], at) =>
    rowOf(row, story, own, partsAt && ((column, count) => story.styles.cellLook(style, partsAt(at, column, count)))),
  );
  return table(texts, { inner });
}

function rowOf(row: Element, story: Story, around: Marks, styled?: (column: number, count: number) => Look): string[] {
  const count = (stated: Element | undefined): number => countOf(stated?.attributes.val, MOST_COLUMNS);
  const skipped = child(row, "trPr", "gridBefore");
  const cells: string[] = Number(skipped?.attributes.val) > 0 ? Array(count(skipped)).fill("") : [];
  const own = partsOf(row, "tc", around);
  let column = 0;
  for (const [cell, marks] of own) {
    const look = styled ? underStyle(marks, styled(column++, own.length)) : marks;
    const properties = child(cell, "tcPr");
    const goesOn = (name: string): boolean =>
      (child(properties, name)?.attributes.val ?? "continue") === "continue" && !!child(properties, name);
    const text = blocks(childrenOf(cell), story, true, onColour(look, shadingOf(properties))).join("\n");
    const merged = goesOn("vMerge") ? MERGED_ABOVE : goesOn("hMerge") ? MERGED_LEFT : undefined;
    // Word does not show what a covered cell holds.
    cells.push(merged ? merged + marked(text, { hidden: true }) : text);
    for (let more = count(child(properties, "gridSpan")); more > 1; more--)
      cells.push(merged ?? (text.trim() && MERGED_LEFT));
  }
  return cells;
}

/** `inner` blocks lie in a cell, a box or a note, where there can be no heading and no table. */
export function blocks(elements: Element[], story: Story, inner = false, marks: Look = {}): string[] {
  return elements.flatMap((each) => {
    const { name } = each;
    if (name === "tbl") return tableText(each, story, inner, marks);
    if (name === "AlternateContent") return blocks(childrenOf(chosenForm(each)), story, inner, marks);
    if (name !== "p" && name !== "r" && !name.startsWith("oMath"))
      return UNREAD.has(name) ? [] : blocks(childrenOf(each), story, inner, within(each, marks));
    const properties = child(each, "pPr");
    const line: Line = { story, style: child(properties, "pStyle")?.attributes.val, runs: [], floating: [] };
    inline(each, line, onColour(marks, shadingOf(properties) ?? story.styles.ground(line.style)));
    // A field that never ends must not swallow the rest of the text.
    for (const field of story.fields) field.start = 0;
    return [story.styles.shape(joinRuns(line.runs).trim(), properties, inner), ...line.floating];
  });
}

/** The text of a note, a header or a footer. */
export const asideText = (elements: Element[], story: Story): string =>
  blocks(elements, { ...story, fields: [] }, true)
    .filter(Boolean)
    .join("\n");
