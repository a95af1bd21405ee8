// A field holds its value and a drawing of it. A reader shows the drawing, so one that differs would misreport the form.
import { Refusal } from "../parser/protocol.ts";
import { type OpenPdf, openPdf, withPage } from "./document.ts";
import { boxFrom, heightOf, widthOf } from "./geometry.ts";
import { glyphsOf } from "./glyphs.ts";
import { graphicsOf } from "./graphics.ts";
import type { Pdfium } from "./pdfium.ts";
import { numbers, onePagePdf } from "./save.ts";
import { FONTS, type Letter, letterOf } from "./standard-fonts.ts";

const [BORDER, BACKGROUND] = [0, 1];
// In points.
const [USUAL_SIZE, SMALLEST_SIZE, PADDING] = [11, 5, 2];
const LINE_HEIGHT = 1.15;

export interface Look {
  name: string;
  text: string;
  isMultiline: boolean;
  /** Into how many boxes the field is parted, one for each character. */
  boxes?: number;
}

type Measured = Letter & { character: string; width: number };

/** Whether the field's drawing has all of the text, inside its box, in letters that its font has. */
function shows(pdfium: Pdfium, widget: number, text: string): boolean {
  const document = pdfium.EPDFAnnot_ExportAppearanceAsDocument(widget);
  if (!document) return text === "";
  const glyphs = withPage({ pdfium, document }, 1, (page) => {
    pdfium.FPDF_GetPageBoundingBox(page, pdfium.out);
    const bounds = boxFrom(pdfium.floats());
    return glyphsOf(pdfium, page, bounds, graphicsOf(pdfium, page)).flat();
  });
  pdfium.FPDF_CloseDocument(document);
  const drawn = glyphs.filter(({ hidden, left, right }) => !hidden && right > left).map((glyph) => glyph.text);
  return drawn.join("") === text.replace(/\s/g, "");
}

function measure(pdfium: Pdfium, { name, text }: Look): Measured[][] {
  const document = pdfium.FPDF_CreateNewDocument();
  const font = pdfium.FPDFText_LoadStandardFont(document, "Helvetica");
  try {
    return text.split(/\r\n?|\n/).map((line) =>
      [...line.replace(/\s/g, " ")].map((character) => {
        const letter = letterOf(character);
        if (!letter)
          throw new Refusal(
            "bad_arguments",
            `cannot show "${character}" in the field "${name}": no font here has it. Write the value in Latin letters or Chinese, or fill that field in a PDF app.`,
          );
        if (letter.code.length > 2) return { ...letter, character, width: 1 };
        pdfium.FPDFFont_GetGlyphWidth(font, character.normalize("NFD").charCodeAt(0), 1, pdfium.out);
        return { ...letter, character, width: pdfium.floats()[0] || 0.6 };
      }),
    );
  } finally {
    pdfium.FPDFFont_Close(font);
    pdfium.FPDF_CloseDocument(document);
  }
}

const lengthOf = (line: Measured[]): number => line.reduce((sum, { width }) => sum + width, 0);

function wrap(paragraph: Measured[], room: number): Measured[][] {
  const lines: Measured[][] = [[]];
  for (const letter of paragraph) {
    const line = lines.at(-1) as Measured[];
    line.push(letter);
    if (line.length === 1 || letter.character === " " || lengthOf(line) <= room) continue;
    const wordStart =
      line.findLastIndex(({ character, width }, at) => at < line.length - 1 && (character === " " || width === 1)) + 1;
    lines.push(line.splice(wordStart || -1));
  }
  return lines;
}

/** The largest type, up to the field's own, in which the text fits. */
function fit(
  paragraphs: Measured[][],
  look: Look,
  largest: number,
  width: number,
  height: number,
): { size: number; lines: Measured[][] } {
  for (let size = Math.max(largest, SMALLEST_SIZE); size >= SMALLEST_SIZE; size -= 0.5) {
    const room = (width - 2 * PADDING) / size;
    const lines = look.isMultiline ? paragraphs.flatMap((paragraph) => wrap(paragraph, room)) : paragraphs;
    const isLowEnough = look.isMultiline ? lines.length * size * LINE_HEIGHT <= height - PADDING : size <= height;
    if (isLowEnough && (look.isMultiline || lengthOf(lines.flat()) <= room)) return { size, lines };
  }
  throw new Refusal("bad_arguments", `has no room for that much text in the field "${look.name}". Shorten it.`);
}

function frame({ pdfium }: OpenPdf, widget: number, width: number, height: number, boxes = 1): string {
  const colour = (part: number): string | undefined =>
    pdfium.EPDFAnnot_GetMKColor(widget, part, pdfium.out, pdfium.out + 4, pdfium.out + 8)
      ? numbers(...[...pdfium.integers().subarray(0, 3)].map((value) => value / 255))
      : undefined;
  const fill = colour(BACKGROUND);
  const border = colour(BORDER);
  const cells = Array.from(
    { length: boxes },
    (_, at) => `${numbers(0.5 + (at * (width - 1)) / boxes, 0.5, (width - 1) / boxes, height - 1)} re`,
  );
  return `q ${fill ? `${fill} rg 0 0 ${numbers(width, height)} re f` : ""} ${border ? `${border} RG ${cells.join(" ")} S` : ""} Q`;
}

/** Draws the text in fonts that every reader has, smaller if it must be. */
async function drawAnew(pdf: OpenPdf, page: number, widget: number, look: Look): Promise<void> {
  const { pdfium, form } = pdf;
  pdfium.FPDFAnnot_GetRect(widget, pdfium.out);
  const box = boxFrom(pdfium.floats());
  const turns = pdfium.FPDFPage_GetRotation(page);
  const [width, height] = turns % 2 ? [heightOf(box), widthOf(box)] : [widthOf(box), heightOf(box)];
  const turn =
    [
      [1, 0, 0, 1, 0, 0],
      [0, 1, -1, 0, height, 0],
      [-1, 0, 0, -1, width, height],
      [0, -1, 1, 0, 0, width],
    ][turns] ?? [];
  const ownSize = pdfium.FPDFAnnot_GetFontSize(form, widget, pdfium.out) ? pdfium.floats()[0] : 0;
  const alignment = pdfium.FPDFAnnot_GetNumberValue(widget, "Q", pdfium.out) ? (pdfium.floats()[0] as number) : 0;
  const { size, lines } = fit(measure(pdfium, look), look, ownSize || USUAL_SIZE, width, height);
  const top = look.isMultiline ? height - PADDING - size * 0.85 : height / 2 - size * 0.33;
  const text = lines.flatMap((line, row) => {
    const start = PADDING + ((width - 2 * PADDING - lengthOf(line) * size) * alignment) / 2;
    const place = (x: number): string => `1 0 0 1 ${numbers(x, top - row * size * LINE_HEIGHT)} Tm`;
    return line.map(({ font, code, width: own }, at) => {
      const move = look.boxes
        ? place(((at + 0.5) * width) / look.boxes - (own * size) / 2)
        : at === 0
          ? place(start)
          : "";
      return `${move} /${font} ${numbers(size)} Tf <${code}> Tj`;
    });
  });
  const fonts = [...new Set(lines.flat().map(({ font }) => font))].map((font) => `/${font}${FONTS[font]}`);
  const content = `${numbers(...turn)} cm ${frame(pdf, widget, width, height, look.boxes)} BT 0 g ${text.join("\n")} ET`;
  const area = { width: widthOf(box), height: heightOf(box) };
  const entries = `/Type/XObject/Subtype/Form/BBox[0 0 ${numbers(area.width, area.height)}]/Resources<</Font<<${fonts.join("")}>>>>`;
  // PDFium keeps the page's content, and replaces its resources with one object of this name that holds them.
  const sheet = { ...area, content: "/EPDFWRAP Do", resources: "/XObject<</EPDFWRAP 5 0 R>>" };
  const drawing = await openPdf(onePagePdf({ ...sheet, stream: { entries, data: Buffer.from(content) } }));
  const isSet = pdfium.EPDFAnnot_SetAppearanceFromPage(widget, drawing.document, 0);
  drawing.close();
  if (!isSet) throw new Refusal("failed", `cannot show a value in the field "${look.name}". Fill it in a PDF app.`);
}

/** Draws a field's value in the form's own font where that can show it. Says whether it took another. */
export async function drawField(pdf: OpenPdf, page: number, widget: number, look: Look): Promise<boolean> {
  // PDFium sets letters from left to right, and does not join Arabic's.
  const isSimple = !/[\p{M}\u0590-\u0FFF]/u.test(look.text);
  if (isSimple && pdf.pdfium.EPDFAnnot_GenerateFormFieldAP(widget) && shows(pdf.pdfium, widget, look.text))
    return false;
  await drawAnew(pdf, page, widget, look);
  return true;
}

/** A form may leave it to the reader to draw its fields. This draws those of a page that have no drawing. */
export function drawMissing({ pdfium, form }: OpenPdf, page: number): void {
  for (let at = 0; at < pdfium.FPDFPage_GetAnnotCount(page); at++) {
    const widget = pdfium.FPDFPage_GetAnnot(page, at);
    const isField = pdfium.FPDFAnnot_GetFormFieldType(form, widget) > 0;
    if (isField && !pdfium.FPDFAnnot_HasKey(widget, "AP")) pdfium.EPDFAnnot_GenerateFormFieldAP(widget);
    pdfium.FPDFPage_CloseAnnot(widget);
  }
}
