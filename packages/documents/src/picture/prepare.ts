import { LARGEST_PICTURE } from "@lyra/platform";
import { type PictureFacts, pictureFacts } from "@lyra/platform/picture-facts";
import { LyraError, type Media, type PicturePreparer, type PreparedPicture, say } from "@lyra/tool-schemas";
import type { Parser } from "../parser.ts";
import { refuseOver } from "../tools/load.ts";
import type { Encoded } from "./encode.ts";
import type { PictureInput } from "./redraw.ts";
import { stripped } from "./strip.ts";

type Options = Parameters<PicturePreparer>[1];

const mediaOf = ({ type, picture }: Encoded): Media => ({
  mime_type: type,
  data: Buffer.from(picture.buffer, picture.byteOffset, picture.length).toString("base64"),
});

function factsOf(bytes: Uint8Array, name: string): PictureFacts {
  refuseOver(LARGEST_PICTURE, { shown: name, size: bytes.length }, say`Make a smaller copy in another app.`);
  const facts = pictureFacts(bytes);
  if (facts) return facts;
  throw new LyraError("bad_arguments", say`${name} is not a JPEG, PNG, WebP, GIF or HEIC picture. Convert it first.`);
}

/** A picture in a form that the parser's process can decode. */
export async function decodable(bytes: Uint8Array, options: Options): Promise<PictureInput> {
  const { format } = factsOf(bytes, options.name);
  return format === "heif" ? (await import("./heif.ts")).convertHeif(bytes, options) : { bytes };
}

/** The one path of every picture that goes to a model. What it gives passes through it again unchanged. */
export async function prepare(
  parser: () => Promise<Parser>,
  given: Uint8Array,
  options: Options,
): Promise<PreparedPicture> {
  const { name, signal, verify, firstPiece } = options;
  const bytes = Buffer.from(given.buffer, given.byteOffset, given.length);
  const facts = factsOf(bytes, name);
  const picture = verify ? undefined : stripped(bytes, facts);
  const { pieces, total, isFlawed } = picture
    ? { pieces: [{ type: `image/${facts.format}`, picture }], total: 1, isFlawed: false }
    : await (await parser()).run("redraw", { ...(await decodable(bytes, options)), firstPiece }, { name, signal });
  const [first] = pieces as [Encoded];
  const { width = 0, height = 0 } = pictureFacts(first.picture) ?? {};
  const note = isFlawed ? { note: "The file is damaged or cut short, so part of the picture may be missing." } : {};
  if (total === 1) return { media: mediaOf(first), width, height, ...note };
  const start = firstPiece ?? 0;
  const named = pieces.map((piece, at) => ({
    ...mediaOf(piece),
    name: `${name}, piece ${start + at + 1} of ${total}`,
  }));
  const nextPiece = start + pieces.length < total ? start + pieces.length : undefined;
  return { media: named[0] as Media, pieces: named, nextPiece, width, height, ...note };
}
