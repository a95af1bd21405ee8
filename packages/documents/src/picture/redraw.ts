import { fittedSize } from "@lyra/platform";
import { Refusal } from "../parser/protocol.ts";
import { DECODERS } from "./decode.ts";
import { decodeJpeg } from "./decode-jpeg.ts";
import { asJpeg, asPng, type Encoded } from "./encode.ts";
import { headerOf, stripped } from "./header.ts";
import { flatten, shrink, upright } from "./pixels.ts";

// Phones have cameras of 200 megapixels, and a JPEG is never decoded whole.
const MOST_MEGAPIXELS = { jpeg: 260, other: 52 };

export interface Redrawn extends Encoded {
  isFlawed?: boolean;
}

/** The parser's job: decodes a picture, and encodes it small and upright. Only pixels come through. */
export async function redraw({
  bytes: given,
  isUpright,
}: {
  bytes: Uint8Array;
  isUpright?: boolean;
}): Promise<Redrawn> {
  const bytes = Buffer.from(given.buffer, given.byteOffset, given.length);
  const header = headerOf(bytes);
  if (!header?.width || !header.height || header.format === "heif") throw new Error("it gives no size");
  const { format, width, height } = header;
  const most = MOST_MEGAPIXELS[format === "jpeg" ? format : "other"];
  if (width * height > most * 1e6)
    throw new Refusal("too_large", `is ${width}x${height}, over ${most} megapixels. Make a smaller copy.`);
  const decoded = format === "jpeg" ? decodeJpeg(bytes, header) : flatten(await DECODERS[format](bytes, header));
  const isFlawed = "isFlawed" in decoded && decoded.isFlawed === true;
  const asItIs = isFlawed ? undefined : stripped(header);
  if (asItIs) return { type: `image/${format}`, picture: asItIs };
  const small = shrink(decoded, fittedSize(decoded.width, decoded.height));
  const ready = isUpright ? small : upright(small, header.orientation);
  return { ...((format !== "jpeg" && asPng(ready)) || (await asJpeg(ready))), isFlawed };
}
