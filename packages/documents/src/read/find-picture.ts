import { PICTURE_SIDE } from "@lyra/platform";
import { pictureFacts } from "@lyra/platform/picture-facts";
import { Refusal } from "../parser/protocol.ts";
import { asJpeg } from "../picture/encode.ts";
import { flatten } from "../picture/pixels.ts";
import { readParts } from "./formats.ts";
import type { Selection } from "./part.ts";
import { pictureCounter } from "./pictures.ts";

export interface PictureRequest extends Selection {
  bytes: Uint8Array;
  /** As its mark gives it. */
  number: string;
}

/** The parser's job: the file of one of a document's pictures. Parsing stops there. */
export async function findPicture({ bytes, number, ...selection }: PictureRequest): Promise<Uint8Array> {
  const page = Number(/^(\d+)\./.exec(number)?.[1]);
  const pages: Selection["pages"] = page ? [[page, page]] : selection.pages;
  const { mark, found } = pictureCounter(number);
  const whole = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  for await (const _ of readParts(whole, { ...selection, pages, facts: {}, picture: mark })) {
    const picture = await found()?.load(PICTURE_SIDE);
    if (!picture) continue;
    if (!(picture instanceof Uint8Array)) return (await asJpeg(flatten(picture))).picture;
    if (pictureFacts(picture)) return picture;
    if (picture.length === 0) throw new Refusal("not_found", `only links to picture ${number}, and does not hold it.`);
    throw new Refusal(
      "not_text",
      `holds picture ${number} in a format that cannot be shown, such as EMF or SVG. Convert the file to PDF to see it.`,
    );
  }
  throw new Refusal("not_found", `has no picture ${number}. Give the number from a [Picture …] mark in its text.`);
}
