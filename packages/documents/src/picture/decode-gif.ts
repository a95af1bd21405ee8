// The library finds the first frame. Its own unpacking never ends on some damaged files, and is silent about others.
import gif from "omggif";
import type { Pixels } from "../read/part.ts";
import type { Size } from "./pixels.ts";

const MOST_CODES = 4096;
// Where each pass of an interlaced frame starts, and its step down.
const PASSES = [
  [0, 8],
  [4, 8],
  [2, 4],
  [1, 2],
];

/** Unpacks LZW from GIF's blocks into `indexes`, and gives how many it has filled. */
function unpack(bytes: Buffer, start: number, indexes: Uint8Array): number {
  const least = bytes[start] ?? 0;
  if (least < 1 || least > 8) return 0;
  const clear = 1 << least;
  // A code stands for indexes that are unpacked already: where they start, and how many.
  const starts = new Int32Array(MOST_CODES);
  const lengths = new Int32Array(MOST_CODES);
  let next = clear + 2;
  let size = least + 1;
  let previous = 0;
  let filled = 0;
  let bits = 0;
  let count = 0;
  for (let at = start + 1, blockEnd = at; filled < indexes.length; ) {
    for (; count < size; count += 8) {
      if (at === blockEnd) blockEnd += (bytes[at++] ?? 0) + 1;
      if (at === blockEnd || at >= bytes.length) return filled;
      bits |= (bytes[at++] as number) << count;
    }
    const code = bits & ((1 << size) - 1);
    bits >>= size;
    count -= size;
    if (code === clear) {
      next = clear + 2;
      size = least + 1;
      previous = 0;
      continue;
    }
    if (previous > 0 && next < MOST_CODES) {
      starts[next] = filled - previous;
      lengths[next++] = previous + 1;
      if (next >= 1 << size && next < MOST_CODES) size++;
    }
    if (code === clear + 1 || code >= next) return filled;
    previous = code < clear ? 1 : (lengths[code] as number);
    if (code < clear) indexes[filled++] = code;
    else
      for (let from = starts[code] as number, left = previous; left > 0; left--)
        indexes[filled++] = indexes[from++] as number;
  }
  return indexes.length;
}

export function decodeGif(bytes: Buffer, { width, height }: Size): Pixels & { isFlawed: boolean } {
  const frame = new gif.GifReader(bytes).frameInfo(0);
  // Some encoders state a frame that is a little larger than the picture.
  if (frame.width * frame.height > 2 * width * height) throw new Error("its frame is larger than the picture");
  const indexes = new Uint8Array(frame.width * frame.height);
  const filled = unpack(bytes, frame.data_offset, indexes);
  const data = new Uint8Array(width * height * 4);
  const palette = bytes.subarray(frame.palette_offset ?? 0);
  const across = Math.min(frame.width, width - frame.x);
  let start = 0;
  for (const [top = 0, down = 1] of frame.interlaced ? PASSES : [[]])
    for (let y = top; y < frame.height; y += down, start += frame.width)
      for (let x = 0; x < across && start + x < filled && frame.y + y < height; x++) {
        const index = indexes[start + x] as number;
        if (index === frame.transparent_index) continue;
        const to = ((frame.y + y) * width + frame.x + x) * 4;
        for (let channel = 0; channel < 3; channel++) data[to + channel] = palette[index * 3 + channel] ?? 0;
        data[to + 3] = 255;
      }
  return { width, height, data, isFlawed: filled < indexes.length };
}
