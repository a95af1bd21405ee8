// What a doc keeps outside its text: pictures, floating shapes, and the state of a form's fields.
import { countedText, countedTexts, type DocFile, element, valued } from "./doc-file.ts";
import type { Element } from "./tree.ts";

const FORM_HEADER = 68;
const NOT_SET = 25;
const RECORDS = { picture: 0xf007, shape: 0xf00a, options: 0xf00b };
const PICTURE_OPTION = 0x104;
const DEEPEST = 20;
// A picture's file starts within this many bytes of its record, which names it and lists how it is drawn.
const LONGEST_HEADER = 4096;

/** The PNG or JPEG file in a picture's record. Any other is given as it is, and cannot be shown. */
export function pictureFile(record: Buffer): Buffer {
  const head = record.subarray(0, LONGEST_HEADER);
  const starts = ["89504e470d0a1a0a", "ffd8ff"].map((mark) => head.indexOf(mark, 0, "hex")).filter((at) => at >= 0);
  return starts.length > 0 ? record.subarray(Math.min(...starts)) : record;
}

/** The record of the picture that each floating shape shows, by the shape's id. */
export function floatingPictures(file: DocFile): Map<number, Buffer> {
  const stored: Buffer[] = [];
  const shown = new Map<number, Buffer>();
  let shape = 0;
  function visit(bytes: Buffer, depth: number): void {
    for (let at = 0; at + 8 <= bytes.length; ) {
      const flags = bytes.readUInt16LE(at);
      const type = bytes.readUInt16LE(at + 2);
      const body = bytes.subarray(at + 8, at + 8 + bytes.readUInt32LE(at + 4));
      // At the top, a byte between records says which story the next is for.
      at += 8 + body.length + (depth === 0 ? 1 : 0);
      if ((flags & 0xf) === 0xf && depth < DEEPEST) visit(body, depth + 1);
      else if (type === RECORDS.shape && body.length >= 4) shape = body.readUInt32LE(0);
      else if (type === RECORDS.picture && body.length >= 36) {
        const start = body.readUInt32LE(28);
        stored.push(body.length > FORM_HEADER ? body : file.main.subarray(start, start + body.readUInt32LE(20)));
      } else if (type === RECORDS.options) {
        for (let option = 0; option < flags >> 4 && option * 6 + 6 <= body.length; option++) {
          const picture =
            (body.readUInt16LE(option * 6) & 0x3fff) === PICTURE_OPTION &&
            stored[body.readUInt32LE(option * 6 + 2) - 1];
          if (picture) shown.set(shape, picture);
        }
      }
    }
  }
  visit(file.structure("DggInfo"), 0);
  return shown;
}

/** A check box or a drop-down list as a docx would hold it. Other fields have records too, which give nothing. */
export function formData(record: Buffer): Element | undefined {
  const bytes = record.subarray(FORM_HEADER);
  if (bytes.length < 12 || bytes.readInt32LE(0) !== -1) return undefined;
  const type = bytes.readUInt16LE(4) & 3;
  if (type === 0) return undefined;
  let at = countedText(bytes, 10).end + 2;
  const stated = (bytes.readUInt16LE(4) >> 2) & 0x1f;
  const value = stated === NOT_SET ? bytes.readUInt16LE(at) : stated;
  if (type === 1) return element("checkBox", {}, [valued("checked", value)]);
  // Its format, two texts of help and two macros come before the list.
  at += 2;
  for (let skipped = 0; skipped < 5; skipped++) at = countedText(bytes, at).end + 2;
  const entries = countedTexts(bytes.subarray(at + 6), bytes.readUInt16LE(at + 2));
  return element("ddList", {}, [valued("result", value), ...entries.map((entry) => valued("listEntry", entry))]);
}
