import { uprightSize } from "@lyra/platform/picture-facts";
import { Refusal } from "../parser/protocol.ts";
import { decode } from "../picture/decode.ts";
import { asJpeg, packedRows } from "../picture/encode.ts";
import { type PictureInput, scaled, sizeAt, sourceOf } from "../picture/redraw.ts";
import { jpegSegments, strippedJpeg } from "../picture/strip.ts";
import { numbers, onePagePdf, type Sheet } from "./save.ts";

// In points: the long side of A4, half of it, and the longest page that readers take.
const [LONG_SIDE, NARROWEST, LONGEST] = [842, 421, 14_400];
// 260 dots an inch on A4. A phone's photo is larger than a page can use.
const MOST_PIXELS = 3024 * 2268;
const LARGEST_KEPT = 1.5 * 2 ** 20;
// In a PDF of more, each picture is smaller, down to 145 dots an inch.
const FULL_SIZE_PAGES = 14;
const FEWEST_PIXELS = 2e6;
const QUALITY = 80;
// For each Exif orientation, what sets the unit square upright.
const TURNS = [
  "1 0 0 1 0 0",
  "-1 0 0 1 1 0",
  "-1 0 0 -1 1 1",
  "1 0 0 -1 0 1",
  "0 -1 -1 0 1 1",
  "0 -1 1 0 0 1",
  "0 1 1 0 0 0",
  "0 1 -1 0 1 0",
];

const image = (
  { width, height }: { width: number; height: number },
  data: Uint8Array,
  coding: string,
  space = "RGB",
): Sheet["stream"] => ({
  entries: `/Type/XObject/Subtype/Image/Width ${width}/Height ${height}/BitsPerComponent 8/ColorSpace/Device${space}${coding}`,
  data,
});

/** The parser's job: a PDF whose one page is the picture, upright and without its metadata. It is one of `count`. */
export async function picturePage({ count = 1, ...input }: PictureInput & { count?: number }): Promise<Uint8Array> {
  const share = Math.min(1, FULL_SIZE_PAGES / count);
  const source = sourceOf(input);
  const { bytes, facts } = source;
  const { width, height } = uprightSize(facts);
  const longest = Math.max(width, height);
  const points = Math.min(Math.max(LONG_SIDE / longest, NARROWEST / Math.min(width, height)), LONGEST / longest);
  const page = (stream: Sheet["stream"], orientation = 1): Buffer =>
    onePagePdf({
      width: width * points,
      height: height * points,
      content: `${numbers(width * points, 0, 0, height * points, 0, 0)} cm ${TURNS[orientation - 1]} cm /Picture Do`,
      resources: "/XObject<</Picture 5 0 R>>",
      stream,
    });
  const damaged = new Refusal("failed", "is damaged or cut short. Get a whole copy.");

  const kept = facts.format === "jpeg" ? strippedJpeg(bytes, LARGEST_KEPT * share) : undefined;
  if (kept) {
    if ((await decode(bytes, facts, { scale: 1 / 8, size: sizeAt(facts, 1 / 8) })).isFlawed) throw damaged;
    const isGrey = jpegSegments(kept).find(({ code }) => code <= 0xc2)?.whole[9] === 1;
    return page(image(facts, kept, "/Filter/DCTDecode", isGrey ? "Gray" : "RGB"), facts.orientation);
  }
  const pixels = await scaled(
    source,
    Math.min(1, Math.sqrt(Math.max(MOST_PIXELS * share, FEWEST_PIXELS) / (width * height))),
  );
  if (pixels.isFlawed) throw damaged;
  const exact = facts.format === "jpeg" ? undefined : await packedRows(pixels, { mostBytes: LARGEST_KEPT * share });
  if (exact)
    return page(
      image(
        pixels,
        Buffer.concat(exact),
        `/Filter/FlateDecode/DecodeParms<</Predictor 15/Colors 3/Columns ${pixels.width}>>`,
      ),
    );
  return page(image(pixels, (await asJpeg(pixels, [QUALITY])).picture, "/Filter/DCTDecode"));
}
