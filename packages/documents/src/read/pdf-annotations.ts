import { oneLine } from "./markdown.ts";
import type { Pdfium } from "./pdfium.ts";

const [LINK, POPUP, WIDGET] = [2, 16, 20];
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
export function annotationLines(pdfium: Pdfium, form: number, page: number): string[] {
  const [fields, comments] = [new Set<string>(), new Set<string>()];
  for (let index = 0, count = pdfium.FPDFPage_GetAnnotCount(page); index < count; index++) {
    const annotation = pdfium.FPDFPage_GetAnnot(page, index);
    const kind = pdfium.FPDFAnnot_GetSubtype(annotation);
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
  return [...(fields.size ? ["Form fields:", ...fields] : []), ...(comments.size ? ["Comments:", ...comments] : [])];
}
