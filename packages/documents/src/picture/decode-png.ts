// Row by row as zlib gives them. The libraries hold three copies of the pixels, which is 700 MiB for a large picture.
import { createInflate } from "node:zlib";
import { flatten, onWhite, type Rgb, type Size, shrinker } from "./pixels.ts";
import { pngChunks } from "./strip.ts";

const [GREY, COLOUR, PALETTE, WITH_ALPHA] = [0, 2, 3, 6];
const CHANNELS: Record<number, number> = { 0: 1, 2: 3, 3: 1, 4: 2, 6: 4 };
// Where each pass of an interlaced picture starts, and its steps across and down.
const ADAM7 = [
  [0, 0, 8, 8],
  [4, 0, 8, 8],
  [0, 4, 4, 8],
  [2, 0, 4, 4],
  [0, 2, 2, 4],
  [1, 0, 2, 2],
  [0, 1, 1, 2],
];

/** Both rows start with `step` zeros, which stand for the pixel before the first. */
function unfilter(filter: number, row: Uint8Array, above: Uint8Array, step: number): void {
  const { length } = row;
  if (filter === 1) for (let at = step; at < length; at++) row[at] = (row[at] as number) + (row[at - step] as number);
  else if (filter === 2) for (let at = step; at < length; at++) row[at] = (row[at] as number) + (above[at] as number);
  else if (filter === 3)
    for (let at = step; at < length; at++)
      row[at] = (row[at] as number) + (((row[at - step] as number) + (above[at] as number)) >> 1);
  else if (filter === 4)
    for (let at = step; at < length; at++) {
      const left = row[at - step] as number;
      const up = above[at] as number;
      const corner = above[at - step] as number;
      const toLeft = Math.abs(up - corner);
      const toUp = Math.abs(left - corner);
      const toCorner = Math.abs(left + up - 2 * corner);
      row[at] = (row[at] as number) + (toLeft <= toUp && toLeft <= toCorner ? left : toUp <= toCorner ? up : corner);
    }
  else if (filter !== 0) throw new Error("a row has an unknown filter");
}

/** At `size`, unless it is interlaced: its rows are then not complete until the end, and it comes at `full` size. */
export async function decodePng(bytes: Buffer, full: Size, size: Size, keepsAlpha: boolean): Promise<Rgb> {
  const { width, height } = full;
  const chunks = [...pngChunks(bytes)];
  const bodyOf = (name: string): Buffer | undefined => chunks.find((chunk) => chunk.name === name)?.body;
  const [depth = 0, type = 0, , , isInterlaced] = bodyOf("IHDR")?.subarray(8) ?? [];
  const channels = CHANNELS[type] ?? 0;
  const palette = bodyOf("PLTE") ?? Buffer.alloc(0);
  const clear = bodyOf("tRNS");
  if (!channels || ![1, 2, 4, 8, 16].includes(depth)) throw new Error("its header is not a PNG's");
  const largest = 2 ** depth - 1;
  const step = Math.ceil((channels * depth) / 8);
  const held = isInterlaced ? width * height : width;
  const rgb = new Uint8Array(held * 3);
  const alpha = keepsAlpha && (type > PALETTE || clear) ? new Uint8Array(held) : undefined;
  const colours = isInterlaced ? undefined : shrinker(full, size, 3);
  const opacities = colours && alpha && shrinker(full, size, 1);

  function sampleOf(row: Uint8Array, index: number): number {
    if (depth === 8) return row[index] as number;
    if (depth === 16) return ((row[index * 2] as number) << 8) | (row[index * 2 + 1] as number);
    return ((row[(index * depth) >> 3] as number) >> (8 - depth - ((index * depth) & 7))) & largest;
  }

  function place(row: Uint8Array, count: number, first: number, across: number): void {
    if (type === COLOUR && depth === 8 && across === 1 && !clear) {
      rgb.set(row, first * 3);
      return;
    }
    // As most screenshots are.
    if (type === WITH_ALPHA && depth === 8 && across === 1 && !alpha) {
      rgb.set(flatten({ width: count, height: 1, data: row.slice() }).rgb, first * 3);
      return;
    }
    const scale = type === PALETTE ? 1 : 255 / largest;
    for (let x = 0, to = first; x < count; x++, to += across) {
      const one = sampleOf(row, x * channels);
      const red = type === PALETTE ? (palette[one * 3] ?? 0) : one;
      const green =
        type === PALETTE ? (palette[one * 3 + 1] ?? 0) : channels > 2 ? sampleOf(row, x * channels + 1) : one;
      const blue =
        type === PALETTE ? (palette[one * 3 + 2] ?? 0) : channels > 2 ? sampleOf(row, x * channels + 2) : one;
      let opacity = 255;
      if (type > PALETTE) opacity = (sampleOf(row, x * channels + channels - 1) * scale + 0.5) | 0;
      else if (clear && type === PALETTE) opacity = clear[one] ?? 255;
      else if (clear && clear.length >= channels * 2 && clear.readUInt16BE(0) === red)
        opacity = type === GREY || (clear.readUInt16BE(2) === green && clear.readUInt16BE(4) === blue) ? 0 : 255;
      rgb[to * 3] = onWhite((red * scale + 0.5) | 0, opacity);
      rgb[to * 3 + 1] = onWhite((green * scale + 0.5) | 0, opacity);
      rgb[to * 3 + 2] = onWhite((blue * scale + 0.5) | 0, opacity);
      if (alpha) alpha[to] = opacity;
    }
  }

  /** Yields each row's buffer, to be filled from its filter's byte on. */
  function* rows(): Generator<Uint8Array, undefined> {
    for (const [left = 0, top = 0, across = 1, down = 1] of isInterlaced ? ADAM7 : [[]]) {
      const count = Math.ceil((width - left) / across);
      let row = new Uint8Array(step + Math.ceil((count * channels * depth) / 8));
      let above = new Uint8Array(row.length);
      for (let y = top; y < height && count > 0; y += down) {
        yield row.subarray(step - 1);
        const filter = row[step - 1] as number;
        row[step - 1] = 0;
        unfilter(filter, row, above, step);
        place(row.subarray(step), count, colours ? 0 : y * width + left, across);
        colours?.add(rgb);
        opacities?.add(alpha as Uint8Array);
        [row, above] = [above, row];
      }
    }
  }

  const inflate = createInflate({ chunkSize: 1 << 18 });
  for (const { name, body } of chunks) if (name === "IDAT") inflate.write(body);
  const wanted = rows();
  let room = wanted.next().value;
  for await (let data of inflate.end() as AsyncIterable<Buffer>) {
    while (room && data.length > 0) {
      const copied = data.copy(room);
      data = data.subarray(copied);
      room = copied < room.length ? room.subarray(copied) : wanted.next().value;
    }
    if (!room) return colours ? { ...size, rgb: colours.data, alpha: opacities?.data } : { width, height, rgb, alpha };
  }
  throw new Error("its last rows are missing");
}
