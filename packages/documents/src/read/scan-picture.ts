import { crc32, deflateSync } from "node:zlib";
import type { Pixels } from "./part.ts";

/** Grey, in the plainest format that tesseract reads. */
export function asPgm({ width, height, data }: Pixels): Buffer {
  const grey = Buffer.allocUnsafe(width * height);
  for (let at = 0; at < grey.length; at++)
    grey[at] = ((data[at * 4] ?? 0) + 2 * (data[at * 4 + 1] ?? 0) + (data[at * 4 + 2] ?? 0)) >> 2;
  return Buffer.concat([Buffer.from(`P5 ${width} ${height} 255\n`), grey]);
}

export function asPng({ width, height, data }: Pixels): Buffer {
  const number = (value: number): Buffer => Buffer.from(value.toString(16).padStart(8, "0"), "hex");
  const chunk = (name: string, body: Buffer): Buffer => {
    const named = Buffer.concat([Buffer.from(name), body]);
    return Buffer.concat([number(body.length), named, number(crc32(named))]);
  };
  const rows = Buffer.alloc((width * 4 + 1) * height);
  for (let y = 0; y < height; y++) rows.set(data.subarray(y * width * 4, (y + 1) * width * 4), y * (width * 4 + 1) + 1);
  return Buffer.concat([
    Buffer.from("89504e470d0a1a0a", "hex"),
    chunk("IHDR", Buffer.concat([number(width), number(height), Buffer.from([8, 6, 0, 0, 0])])),
    chunk("IDAT", deflateSync(rows)),
    chunk("IEND", Buffer.alloc(0)),
  ]);
}
