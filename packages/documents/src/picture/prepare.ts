import { formatBytes, LARGEST_PICTURE } from "@lyra/platform";
import { LyraError, type PicturePreparer, type PreparedPicture } from "@lyra/tool-schemas";
import type { Parser } from "../parser.ts";
import { headerOf, stripped } from "./header.ts";

function prepared(mime_type: string, picture: Uint8Array, isFlawed?: boolean): PreparedPicture {
  const bytes = Buffer.from(picture.buffer, picture.byteOffset, picture.length);
  const { width = 0, height = 0 } = headerOf(bytes) ?? {};
  const note = isFlawed ? { note: "The file is damaged or cut short, so part of the picture may be missing." } : {};
  return { media: { mime_type, data: bytes.toString("base64") }, width, height, ...note };
}

/** The one path of every picture that goes to a model. What it gives passes through it again unchanged. */
export async function prepare(
  parser: () => Promise<Parser>,
  given: Uint8Array,
  { name, signal, verify }: Parameters<PicturePreparer>[1],
): Promise<PreparedPicture> {
  const bytes = Buffer.from(given.buffer, given.byteOffset, given.length);
  if (bytes.length > LARGEST_PICTURE) {
    const sizes = `${formatBytes(bytes.length)}, over ${formatBytes(LARGEST_PICTURE)}`;
    throw new LyraError("too_large", `${name} is ${sizes}. Make a smaller copy.`);
  }
  const header = headerOf(bytes);
  if (!header)
    throw new LyraError("bad_arguments", `${name} is not a JPEG, PNG, WebP, GIF or HEIC picture. Convert it first.`);
  const asItIs = verify ? undefined : stripped(header);
  if (asItIs) return prepared(`image/${header.format}`, asItIs);
  const input =
    header.format === "heif" ? await (await import("./heif.ts")).convertHeif(bytes, { name, signal }) : { bytes };
  const { type, picture, isFlawed } = await (await parser()).run("redraw", input, { name, signal });
  return prepared(type, picture, isFlawed);
}
