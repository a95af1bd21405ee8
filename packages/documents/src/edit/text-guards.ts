// What stands in the way of changing a piece of text, and what must change with it for the new text to stay.
import { clip } from "@lyra/platform";
import { decodeXML } from "entities/decode";
import { Refusal } from "../parser/protocol.ts";
import { marksOf, type Piece, revisionIn } from "./passages.ts";
import { attribute, childOf, openingTag, removal, type Splice, source, type XmlNode } from "./xml-spans.ts";

/** The author of the changes that are tracked. */
export const AUTHOR = "Lyra";

const AUTOMATIC_FIELD = /^(PAGE|NUMPAGES|SECTIONPAGES|SECTION|DATE|TIME|STYLEREF)$/;

/** What the document's settings ask of every change. */
export interface Protection {
  isTracked: boolean;
  /** What may be changed, where that is not everything. */
  only?: "forms" | "permitted";
}

const fieldName = (code: string): string => /\w+/.exec(code)?.[0]?.toUpperCase() ?? "";

export const endsSection = ({ node }: Piece["paragraph"]): boolean => !!childOf(childOf(node, "pPr"), "sectPr");

function obstacle(xml: string, piece: Piece, { isTracked, only }: Protection): string | undefined {
  const { kind, around, fields, paragraph, next } = piece;
  const names = fields.map(({ code }) => fieldName(code));
  const isForm = around.controls.length > 0 || names.includes("FORMTEXT");
  if (only && !piece.isPermitted && !(only === "forms" && isForm))
    return "the document is protected against editing there. Stop the protection in Word or WPS first";
  const mark = kind === "end" ? revisionIn(childOf(childOf(paragraph.node, "pPr"), "rPr")) : undefined;
  const revision = around.revision ?? mark;
  const author = decodeXML(attribute(xml, revision, "author") ?? "");
  if (revision && author !== AUTHOR)
    return `it is part of a tracked change${author && ` by ${clip(author, 80)}`}. Accept or reject that in Word or WPS first`;
  if (around.controls.some((each) => /contentLocked/i.test(attribute(xml, childOf(each, "lock"), "val") ?? "")))
    return "it is in a locked content control. Unlock that in Word first";
  if (names.some((name) => AUTOMATIC_FIELD.test(name)))
    return `"${clip(piece.text, 80)}" is filled in automatically, as a page number or today's date is. Change the words on each side of it`;
  if (kind === "fixed" && piece.text !== "\n") return "it holds an equation. Change the words on each side of it";
  if (!next) return undefined;
  if (isTracked) return "the document tracks changes, and joining paragraphs is not tracked. Change each by itself";
  if (endsSection(paragraph) || endsSection(next)) return "a section ends there. Change each paragraph by itself";
  return undefined;
}

/** Throws unless these pieces, which hold `old`, can be changed. */
export function checkPieces(xml: string, pieces: Piece[], protection: Protection, old: string): void {
  const hidden = pieces.flatMap((piece) => (piece.run ? !!marksOf(xml, piece).hidden : []));
  const problem =
    pieces.map((piece) => obstacle(xml, piece, protection)).find(Boolean) ??
    (new Set(hidden).size > 1 && "part of it is hidden text. Change each part by itself");
  if (problem) throw new Refusal("failed", `was not changed at "${clip(old, 80)}": ${problem}.`);
}

function controlSplices(xml: string, control: XmlNode, text: string, notes: Set<string>): Splice[] {
  const splices = control.children.filter(({ name }) => /^(showingPlcHdr|dataBinding)$/.test(name)).map(removal);
  // Word would fill it again from the stored value on opening.
  if (childOf(control, "dataBinding"))
    notes.add("A content control that was changed no longer follows the document property that it showed.");
  function rewrite(node: XmlNode | undefined, pattern: RegExp, replacement: string): void {
    const tag = node && openingTag(node);
    if (tag) splices.push({ ...tag, text: source(xml, tag).replace(pattern, replacement) });
  }
  rewrite(childOf(control, "date"), /\s[\w:]*fullDate="[^"]*"/, "");
  rewrite(childOf(childOf(control, "checkbox"), "checked"), /val="\w*"/, `val="${/[☑☒✓✔]/.test(text) ? 1 : 0}"`);
  return splices;
}

/** The changes to the fields and content controls around a piece that gets `text`. Pieces may share some. */
export function splicesAround(
  xml: string,
  piece: Piece,
  text: string,
  isTracked: boolean,
  notes: Set<string>,
): Splice[] {
  const { around, fields, run } = piece;
  const splices = around.controls.flatMap((control) => controlSplices(xml, control, text, notes));
  const field = fields.at(-1);
  const name = fieldName(field?.code ?? "");
  const isLinkField = name === "HYPERLINK" && !/^\s*\w+\s+\\l/.test(field?.code ?? "");
  if (around.isLink || isLinkField || childOf(childOf(run, "rPr"), "hlinkClick"))
    notes.add("The text of a link changes, and it still leads to the same address.");
  // As a mail merge does.
  if (field && name === "MERGEFIELD" && !isTracked) splices.push(...field.markup.map(removal));
  else if (field && !/^(HYPERLINK|FORMTEXT)$/.test(name))
    notes.add(`Some of the text is the result of a ${name} field, which Word works out anew when fields are updated.`);
  return splices;
}
