import type { OpenPdf } from "./document.ts";
import type { Pdfium } from "./pdfium.ts";

const KINDS = [undefined, undefined, "check box", "radio button", "choice", "choice", "text", "signature"] as const;

/** One box of a form field. A field may have several, as a group of radio buttons does. */
export interface Widget {
  kind: NonNullable<(typeof KINDS)[number]>;
  name: string;
  /** The name that is meant for people, if there is one. */
  label: string;
  value: string;
  /** What a tick here stands for. */
  option: string;
  isTicked: boolean;
}

/** Nothing, for a button that is only pressed. */
export function widgetOf({ pdfium, form }: OpenPdf, annotation: number): Widget | undefined {
  const get = (read: Pdfium["FPDFAnnot_GetFormFieldName"]): string =>
    pdfium.text((into, size) => read(form, annotation, into, size));
  const kind = KINDS[pdfium.FPDFAnnot_GetFormFieldType(form, annotation)];
  if (!kind) return undefined;
  const value = get(pdfium.FPDFAnnot_GetFormFieldValue);
  const chosen =
    kind === "choice"
      ? optionsOf({ pdfium, form }, annotation).filter((_, at) =>
          pdfium.FPDFAnnot_IsOptionSelected(form, annotation, at),
        )
      : [];
  const option = pdfium.text((into, size) => pdfium.EPDFAnnot_GetButtonExportValue(annotation, into, size));
  const state = pdfium.text((into, size) => pdfium.FPDFAnnot_GetStringValue(annotation, "AS", into, size));
  return {
    kind,
    name: get(pdfium.FPDFAnnot_GetFormFieldName),
    label: get(pdfium.FPDFAnnot_GetFormFieldAlternateName),
    value: chosen.join(", ") || value,
    option,
    isTicked: !["", "Off"].includes(state || value),
  };
}

/** What a list offers, as a person sees it. */
export function optionsOf({ pdfium, form }: Pick<OpenPdf, "pdfium" | "form">, annotation: number): string[] {
  return Array.from({ length: pdfium.FPDFAnnot_GetOptionCount(form, annotation) }, (_, at) =>
    pdfium.text((into, size) => pdfium.FPDFAnnot_GetOptionLabel(form, annotation, at, into, size)),
  );
}
