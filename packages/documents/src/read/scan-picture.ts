import type { Pixels } from "./part.ts";

/** Grey, in the plainest format that tesseract reads. */
export function asPgm({ width, height, data }: Pixels): Buffer {
  const grey = Buffer.allocUnsafe(width * height);
  for (let at = 0; at < grey.length; at++)
    grey[at] = ((data[at * 4] ?? 0) + 2 * (data[at * 4 + 1] ?? 0) + (data[at * 4 + 2] ?? 0)) >> 2;
  return Buffer.concat([Buffer.from(`P5 ${width} ${height} 255\n`), grey]);
}
