import { clip, formatBytes } from "@lyra/platform";
import { checkBox } from "@lyra/platform/markdown";
import { say } from "@lyra/tool-schemas";
import type { Change, Patched } from "../edit/patchers.ts";
import { Refusal } from "../parser/protocol.ts";
import { drawField, drawMissing } from "./appearance.ts";
import { isSigned, type OpenPdf, openPdf } from "./document.ts";
import { optionsOf, type Widget, widgetOf } from "./fields.ts";
import { LARGEST_SAVED, save } from "./save.ts";

const WIDGET = 20;
const LIST = 5;
const DYNAMIC_XFA = 2;
const CALCULATION = 15;
const MAY_FILL = (1 << 5) | (1 << 8);
const FLAGS = { readOnly: 1, multiline: 1 << 12, password: 1 << 13, editable: 1 << 18, comb: 1 << 24 };
const MOST_NAMES = 300;

type Value = string | boolean;

/** A widget that is open, on its page. */
interface Placed extends Widget {
  handle: number;
  page: number;
}

const refuse = (problem: string): Refusal => new Refusal("bad_arguments", problem);
const quoted = (names: string[]): string =>
  [...new Set(names)]
    .slice(0, MOST_NAMES)
    .map((name) => JSON.stringify(clip(name, 200)))
    .join(", ");

const shown = (value: Value): string => (typeof value === "string" ? value : checkBox(value));

function checkFillable(pdf: OpenPdf, widgets: Placed[]): void {
  const { pdfium, document } = pdf;
  // PDFium lists no signature that lies in a group of fields.
  const isSignature = ({ kind, handle }: Placed): boolean =>
    kind === "signature" && pdfium.FPDFAnnot_HasKey(handle, "V");
  if (isSigned(pdf) || widgets.some(isSignature))
    throw new Refusal("failed", say`is signed, and a change would void the signature. Fill an unsigned copy.`);
  if (pdfium.FPDF_GetFormType(document) === DYNAMIC_XFA)
    throw new Refusal("failed", say`is an XFA form, which only Adobe's desktop reader can fill.`);
  if ((pdfium.FPDF_GetDocPermissions(document) & MAY_FILL) === 0)
    throw new Refusal("failed", say`is locked against filling by its author. Ask them for a copy that may be filled.`);
}

/** A field by its name or, if only one has it, by the label that people see. */
function fieldNamed(widgets: Placed[], name: string): Placed[] {
  const own = widgets.filter((widget) => widget.name === name);
  const labelled = widgets.filter(({ label }) => label === name && label !== "");
  if (own.length > 0 || new Set(labelled.map((widget) => widget.name)).size === 1)
    return own.length > 0 ? own : labelled;
  const names = widgets.map((widget) => widget.name);
  throw new Refusal("not_found", `has no field "${clip(name, 200)}". Its fields are: ${quoted(names)}`);
}

function currentValue(field: Placed[]): Value {
  const [{ kind, value }] = field as [Placed];
  if (kind !== "check box" && kind !== "radio button") return value;
  const ticked = field.find(({ isTicked }) => isTicked);
  return new Set(field.map(({ option }) => option)).size > 1 ? (ticked?.option ?? false) : ticked !== undefined;
}

function setValue({ pdfium, form }: OpenPdf, { handle, name }: Placed, value: string): void {
  if (!pdfium.withText(value, (address) => pdfium.EPDFAnnot_SetFormFieldValue(form, handle, address)))
    throw refuse(`does not take that value in the field "${name}".`);
}

function optionIndex(name: string, options: string[], wanted: string): number {
  const at = options.includes(wanted)
    ? options.indexOf(wanted)
    : options.findIndex((option) => option.toLowerCase() === wanted.toLowerCase());
  if (at < 0) throw refuse(`takes one of these in the field "${name}": ${quoted(options)}`);
  return at;
}

function tick(pdf: OpenPdf, field: Placed[], value: Value): void {
  const [first] = field as [Placed];
  const options = field.map(({ option }) => option);
  const isSingle = new Set(options).size === 1;
  if (isSingle && typeof value === "string" && value !== first.option)
    throw refuse(`takes true or false in the field "${first.name}".`);
  const chosen = value === false ? undefined : field[isSingle ? 0 : optionIndex(first.name, options, String(value))];
  setValue(pdf, chosen ?? first, chosen?.option ?? "Off");
}

/** Says whether the text was drawn in a font that the form does not have. */
async function write(pdf: OpenPdf, field: Placed[], value: Value): Promise<boolean> {
  const { pdfium, form } = pdf;
  const [first] = field as [Placed];
  const { name, handle, page } = first;
  if (typeof value !== "string") throw refuse(`takes text in the field "${name}".`);
  const flags = pdfium.FPDFAnnot_GetFormFieldFlags(form, handle);
  const isMultiline = first.kind === "text" && (flags & FLAGS.multiline) !== 0;
  const most = pdfium.FPDFAnnot_GetNumberValue(handle, "MaxLen", pdfium.out) ? pdfium.floats()[0] : 0;
  let text = value.normalize();
  if (most && [...text].length > most) throw refuse(`takes at most ${most} characters in the field "${name}".`);
  if (!isMultiline && /[\r\n]/.test(text)) throw refuse(`takes only one line in the field "${name}".`);
  const options = first.kind === "choice" ? optionsOf(pdf, handle) : [];
  if (first.kind === "choice" && text && (options.includes(text) || !(flags & FLAGS.editable))) {
    // Chosen as a person does it, since what is stored may differ from what is shown.
    const at = optionIndex(name, options, text);
    text = options[at] as string;
    pdfium.FORM_SetFocusedAnnot(form, handle);
    for (const other of options.keys()) pdfium.FORM_SetIndexSelected(form, page, other, other === at);
    pdfium.FORM_ForceToKillFocus(form);
    // A list shows all its options, and PDFium has drawn it.
    if (pdfium.FPDFAnnot_GetFormFieldType(form, handle) === LIST) return false;
  } else setValue(pdf, first, text);
  const look = {
    name,
    text: flags & FLAGS.password ? "*".repeat(text.length) : text,
    isMultiline,
    boxes: flags & FLAGS.comb ? most : undefined,
  };
  let isDrawnAnew = false;
  for (const widget of field) isDrawnAnew = (await drawField(pdf, widget.page, widget.handle, look)) || isDrawnAnew;
  return isDrawnAnew;
}

/** PDFium cannot remove an entry of the form. A name of the same length, which nobody looks for, moves no offset. */
function disable(bytes: Buffer, entry: string, value: RegExp): void {
  for (let at = bytes.indexOf(entry); at >= 0; at = bytes.indexOf(entry, at + 1))
    if (value.test(bytes.toString("latin1", at + entry.length, at + entry.length + 20)))
      bytes.write("_", at + entry.length - 1);
}

function openWidgets(pdf: OpenPdf, onClose: (close: () => void) => void): Placed[] {
  const { pdfium, document, form } = pdf;
  const widgets: Placed[] = [];
  for (let index = 0; index < pdfium.FPDF_GetPageCount(document); index++) {
    if (pdfium.EPDFPage_GetAnnotCountRaw(document, index) <= 0) continue;
    const page = pdfium.FPDF_LoadPage(document, index);
    onClose(() => {
      pdfium.FORM_OnBeforeClosePage(page, form);
      pdfium.FPDF_ClosePage(page);
    });
    for (let at = 0; at < pdfium.FPDFPage_GetAnnotCount(page); at++) {
      const handle = pdfium.FPDFPage_GetAnnot(page, at);
      onClose(() => pdfium.FPDFPage_CloseAnnot(handle));
      const widget = pdfium.FPDFAnnot_GetSubtype(handle) === WIDGET && widgetOf(pdf, handle);
      if (widget) widgets.push({ ...widget, handle, page });
    }
  }
  return widgets;
}

/** A PDF with these of its form's fields set. */
export async function fill(bytes: Uint8Array, fields: Record<string, Value>): Promise<Patched> {
  if (bytes.length > LARGEST_SAVED)
    throw new Refusal("too_large", `is over ${formatBytes(LARGEST_SAVED)}. Fill it in a PDF app.`);
  const pdf = await openPdf(bytes);
  const { pdfium, form } = pdf;
  const closers = [pdf.close];
  try {
    const widgets = openWidgets(pdf, (close) => closers.push(close));
    checkFillable(pdf, widgets);
    if (widgets.length === 0)
      throw refuse("has no form fields, and a PDF's other text cannot be changed. Fill it in a PDF app.");
    const changes: Change[] = [];
    let isDrawnAnew = false;
    const wanted = Object.entries(fields).map(([name, value]) => ({ field: fieldNamed(widgets, name), value }));
    // Choosing from a list has PDFium draw the page's fields again, so it comes before any is drawn here.
    for (const { field } of wanted) if (field[0]?.kind === "choice") pdfium.FORM_OnAfterLoadPage(field[0].page, form);
    for (const { field, value } of wanted) {
      const [{ name, label, kind, handle }] = field as [Placed];
      if (kind === "signature") throw refuse(`wants a signature in the field "${name}". Sign it in a PDF app.`);
      if (pdfium.FPDFAnnot_GetFormFieldFlags(form, handle) & FLAGS.readOnly)
        throw refuse(`does not let the field "${name}" be changed.`);
      if (kind === "text" || kind === "choice") isDrawnAnew = (await write(pdf, field, value)) || isDrawnAnew;
      else tick(pdf, field, value);
      const after = currentValue(field.map((widget) => ({ ...widget, ...widgetOf(pdf, widget.handle) })));
      if ((after === false) !== (value === false) || (after === "") !== (value === ""))
        throw refuse(`does not take that value in the field "${name}".`);
      const before = currentValue(field);
      const place = label && label !== name ? `${name} (${label})` : name;
      if (before !== after) changes.push({ place, before: shown(before), after: shown(after) });
    }
    const isCalculated = ({ handle }: Placed): boolean =>
      pdfium.FPDFAnnot_GetFormAdditionalActionJavaScript(form, handle, CALCULATION, 0, 0) > 2;
    const calculated = widgets
      .filter(isCalculated)
      .map(({ name }) => name)
      .filter((name) => !wanted.some(({ field }) => field[0]?.name === name));
    if (isDrawnAnew) for (const page of new Set(widgets.map((widget) => widget.page))) drawMissing(pdf, page);
    const saved = save(pdfium, pdf.document);
    // Adobe's reader would show the XFA copy of the form, which has the old values.
    disable(saved, "/XFA", /^ ?(\d+ 0 R|\[)/);
    // With this, a reader draws each field again in the form's own font, which lacks the letters.
    if (isDrawnAnew) disable(saved, "/NeedAppearances", /^ true/);
    const stale = `The form works these fields out with scripts, which were not run. Check them, and set them too: ${quoted(calculated)}`;
    return { bytes: saved, changes, notes: calculated.length > 0 ? [stale] : [] };
  } finally {
    for (const close of closers.reverse()) close();
  }
}
