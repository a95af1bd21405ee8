// The text of a Word or PowerPoint part as a person reads it, with the place in the XML of every character.
import { inFont, isSymbolFont, type Marks, shifted } from "@lyra/platform/markdown";
import { decodeXML } from "entities/decode";
import { symbolText } from "../read/word-fields.ts";
import { attribute, childOf, holds, openingTag, type Span, type XmlNode } from "./xml-spans.ts";

const SIGNS = new Map(Object.entries({ tab: "\t", ptab: "\t", br: "\n", cr: "\n", noBreakHyphen: "-" }));
const UNREAD = new Set(["pPr", "rPr", "endParaRPr", "sdtPr", "sdtEndPr", "sectPr", "tblPr", "tcPr", "trPr", "rt"]);
// These may stand between two paragraphs, and show nothing.
const RANGE_MARK = /^(bookmark(Start|End)|commentRange(Start|End)|proofErr)$/;
/** Stands for an equation, or a picture that has a paragraph to itself, so that no match runs across one. */
export const OBJECT = "\ufffc";

export interface Field {
  code: string;
  /** All of it but its result. */
  markup: Span[];
  hasResult?: boolean;
}

/** What lies around a piece of text. */
export interface Surroundings {
  /** A tracked insertion or deletion. */
  revision?: XmlNode;
  /** The properties of content controls, outermost first. */
  controls: XmlNode[];
  isLink?: boolean;
  /** Office saves a text box twice, for new programs and for old. This is in the second form. */
  isCopy?: boolean;
}

export interface Paragraph {
  node: XmlNode;
  /** Its opening tag and its properties. */
  head: Span;
  /** Word's own paragraph, and not a drawing's. */
  isWord: boolean;
  /** Where its text starts in the passage. */
  at: number;
  number: number;
}

export interface Piece {
  /** A `sign` is an element such as a tab. What is `fixed`, such as a page break, stays. An `end` joins two paragraphs. */
  kind: "text" | "sign" | "fixed" | "end";
  /** Where it starts in the passage. */
  at: number;
  text: string;
  /** The text as it is stored, where a symbol font or raising shows it as another of the same length. */
  stored?: string;
  node: XmlNode;
  run?: XmlNode;
  paragraph: Paragraph;
  /** For an `end`. */
  next?: Paragraph;
  around: Surroundings;
  /** The fields whose result it is, outermost first. */
  fields: Field[];
  /** It lies where a protected document may be edited. */
  isPermitted: boolean;
}

/** Paragraphs that follow each other directly, such as those of a cell. A line feed stands between them. */
export interface Passage {
  text: string;
  pieces: Piece[];
  isCopy: boolean;
}

export const isOn = (xml: string, flag: XmlNode | undefined): boolean =>
  flag !== undefined && !/^(0|false|off)$/.test(attribute(xml, flag, "val") ?? "");

export const isDeletion = (revision?: XmlNode): boolean => /^(del|moveFrom|cellDel)$/.test(revision?.name ?? "");

export const revisionIn = (properties?: XmlNode): XmlNode | undefined =>
  properties?.children.findLast(({ name }) => /^(ins|del|moveTo|moveFrom|cellIns|cellDel)$/.test(name));

function contentOf(xml: string, { innerStart, innerEnd }: XmlNode): string {
  const text = xml.slice(innerStart, innerEnd);
  if (!/[&<]/.test(text)) return text;
  return text.replace(/<!\[CDATA\[(.*?)\]\]>|<!--.*?-->|&[^;]*;/gs, (whole, data?: string) =>
    whole.startsWith("&") ? decodeXML(whole) : (data ?? ""),
  );
}

/** Whether a run's own properties raise or lower it. */
export function shiftOf(xml: string, properties: XmlNode | undefined): "raised" | "lowered" | undefined {
  const align = attribute(xml, childOf(properties, "vertAlign"), "val");
  const height = Number.parseFloat(attribute(xml, properties, "baseline") ?? "0");
  if (align === "superscript" || height > 0) return "raised";
  return align === "subscript" || height < 0 ? "lowered" : undefined;
}

/** What a run's own properties do that changes the meaning of its text. */
export function marksOf(xml: string, { run }: Piece): Marks {
  const properties = childOf(run, "rPr");
  const has = (name: string): boolean => isOn(xml, childOf(properties, name));
  const strike = attribute(xml, properties, "strike") ?? "noStrike";
  return { struck: has("strike") || has("dstrike") || strike !== "noStrike", hidden: has("vanish") };
}

/** As `read_document` shows a run's text, where that keeps each character in its place. */
function shownText(xml: string, stored: string, properties: XmlNode | undefined): string {
  if (!properties) return stored;
  const font =
    attribute(xml, childOf(properties, "rFonts"), "ascii") ?? attribute(xml, childOf(properties, "latin"), "typeface");
  const shift = /^[\d+\-−=()]+$/.test(stored.trim()) && shiftOf(xml, properties);
  const shown = isSymbolFont(font)
    ? inFont(stored, font)
    : shift
      ? stored.replace(/\S+/, (digits) => shifted(digits, shift))
      : stored;
  return shown.length === stored.length ? shown : stored;
}

export function passagesOf(xml: string, root: XmlNode): Passage[] {
  const wordPrefix = /^(document|hdr|ftr|footnotes|endnotes)$/.test(root.name) ? root.prefix : undefined;
  const passages: Passage[] = [];
  let fields: Field[] = [];
  let permissions = 0;
  let paragraphs = 0;

  function fieldCharacter(node: XmlNode): void {
    const type = attribute(xml, node, "fldCharType");
    if (type === "begin") fields = [...fields, { code: "", markup: [] }];
    const field = fields.at(-1);
    field?.markup.push(node);
    if (field && type === "separate") field.hasResult = true;
    if (type === "end") fields = fields.slice(0, -1);
  }

  function within(node: XmlNode, around: Surroundings): Surroundings {
    const { name } = node;
    if (name === "permStart") permissions++;
    if (name === "permEnd") permissions--;
    if (name === "hyperlink") return { ...around, isLink: around.isLink || !!attribute(xml, node, "id") };
    const control = name === "sdt" && childOf(node, "sdtPr");
    if (control) return { ...around, controls: [...around.controls, control] };
    const revision = /^(ins|del|moveTo|moveFrom)$/.test(name)
      ? node
      : (name === "tr" || name === "tc") && revisionIn(childOf(node, `${name}Pr`));
    return revision ? { ...around, revision } : around;
  }

  function readParagraph(paragraph: Paragraph, passage: Passage, outside: Surroundings): void {
    function add(kind: Piece["kind"], text: string, node: XmlNode, around: Surroundings, run?: XmlNode): void {
      if (!text || isDeletion(around.revision) || fields.some(({ hasResult }) => !hasResult)) return;
      const shown = kind === "text" ? shownText(xml, text, childOf(run, "rPr")) : text;
      const stored = shown === text ? undefined : text;
      const at = passage.text.length;
      passage.pieces.push({
        kind,
        at,
        text: shown,
        stored,
        node,
        run,
        paragraph,
        around,
        fields,
        isPermitted: permissions > 0,
      });
      passage.text += shown;
    }

    function inRun(node: XmlNode, run: XmlNode, around: Surroundings): void {
      const { name } = node;
      const sign = SIGNS.get(name);
      if (name === "t") add("text", contentOf(xml, node), node, around, run);
      else if (sign)
        add(/^(page|column)$/.test(attribute(xml, node, "type") ?? "") ? "fixed" : "sign", sign, node, around, run);
      else if (name === "sym") {
        const code = Number.parseInt(attribute(xml, node, "char") ?? "", 16) || 0;
        add("sign", symbolText(code, attribute(xml, node, "font")), node, around, run);
      } else if (name === "fldChar") fieldCharacter(node);
      else if (name === "instrText") {
        const field = fields.at(-1);
        if (field) field.code += contentOf(xml, node);
        field?.markup.push(node);
      } else if (name === "ruby") inline(node, around);
      else if (holds(node, "p")) {
        const outer = fields;
        fields = [];
        blocks(node, around);
        fields = outer;
      } else if (name === "AlternateContent") {
        // An emoji.
        const letters = childOf(childOf(node, "Fallback"), "t");
        if (letters) add("sign", contentOf(xml, letters), node, around, run);
      }
    }

    function inline(parent: XmlNode, around: Surroundings): void {
      for (const node of parent.children) {
        const { name } = node;
        if (UNREAD.has(name)) continue;
        if (name === "r") for (const each of node.children) inRun(each, node, around);
        else if (name === "br") add("sign", "\n", node, around, node);
        else if (name.startsWith("oMath") || name === "AlternateContent") add("fixed", OBJECT, node, around);
        else if (name === "fldSimple" || name === "fld") {
          const outer = fields;
          const code = name === "fld" ? "PAGE" : (attribute(xml, node, "instr") ?? "");
          const markup = [openingTag(node), { start: node.innerEnd, end: node.end }];
          fields = [...outer, { code, markup, hasResult: true }];
          if (name === "fld") for (const each of node.children) inRun(each, node, around);
          else inline(node, around);
          fields = outer;
        } else inline(node, within(node, around));
      }
    }

    inline(paragraph.node, outside);
    const isBare = passage.text.length === paragraph.at;
    if (isBare && ["drawing", "pict", "object"].some((name) => holds(paragraph.node, name)))
      add("fixed", OBJECT, paragraph.node, outside);
    // A field that never ends must not swallow the rest of the text.
    for (const field of fields) field.hasResult = true;
  }

  function blocks(parent: XmlNode, outside: Surroundings): void {
    let around = outside;
    let last: { paragraph: Paragraph; passage: Passage } | undefined;
    for (const node of parent.children) {
      if (RANGE_MARK.test(node.name)) continue;
      if (node.name !== "p") {
        last = undefined;
        if (!UNREAD.has(node.name)) blocks(node, within(node, around));
        if (parent.name === "AlternateContent" && holds(node, "t")) around = { ...around, isCopy: true };
        continue;
      }
      const passage = last?.passage ?? { text: "", pieces: [], isCopy: !!around.isCopy };
      const at = last ? passage.text.length + 1 : 0;
      const head = { start: node.start, end: childOf(node, "pPr")?.end ?? node.innerStart };
      if (!around.isCopy && holds(node, "t")) paragraphs++;
      const paragraph = { node, head, isWord: node.prefix === wordPrefix, at, number: paragraphs };
      if (last) {
        const end = { kind: "end", at: at - 1, text: "\n", node: last.paragraph.node, next: paragraph } as const;
        passage.pieces.push({ ...end, paragraph: last.paragraph, around, fields, isPermitted: permissions > 0 });
        passage.text += "\n";
      } else passages.push(passage);
      readParagraph(paragraph, passage, around);
      last = { paragraph, passage };
    }
  }

  blocks(root, { controls: [] });
  return passages;
}

/** The pieces that hold the characters from `start` to `end`. */
export function piecesIn({ pieces, text }: Passage, { start, end }: Span): Piece[] {
  function firstAfter(at: number): number {
    let low = 0;
    for (let high = pieces.length; low < high; ) {
      const middle = (low + high) >> 1;
      if ((pieces[middle] as Piece).at <= at) low = middle + 1;
      else high = middle;
    }
    return low;
  }
  return start < end && start >= 0 && start < text.length
    ? pieces.slice(firstAfter(start) - 1, firstAfter(end - 1))
    : [];
}
