// What lies over a page, and is no part of its text: links, form fields, comments and attached files.
import { oneLine } from "@lyra/platform/markdown";
import type { OpenPdf } from "./document.ts";
import { type Widget, widgetOf } from "./fields.ts";
import { type Box, boxBetween, boxFrom } from "./geometry.ts";
import type { Pdfium } from "./pdfium.ts";
import type { Region } from "./spans.ts";

const [LINK, FREE_TEXT, STRIKE_OUT, STAMP, INK, POPUP, FILE, WIDGET] = [2, 3, 12, 13, 15, 16, 17, 20];
const HIDDEN = 2;

export interface Attachment {
  name: string;
  bytes(): Buffer;
}

export interface Annotations {
  regions: Region[];
  /** What a person sees at a place: a field with its value, or text that was typed on the page. */
  texts: (Box & { text: string })[];
  /** Stamps, and what was drawn by hand. */
  pictures: Box[];
  comments: string[];
  attachments: Attachment[];
  /** Some of them draw words that they do not hold as text. */
  mayShowText: boolean;
}

export function attachmentOf(pdfium: Pdfium, file: number): Attachment {
  return {
    name: oneLine(pdfium.text((into, size) => pdfium.FPDFAttachment_GetName(file, into, size))),
    bytes: () =>
      pdfium.bytes((into, size) =>
        pdfium.FPDFAttachment_GetFile(file, into, size, pdfium.out) ? (pdfium.integers()[0] as number) : 0,
      ),
  };
}

function fieldText({ kind, name, label, value, option, isTicked }: Widget): string {
  const title = label && label !== name ? `${name} (${label})` : name;
  const tick = isTicked ? "(ticked)" : "(not ticked)";
  const shown = { "check box": tick, "radio button": `${option} ${tick}`, signature: "(for a signature)" };
  return oneLine(`[Field ${title}: ${shown[kind as keyof typeof shown] ?? (value || "(empty)")}]`);
}

/** A link or a stroke may cover parts of several lines. */
function boxesOf(pdfium: Pdfium, annotation: number, whole: Box): Box[] {
  const boxes = Array.from({ length: pdfium.FPDFAnnot_CountAttachmentPoints(annotation) }, (_, at) => {
    pdfium.FPDFAnnot_GetAttachmentPoints(annotation, at, pdfium.out);
    const [xs, ys] = [0, 1].map((axis) => pdfium.floats().filter((_, index) => index % 2 === axis)) as [
      Float32Array,
      Float32Array,
    ];
    return boxBetween(Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys));
  });
  return boxes.length > 0 ? boxes : [whole];
}

export function annotationsOf(pdf: OpenPdf, page: number): Annotations {
  const { pdfium, document } = pdf;
  const found: Annotations = {
    regions: [],
    texts: [],
    pictures: [],
    comments: [],
    attachments: [],
    mayShowText: false,
  };

  function add(annotation: number): void {
    const kind = pdfium.FPDFAnnot_GetSubtype(annotation);
    if (kind === POPUP) return;
    pdfium.FPDFAnnot_GetRect(annotation, pdfium.out);
    const box = boxFrom(pdfium.floats());
    if (kind === LINK) {
      const action = pdfium.FPDFLink_GetAction(pdfium.FPDFAnnot_GetLink(annotation));
      const link =
        action &&
        pdfium
          .bytes((into, size) => pdfium.FPDFAction_GetURIPath(document, action, into, size))
          .subarray(0, -1)
          .toString();
      if (link) found.regions.push(...boxesOf(pdfium, annotation, box).map((each) => ({ ...each, link })));
      return;
    }
    const isHidden = (pdfium.FPDFAnnot_GetFlags(annotation) & HIDDEN) !== 0;
    const widget = kind === WIDGET ? widgetOf(pdf, annotation) : undefined;
    found.mayShowText ||=
      kind === STAMP || (kind === WIDGET && (!widget || widget.kind === "signature")) || kind === FREE_TEXT;
    if (widget)
      found.texts.push({ ...box, text: fieldText(widget).replace("[Field", isHidden ? "[Hidden field" : "$&") });
    if (kind === WIDGET) return;
    if (kind === STRIKE_OUT && !isHidden) found.regions.push(...boxesOf(pdfium, annotation, box));
    if ((kind === STAMP || kind === INK) && !isHidden) found.pictures.push(box);
    const file = kind === FILE && pdfium.FPDFAnnot_GetFileAttachment(annotation);
    if (file) {
      // The handle lasts only as long as the page.
      const { name, bytes } = attachmentOf(pdfium, file);
      const content = bytes();
      found.attachments.push({ name, bytes: () => content });
      found.texts.push({ ...box, text: `[Attached: ${name}]` });
    }
    const text = oneLine(
      pdfium.text((into, size) => pdfium.FPDFAnnot_GetStringValue(annotation, "Contents", into, size)),
    );
    if (text && kind === FREE_TEXT && !isHidden) found.texts.push({ ...box, text: `[Added: ${text}]` });
    else if (text) found.comments.push(text);
  }

  for (let index = 0, count = pdfium.FPDFPage_GetAnnotCount(page); index < count; index++) {
    const annotation = pdfium.FPDFPage_GetAnnot(page, index);
    add(annotation);
    pdfium.FPDFPage_CloseAnnot(annotation);
  }
  return found;
}
