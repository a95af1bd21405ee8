import { oneLine } from "./markdown.ts";
import { pageText } from "./pdf-text.ts";
import type { Pdfium } from "./pdfium.ts";

const [LINK, POPUP, WIDGET] = [2, 16, 20];
const AS_ON_SCREEN = 0;
const [BUTTON, CHECK_BOX, RADIO_BUTTON] = [1, 2, 3];

function fieldLine(pdfium: Pdfium, form: number, widget: number): string {
  const get = (read: Pdfium["FPDFAnnot_GetFormFieldName"]): string =>
    oneLine(pdfium.text((into, size) => read(form, widget, into, size)));
  const type = pdfium.FPDFAnnot_GetFormFieldType(form, widget);
  if (type <= BUTTON) return "";
  // The alternate name is the one that is meant for people.
  const name = get(pdfium.FPDFAnnot_GetFormFieldAlternateName) || get(pdfium.FPDFAnnot_GetFormFieldName);
  const value = get(pdfium.FPDFAnnot_GetFormFieldValue);
  const isTick = type === CHECK_BOX || type === RADIO_BUTTON;
  return `- ${name}: ${isTick && (value === "Off" || !value) ? "(not ticked)" : value || "(empty)"}`;
}

/** What a page's form fields hold, and its comments. Neither is part of the page's text. */
export function annotationsOf(pdfium: Pdfium, form: number, page: number): { lines: string[]; mayShowText: boolean } {
  let mayShowText = false;
  const [fields, comments] = [new Set<string>(), new Set<string>()];
  for (let index = 0, count = pdfium.FPDFPage_GetAnnotCount(page); index < count; index++) {
    const annotation = pdfium.FPDFPage_GetAnnot(page, index);
    const kind = pdfium.FPDFAnnot_GetSubtype(annotation);
    mayShowText ||= kind !== LINK && kind !== POPUP;
    if (kind === WIDGET) fields.add(fieldLine(pdfium, form, annotation));
    else if (kind !== LINK && kind !== POPUP) {
      const text = oneLine(
        pdfium.text((into, size) => pdfium.FPDFAnnot_GetStringValue(annotation, "Contents", into, size)),
      );
      if (text) comments.add(`- ${text}`);
    }
    pdfium.FPDFPage_CloseAnnot(annotation);
  }
  fields.delete("");
  const lines = [
    ...(fields.size ? ["Form fields:", ...fields] : []),
    ...(comments.size ? ["Comments:", ...comments] : []),
  ];
  return { lines, mayShowText };
}

/** What stamps, signatures and buttons show, less what is `known`. It is only drawn, so it is pressed into the page first. */
export function shownByAnnotations(pdfium: Pdfium, document: number, index: number, known: string): string {
  const before = pdfium.FPDF_LoadPage(document, index);
  pdfium.FPDFPage_Flatten(before, AS_ON_SCREEN);
  pdfium.FPDF_ClosePage(before);
  const after = pdfium.FPDF_LoadPage(document, index);
  const words = new Set(known.split(/\s+/));
  const isNew = (line: string): boolean =>
    line.split(/\s+/).some((word) => /[\p{L}\d]{2}/u.test(word) && !words.has(word));
  const lines = pageText(pdfium, after).split("\n").filter(isNew);
  pdfium.FPDF_ClosePage(after);
  return lines.length > 0 ? `Also shown:\n${lines.join("\n")}` : "";
}
